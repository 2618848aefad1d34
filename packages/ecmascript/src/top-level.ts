import { type Chart, type Scope, messageOf } from '@vertep/core';
import { type Definition, type Run, origins } from './native.js';
import { isUntouched } from './references/untouched.js';
import { parseScript } from './translation/parse.js';
import { constantNames } from './translation/script.js';
import { isReadOnly } from './translation/variables.js';

type Data = Record<string, unknown>;

/** The names that a chart's top-level scripts declare with `const`. */
export function constantsOf({ scripts }: Chart): Set<string> {
  return new Set(
    scripts.flatMap(({ source }) => {
      try {
        return constantNames(parseScript(source));
      } catch (error) {
        // A script that does not parse declares nothing. Running it reports why.
        if (error instanceof SyntaxError) return [];
        throw error;
      }
    }),
  );
}

/** A chart's top-level scripts. A saved session leaves out the functions they declare, which are made anew for each session. */
export class TopLevel {
  private readonly scripts: Run[];
  /** The last definition of each name. */
  private readonly definitions: Map<string, Definition>;

  constructor(scripts: { run: Run; definitions: Definition[] }[]) {
    this.scripts = scripts.map(({ run }) => run);
    const definitions = scripts
      .flatMap((script) => script.definitions)
      .filter(({ name }) => !isReadOnly(name));
    this.definitions = new Map(definitions.map((definition) => [definition.name, definition]));
  }

  /** Runs every script, even after one fails, and then throws what went wrong. */
  initialize(scope: Scope): void {
    const errors: unknown[] = [];
    for (const run of this.scripts) {
      try {
        run(scope);
      } catch (error) {
        if (scope.budget < 0) throw error;
        errors.push(error);
      }
    }
    // A failed script may not have reached a definition. A restored session would have it, so this one must too.
    this.defineMissing(scope.data);
    if (errors.length > 1) throw new AggregateError(errors, errors.map(messageOf).join('; '));
    if (errors.length > 0) throw errors[0];
  }

  /** The data without the functions that `restore` can make again. */
  save(data: Data): Data {
    if (this.definitions.size === 0) return { ...data };
    const entries = Object.entries(data).filter(([name]) => !this.definitions.has(name));
    // These come last, so that a live and a restored session save their variables in the same order.
    for (const [name, definition] of this.definitions) {
      if (name in data && !isAsDefined(data[name], definition)) entries.push([name, data[name]]);
    }
    return Object.fromEntries(entries);
  }

  /** The inverse of `save`. */
  restore(saved: Data): Data {
    // `Object.create(null)` would be a hash table in V8: larger, and slower to read than this.
    const data = Object.assign(Object.setPrototypeOf({}, null) as Data, saved);
    this.defineMissing(data);
    return data;
  }

  private defineMissing(data: Data): void {
    for (const [name, definition] of this.definitions) {
      if (!(name in data)) data[name] = definition.make();
    }
  }
}

/** Whether a value is still what its definition makes. */
function isAsDefined(value: unknown, definition: Definition): boolean {
  return (
    typeof value === 'function' && origins.get(value) === definition && isUntouched(value, definition.make())
  );
}
