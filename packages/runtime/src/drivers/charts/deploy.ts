import {
  type AttachedCode,
  type Chart,
  type ChartFunction,
  type ChartFunctions,
  type Engine,
  attachedCode,
  checkIsChart,
  referencesOf,
} from '@vertep/core';
import { type ChartVersion, jobTypeOf, versionOfText } from '../../actor/state/chart-version.js';
import { RegisterError } from '../../common/errors.js';

/** The functions that one version needs, as far as a deploy has them. */
export interface Supply {
  functions: ChartFunctions;
  /** The references that it has no function for. */
  missing: string[];
}

/** The code that one registration of a type brings: that of its chart, and that of the earlier charts given with it. */
export class Deploy {
  readonly #type: string;
  /** The present chart's first, and then the earlier ones' from the last given. */
  readonly #codes: { version: string; code: AttachedCode }[] = [];
  readonly #supplies = new Map<string, Supply>();
  #engines: Map<string, Engine> | undefined;

  constructor(type: string, chart: Chart | undefined, previous: readonly Chart[] = []) {
    this.#type = type;
    for (const each of chart ? [chart, ...previous.toReversed()] : []) {
      checkIsChart('registerType', each);
      const code = attachedCode.get(each);
      if (code) this.#codes.push({ version: versionOfText(JSON.stringify(each)).iri, code });
      else if (each.datamodel === 'functions') {
        throw new RegisterError(
          'missing-functions',
          `A chart of ${type} names functions, but has none. Register what setup(…).chart(…) or fromXState gave, not a copy of it.`,
        );
      }
    }
  }

  /** The handlers of its jobs, by the invoke type that they have under this chart type. */
  jobs(): Map<string, (input: unknown, context: never) => unknown> {
    const jobs = this.#codes.toReversed().flatMap(({ code }) => [...code.jobs]);
    return new Map(
      jobs.map(([reference, run]) => [jobTypeOf(this.#type, reference.slice('job '.length)), run]),
    );
  }

  /** The engines of its charts that have one, by version, the present chart's first. The others take its named functions. */
  engines(): Map<string, Engine> {
    if (this.#engines) return this.#engines;
    const engines = (this.#engines = new Map<string, Engine>());
    const present = this.#codes[0]?.code.functions.engine;
    for (const { version, code } of this.#codes) {
      const { engine } = code.functions;
      if (engine && !engines.has(version))
        engines.set(version, present && engine !== present ? engine.under(present) : engine);
    }
    return engines;
  }

  /** The schemas of the events that it declares, with those that only actors of an earlier chart take. */
  events(): Record<string, unknown> {
    return Object.fromEntries(
      this.#codes.toReversed().flatMap(({ code }) => Object.entries(code.events ?? {})),
    );
  }

  /** A named function is the present chart's, or else an earlier one's. An inline function is its own version's. */
  supplyFor({ iri, machine }: ChartVersion): Supply {
    let supply = this.#supplies.get(iri);
    if (supply) return supply;
    if (machine.chart.engine) {
      const engine = this.engines().get(iri);
      supply = {
        functions: { get: () => undefined, engine },
        missing: engine ? [] : [`${machine.chart.engine} machine`],
      };
      this.#supplies.set(iri, supply);
      return supply;
    }
    const own = this.#codes.filter(({ version }) => version === iri);
    const byName = [...this.#codes.slice(0, 1), ...own, ...this.#codes];
    const functions = new Map<string, ChartFunction>();
    this.#supplies.set(iri, (supply = { functions, missing: [] }));
    for (const reference of referencesOf(machine.chart)) {
      const source = (reference.startsWith('inline ') ? own : byName).find(
        ({ code }) => code.functions.has(reference) || code.jobs.has(reference),
      );
      const run = source?.code.functions.get(reference);
      if (run) functions.set(reference, run);
      else if (!source) supply.missing.push(reference);
    }
    return supply;
  }
}
