import type { Chart } from '../chart/model.js';
import type { ChartFunction, ChartFunctions } from './datamodel.js';

/*
 * In a chart with the `functions` datamodel, each piece of code is a reference:
 *
 * - `guard large`, `action notify`, `value total`, `job charge` and `data` name a function of the chart's setup.
 * - `inline open.on.add.actions` is a function that was written in the chart, and belongs to that version alone.
 * - `const 5` is an encoded value, and `until <reference>` is the time left to the deadline that a function gives.
 *
 * In an invoked chart that has a setup of its own, a name starts with that chart's own: `guard review/large`.
 */

/** What a typed chart has besides its text. */
export interface AttachedCode {
  functions: ReadonlyMap<string, ChartFunction> & ChartFunctions;
  /** The jobs of its setup, by reference. */
  jobs: ReadonlyMap<string, (input: unknown, context: never) => unknown>;
  /** A Standard Schema for each event that may come from outside. Without the list, any event may. */
  events: Readonly<Record<string, unknown>> | undefined;
}

/** The code of each chart that `setup` has made. A copy of such a chart has none. */
export const attachedCode: WeakMap<Chart, AttachedCode> = new WeakMap();

/** As the name of a variable or a param, this stands for all the fields of an object. */
export const ALL_FIELDS = '...';

/** What an action asks of the step. */
export type Ask =
  | [
      kind: 'send',
      to: string,
      event: string,
      data: unknown,
      delayMs: number,
      id: string | undefined,
      processor?: string | undefined,
    ]
  | [kind: 'raise', event: string, data: unknown]
  | [kind: 'cancel', id: string]
  | [kind: 'reply', data: unknown]
  | [kind: 'log', label: string | undefined, value: unknown];

/** One change to the data. The rest of the list is the path: keys of objects and Maps, and indexes of arrays. */
export type Change =
  | [kind: '=', value: unknown, ...path: unknown[]]
  /** Deletes a key of an object or a Map, or a member of a Set. */
  | [kind: '-', key: unknown, ...path: unknown[]]
  /** Appends to a string, or adds to a Set. */
  | [kind: '+', value: unknown, ...path: unknown[]]
  /** Splices an array. */
  | [kind: '~', splice: [start: number, removed: number, items: unknown[]], ...path: unknown[]];

/** Whether a chart's event descriptors match whole names only, unless they end in `.*`. */
export function matchesExactly(chart: Chart): boolean {
  return chart.datamodel === 'functions';
}
