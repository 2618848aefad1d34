import type { Chart } from '../chart/model.js';
import type { ChartCode, Datamodel, Scope } from '../datamodel/datamodel.js';
import { ALL_FIELDS, type Ask, type Change, attachedCode } from '../datamodel/functions.js';
import { NULL_CODE } from '../datamodel/null.js';
import { didYouMean } from '../did-you-mean.js';
import { VertepError, messageOf } from '../errors.js';
import type { Run } from '../execution/run.js';
import { setOwn } from '../values/format.js';
import { decodeValue, encodeTree, encodeValue } from '../values/index.js';
import { carryOut } from './asks.js';
import { applyChange } from './patch.js';

/** What is recorded of a function that failed. The step records the error's text after it. */
const FAILED = 'null';

/** What is recorded of a function whose setup has fields that the actor lacked until then. */
interface WithFields {
  added: object;
  outcome: unknown;
}

/**
 * The `functions` datamodel. A live turn calls a function and records its outcome. Then, like replay, it acts on the
 * record alone, so the two cannot differ, and replay needs no function.
 */
export const functionsDatamodel: Pick<Datamodel, 'name' | 'forChart'> = { name: 'functions', forChart };

function forChart(chart: Chart): ChartCode {
  const own = attachedCode.get(chart)?.functions;

  function outcomeOf(scope: Scope, reference: string): unknown {
    let failure: Error | undefined;
    let text: string | undefined;
    const call = (): string => {
      try {
        const run = (scope.functions ?? own)?.get(reference);
        if (run) return (text = run(scope));
        const message = `the function \`${reference}\` is not at hand; use the chart that setup(…).chart(…) gave`;
        throw new VertepError('missing-function', message);
      } catch (thrown) {
        failure = asFailure(thrown);
        return FAILED;
      }
    };
    const { recording } = scope;
    const outcome = recording ? recording.takeEncoded(call) : decodeValue(call());
    if (outcome === null) throw failure ?? new Error('the function failed when the entry was written');
    scope.writes?.text(text ?? encodeValue(outcome));
    if (typeof outcome !== 'object' || Array.isArray(outcome)) return outcome;
    const { added, outcome: inner } = outcome as WithFields;
    for (const [name, value] of Object.entries(added)) applyChange(scope.data, ['=', value, name]);
    return inner;
  }

  function expression(source: string): (scope: Scope) => unknown {
    if (source.startsWith('const ')) return () => decodeValue(source.slice('const '.length));
    if (!source.startsWith('until ')) return (scope) => (outcomeOf(scope, source) as [unknown])[0];
    const reference = source.slice('until '.length);
    const deadline = expression(reference);
    return (scope) => {
      const at = deadline(scope);
      if ((typeof at === 'number' || at instanceof Date) && Number.isFinite(+at)) return +at - scope.time;
      const message = `the function \`${reference}\` must give a deadline: a Date, or milliseconds since the epoch`;
      throw new VertepError('invalid-deadline', message);
    };
  }

  return {
    ...NULL_CODE,
    expression,
    condition: (source) => (scope) => outcomeOf(scope, source) === true,
    script: (source) => (scope) => {
      for (const item of outcomeOf(scope, source) as (Change | Ask)[]) {
        if (item[0].length === 1) applyChange(scope.data, item as Change);
        else carryOut(scope as Run, item as Ask);
      }
    },
    variable: (name) => (scope, value) => {
      if (name === ALL_FIELDS) assignAll(scope, value ?? {});
      else setOwn(scope.data, name, value);
    },
    initialize(scope, given) {
      const names = Object.keys(scope.data);
      const stray = Object.keys(given ?? {}).find((name) => !names.includes(name));
      if (stray !== undefined) {
        const message = `the chart's data has no \`${stray}\`${didYouMean(stray, names) || '; add it to `data` of setup'}`;
        throw new VertepError('unknown-variable', message);
      }
      if (given) assignAll(scope, decodeValue(encodeTree(given)) as object);
    },
    spreadsFields: true,
  };
}

function assignAll({ data }: Scope, fields: object): void {
  for (const [name, value] of Object.entries(fields)) setOwn(data, name, value);
}

/** The step treats a few classes of error in their own way, and replay could not throw one of those again. */
function asFailure(thrown: unknown): Error {
  if (thrown instanceof VertepError) return new VertepError(thrown.code, thrown.message);
  return thrown instanceof Error ? thrown : Object.assign(new Error(messageOf(thrown)), codeIn(thrown));
}

function codeIn(thrown: unknown): object {
  return typeof thrown === 'object' && thrown !== null && 'code' in thrown ? { code: thrown.code } : {};
}
