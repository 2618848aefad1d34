import {
  type Chart,
  type ChartCode,
  type Datamodel,
  VertepError,
  messageOf,
  parseContent,
} from '@vertep/core';
import { readOnly } from './environment/support.js';
import { type Kind, type Run, compileNative } from './native.js';
import { TopLevel, constantsOf } from './top-level.js';
import { isVariableName } from './translation/parse.js';
import { isReadOnly } from './translation/variables.js';

/** The ECMAScript datamodel. It is deterministic, but it is no sandbox: run only charts that you trust. */
export const ecmascript: Datamodel = {
  name: 'ecmascript',
  forChart,
  syntaxError(kind, source) {
    try {
      compileNative(kind, source, new Set());
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  },
};

function forChart(chart: Chart): ChartCode {
  requireCompiler();
  const constants = constantsOf(chart);
  const build = (kind: Kind, source: string): ReturnType<typeof compileNative> => {
    try {
      return compileNative(kind, source, constants);
    } catch (error) {
      return { run: failing(`The ${kind} does not parse: ${messageOf(error)}`), definitions: [] };
    }
  };
  const compiled = new Map<string, Run>();
  // Code is compiled when it is first reached, so a large chart pays only for what it runs.
  const lazily = (kind: Kind, source: string): Run => {
    const key = `${kind} ${source}`;
    let run: Run | undefined;
    if (!compiled.has(key))
      compiled.set(key, (scope, value) => (run ??= build(kind, source).run)(scope, value));
    return compiled.get(key)!;
  };
  const topLevel = new TopLevel(chart.scripts.map(({ source }) => build('script', source)));
  return {
    expression: (source) => lazily('expression', source),
    condition: (source) => lazily('condition', source) as ReturnType<ChartCode['condition']>,
    location: (source) => lazily('location', source),
    script: (source) => lazily('script', source),
    variable,
    content: (text) => () => parseContent(text),
    initialize: (scope) => topLevel.initialize(scope),
    saveData: (data) => topLevel.save(data),
    restoreData: (saved) => topLevel.restore(saved),
  };
}

/** Otherwise every expression would fail as if mistyped, and the journal would not replay on another host. */
function requireCompiler(): void {
  try {
    compileNative('expression', '', new Set());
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
    scope.data[name] = value;
  };
}

function failing(message: string): Run {
  return () => {
    throw new SyntaxError(message);
  };
}
