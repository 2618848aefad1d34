import type { Scope } from '@vertep/core';
import { globals } from './environment/globals.js';
import { running } from './environment/running.js';
import { support } from './environment/support.js';
import { operations } from './operations/index.js';
import { parseExpression, parseLocation, parseScript } from './translation/parse.js';
import { DEFINE, translateScript } from './translation/script.js';
import { Translator } from './translation/translator.js';
import { GLOBALS, OPERATIONS, RUNNING, SCOPE, SUPPORT } from './translation/variables.js';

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

/** Compiled source, with the functions that it declares. */
export interface Compiled {
  run: Run;
  definitions: Definition[];
}

/** How to compile. */
export interface Settings {
  constants: ReadonlySet<string>;
  /** Whether the code is for turns under `rules.exactLanguage`. */
  isExact: boolean;
  /** The script's definitions, if it has been compiled for other rules. They serve under any. */
  definitions?: Definition[];
}

/** Compiles source to a native function, or throws a `SyntaxError`. */
export function compileNative(kind: Kind, source: string, settings: Settings): Compiled {
  const { constants, isExact } = settings;
  const translator = new Translator(source, constants, isExact);
  if (kind !== 'script') return { run: link(bodyOf(kind, source, translator), isExact), definitions: [] };
  const script = translateScript(translator, parseScript(source));
  const definitions = script.definitions.map(({ name, code }, index) => {
    const known = settings.definitions?.[index];
    if (known) return known;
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
  return { run: link(script.body, isExact, (index) => definitions[index]!.make()), definitions };
}

function bodyOf(kind: Exclude<Kind, 'script'>, source: string, translator: Translator): string {
  if (kind === 'location') return `(${translator.assign(parseLocation(source), 'existing', '$vtValue')});`;
  // Editors write `expr=""` for an expression that was left out.
  if (kind === 'expression' && /^\s*$/.test(source)) return '';
  return `return ${kind === 'condition' ? '!!' : ''}(${translator.code(parseExpression(source))});`;
}

function link(body: string, isExact: boolean, define?: (index: number) => object): Run {
  const error = `${SUPPORT}.escaped($vtError)`;
  const guarded = `try { ${body} } catch ($vtError) { throw ${isExact ? `${OPERATIONS}.leavingError(${error})` : error}; }`;
  return evaluate(`($vtScope, $vtValue) => { ${SCOPE} = $vtScope; ${guarded} }`, define) as Run;
}

function evaluate(code: string, define?: (index: number) => object): unknown {
  // oxlint-disable-next-line typescript/no-implied-eval -- Compiling trusted chart code is this package's job.
  const build = new Function(RUNNING, SUPPORT, OPERATIONS, GLOBALS, DEFINE, `"use strict"; return ${code};`);
  return build(running, support, operations(), globals, define);
}
