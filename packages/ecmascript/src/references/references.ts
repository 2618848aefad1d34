import { type Chart, type Machine, type References, variablesOf } from '@vertep/core';
import { formatterFrom, formatterText } from '../environment/intl.js';
import { builtInAt, pathOfBuiltIn } from './built-ins.js';
import { type Compiler, functionSites } from './function-sites.js';
import { isUntouched, prototypeOf, textOf } from './untouched.js';

/** A stored function: `<script>:<offset>` of its text, its `name`, and whether it and its prototype are frozen. */
type Recipe = [site: string, name: string, frozen: boolean, prototypeFrozen: boolean];

const FORMATTER = 'Intl:';

const byMachine = new WeakMap<Machine, References>();

/** Names for the functions and built-ins that a chart's variables may hold. Only an ECMAScript chart has any. */
export function valueNamesOf(machine: Machine): References | undefined {
  if (machine.chart.datamodel !== 'ecmascript') return undefined;
  let names = byMachine.get(machine);
  if (!names) byMachine.set(machine, (names = new ChartReferences(machine.chart, variablesOf(machine))));
  return names;
}

/**
 * Names for built-ins, for `Intl` formatters, and for the functions of a chart's top-level scripts that capture nothing. Such a function
 * reaches all else through the session's variables, so a fresh one from the same text does just what it did.
 */
export class ChartReferences implements References {
  readonly #chart: Chart;
  readonly #compiler: Compiler;
  #makers: Map<string, () => unknown> | undefined;
  #sitesByCode: Map<string, string> | undefined;

  constructor(chart: Chart, compiler: Compiler) {
    this.#chart = chart;
    this.#compiler = compiler;
  }

  nameOf(value: object | symbol): string | undefined {
    const formatter = typeof value === 'object' ? formatterText(value) : undefined;
    if (formatter !== undefined) return FORMATTER + formatter;
    const path = pathOfBuiltIn(value);
    if (path !== undefined || typeof value !== 'function') return path;
    const site = (this.#sitesByCode ??= this.#compileSites()).get(textOf(value));
    const name: unknown = Object.getOwnPropertyDescriptor(value, 'name')?.value;
    if (site === undefined || typeof name !== 'string') return undefined;
    const recipe: Recipe = [site, name, Object.isFrozen(value), Object.isFrozen(prototypeOf(value))];
    return isUntouched(value, this.#make(recipe)) ? JSON.stringify(recipe) : undefined;
  }

  valueNamed(name: string): object | symbol {
    if (name.startsWith(FORMATTER)) return formatterFrom(name.slice(FORMATTER.length));
    return name.startsWith('[') ? this.#make(JSON.parse(name) as Recipe) : builtInAt(name);
  }

  #make([site, name, frozen, prototypeFrozen]: Recipe): object {
    const made = this.#sites().get(site)?.();
    if (typeof made !== 'function') throw new Error(`the chart has no function at ${site}`);
    Object.defineProperty(made, 'name', { value: name });
    if (prototypeFrozen) Object.freeze(prototypeOf(made));
    return frozen ? Object.freeze(made) : made;
  }

  #sites(): Map<string, () => unknown> {
    return (this.#makers ??= new Map(
      this.#chart.scripts.flatMap(({ source }, index) =>
        Array.from(
          unlessInvalid(() => functionSites(source, this.#compiler)) ?? [],
          ([offset, make]): [string, () => unknown] => [`${index}:${offset}`, make],
        ),
      ),
    ));
  }

  #compileSites(): Map<string, string> {
    const sites = new Map<string, string>();
    for (const [site, make] of this.#sites()) {
      const made = unlessInvalid(make);
      if (made) sites.set(textOf(made), site);
    }
    return sites;
  }
}

/** A script that does not parse has no functions, and one that uses `super` or a private name cannot stand alone. */
function unlessInvalid<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
