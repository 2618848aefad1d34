import { type ChartFunction, type Scope, ValueError, VertepError, encodeTree, isPlain } from '@vertep/core';
import { type Changes, located } from './changes.js';
import { Asks, contextOf } from './context.js';
import { changesBy } from './draft.js';
import type { SetupData } from './setup-data.js';

type Fields = Record<string, unknown>;

/** A guard, an action, or a function that gives a value. */
export type UserFunction = (context: Record<string, unknown>) => unknown;

/** An entry records whether it held. `name` is what messages call it. */
export function asGuard(run: UserFunction, name: string, setup: SetupData): ChartFunction {
  return withAllFields(setup, (scope, data) =>
    read(scope, data, run, name, (result) => (result ? 'true' : 'false')),
  );
}

/** An entry records its result. */
export function asValue(run: UserFunction, name: string, setup: SetupData): ChartFunction {
  return withAllFields(setup, (scope, data) =>
    read(scope, data, run, name, (result) => encodeResult(result, 'result')),
  );
}

/** An entry records the data that it gives a new actor. */
export function asData(run: UserFunction, setup: SetupData): ChartFunction {
  const name = '`data` of setup';
  return (scope) =>
    read(scope, scope.data, run, name, (result) => {
      if (typeof result === 'object' && result !== null && isPlain(result)) {
        setup.learn(result as Fields);
        return encodeResult(result, 'data');
      }
      throw new VertepError('invalid-data', `${name} must return a plain object`);
    });
}

/** An entry records what it changed, and then what it asked for. If it throws, it has done neither. */
export function asAction(run: UserFunction, name: string, setup: SetupData): ChartFunction {
  return withAllFields(setup, (scope, data) => {
    let asks!: Asks;
    const changes = drafting(scope, data, name, (context) => {
      asks = new Asks(context, name);
      try {
        const draft = context.data as Fields;
        atOnce(run(context), name);
        setup.keepFields(draft);
      } finally {
        asks.close();
      }
    });
    const texts = changes?.texts ?? [];
    for (const ask of asks.texts) texts.push(ask);
    return `[${texts.length === 1 ? texts[0] : texts.join()}]`;
  });
}

/** Gives an actor the fields that it lacks before the function runs, and has them recorded with the outcome. */
function withAllFields(setup: SetupData, call: (scope: Scope, data: Fields) => string): ChartFunction {
  return (scope) => {
    const added = setup.lackedBy(scope);
    if (!added) return call(scope, scope.data);
    return `{"added":${encodeTree(added)},"outcome":${call(scope, { ...scope.data, ...added })}}`;
  };
}

function read(
  scope: Scope,
  data: Fields,
  run: UserFunction,
  name: string,
  encode: (result: unknown) => string,
): string {
  let text!: string;
  const changes = drafting(scope, data, name, (context) => (text = encode(atOnce(run(context), name))));
  if (!changes) return text;
  throw new VertepError(
    'read-only-data',
    `${name} changed ${changes.firstPlace}; only an action may change data`,
  );
}

function drafting(
  scope: Scope,
  data: Fields,
  name: string,
  use: (context: Record<string, unknown>) => void,
): Changes | undefined {
  try {
    return changesBy(data, (draft) => use(contextOf(scope, draft)));
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    const mend = error.message.includes('an instance of') ? ' A class needs registerCodec.' : '';
    throw new VertepError(error.code, `in ${name}: ${error.message}${mend}`);
  }
}

function encodeResult(result: unknown, place: string): string {
  try {
    return `[${encodeTree(result)}]`;
  } catch (error) {
    throw located(error, place);
  }
}

function atOnce(result: unknown, name: string): unknown {
  if (typeof (result as Promise<unknown> | undefined)?.then !== 'function') return result;
  // It will go on with a dead draft. The turn's error says so, and its rejection must not end the process.
  (result as Promise<unknown>).then(undefined, () => {});
  throw new VertepError('async-function', `${name} returned a promise; do what takes time in a job`);
}
