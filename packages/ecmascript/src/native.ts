import type { Scope } from '@vertep/core';
import { globals } from './environment/globals.js';
import { running } from './environment/running.js';
import { support } from './environment/support.js';
import { parseExpression, parseLocation, parseScript } from './translation/parse.js';
import { DEFINE, translateScript } from './translation/script.js';
import { Translator } from './translation/translator.js';
import { GLOBALS, RUNNING, SCOPE, SUPPORT } from './translation/variables.js';

/** What a piece of source is for. */
export type Kind = 'expression' | 'condition' | 'location' | 'script';

/** A compiled piece of source. Only a location takes the value. */
export type Run = (scope: Scope, value?: unknown) => unknown;

/** A function that a script declares, and the way to make a fresh one. */
export interface Definition {
  name: string;
  make(): object;
}

/** The definition that made each function. */
export const origins: WeakMap<object, Definition> = new WeakMap();

/** Compiles source to a native function, or throws a `SyntaxError`. */
export function compileNative(
  kind: Kind,
  source: string,
  constants: ReadonlySet<string>,
): { run: Run; definitions: Definition[] } {
  const translator = new Translator(source, constants);
  if (kind !== 'script') return { run: link(bodyOf(kind, source, translator)), definitions: [] };
  const script = translateScript(translator, parseScript(source));
  const definitions = script.definitions.map(({ name, code }) => {
    const create = evaluate(`() => (${code})`) as () => object;
    const definition: Definition = {
      name,
      make() {
        const made = create();
        origins.set(made, definition);
        return made;
      },
    };
    return definition;
  });
  return { run: link(script.body, (index) => definitions[index]!.make()), definitions };
}

function bodyOf(kind: Exclude<Kind, 'script'>, source: string, translator: Translator): string {
  if (kind === 'location') return `(${translator.target(parseLocation(source), 'existing')} = $vtValue);`;
  // Editors write `expr=""` for an expression that was left out.
  if (kind === 'expression' && /^\s*$/.test(source)) return '';
  return `return ${kind === 'condition' ? '!!' : ''}(${translator.code(parseExpression(source))});`;
}

function link(body: string, define?: (index: number) => object): Run {
  const guarded = `try { ${body} } catch ($vtError) { throw ${SUPPORT}.escaped($vtError); }`;
  return evaluate(`($vtScope, $vtValue) => { ${SCOPE} = $vtScope; ${guarded} }`, define) as Run;
}

function evaluate(code: string, define?: (index: number) => object): unknown {
  // oxlint-disable-next-line typescript/no-implied-eval -- Compiling trusted chart code is this package's job.
  const build = new Function(RUNNING, SUPPORT, GLOBALS, DEFINE, `"use strict"; return ${code};`);
  return build(running, support, globals, define);
}
