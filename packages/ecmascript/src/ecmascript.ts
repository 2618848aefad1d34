import {
  type Chart,
  type ChartCode,
  type Datamodel,
  VertepError,
  messageOf,
  parseContent,
} from '@vertep/core';
import { running } from './environment/running.js';
import { readOnly } from './environment/support.js';
import { names } from './lint/names.js';
import { stored } from './environment/writes.js';
import { type Compiled, type Kind, type Run, type Settings, compileNative } from './native.js';
import { TopLevel, constantsOf } from './top-level.js';
import { isVariableName } from './translation/parse.js';
import { isReadOnly } from './translation/variables.js';

/** The ECMAScript datamodel. It is deterministic, but it is no sandbox: run only charts that you trust. */
export const ecmascript: Datamodel = {
  name: 'ecmascript',
  forChart,
  names,
  syntaxError(kind, source) {
    try {
      compileNative(kind, source, { constants: new Set(), isExact: true });
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  },
};

function forChart(chart: Chart): ChartCode {
  requireCompiler();
  const constants = constantsOf(chart);
  const compiled = new Map<string, Run>();
  const lazily = (kind: Kind, source: string): Run => {
    const key = `${kind} ${source}`;
    if (!compiled.has(key))
      compiled.set(
        key,
        byRules((isExact) => build(kind, source, { constants, isExact }).run),
      );
    return compiled.get(key)!;
  };
  const topLevel = new TopLevel(
    chart.scripts.map(({ source }) => {
      const { definitions } = build('script', source, { constants, isExact: false });
      const run = byRules((isExact) => build('script', source, { constants, isExact, definitions }).run);
      return { run, definitions };
    }),
  );
  return {
    expression: (source) => lazily('expression', source),
    condition: (source) => lazily('condition', source) as ReturnType<ChartCode['condition']>,
    location: (source) => lazily('location', source),
    script: (source) => lazily('script', source),
    variable,
    content: (text) => () => parseContent(text),
    initialize: (scope) => topLevel.initialize(scope),
    saveData: (data) => topLevel.save(data),
    constants,
    restoreData: (saved) => topLevel.restore(saved),
  };
}

function build(kind: Kind, source: string, settings: Settings): Compiled {
  try {
    return compileNative(kind, source, settings);
  } catch (error) {
    return { run: failing(`The ${kind} does not parse: ${messageOf(error)}`), definitions: [] };
  }
}

/** Code is compiled when a turn first reaches it, for that turn's rules, so a large chart pays only for what it runs. */
function byRules(compile: (isExact: boolean) => Run): Run {
  let exact: Run | undefined;
  let old: Run | undefined;
  return (scope, value) =>
    (scope.rules.exactLanguage ? (exact ??= compile(true)) : (old ??= compile(false)))(scope, value);
}

/** Otherwise every expression would fail as if mistyped, and the journal would not replay on another host. */
function requireCompiler(): void {
  try {
    compileNative('expression', '', { constants: new Set(), isExact: true });
  } catch (cause) {
    if (!(cause instanceof EvalError)) throw cause;
    const message =
      "Chart expressions compile to functions, which this host forbids. In a browser, add 'unsafe-eval' to script-src.";
    throw new VertepError('eval-forbidden', message, { cause });
  }
}

function variable(name: string): Run {
  if (!isVariableName(name)) return failing(`${JSON.stringify(name)} is not a legal name for a variable`);
  if (isReadOnly(name)) return () => readOnly(name);
  return (scope, value) => {
    running.scope = scope;
    scope.data[name] = stored(name, value);
  };
}

function failing(message: string): Run {
  return () => {
    throw new SyntaxError(message);
  };
}
