import { type Chart, READ_OPTIONS, type ReadOptions, checkOptions } from '@vertep/core';
import { readTree } from '../read/chart.js';
import { Reading } from '../tree/reading.js';
import { objectTree } from '../tree/from-object.js';
import type { CheckedChart, EventNames, StateIds } from './inference.js';

/** A chart whose state ids and event names the compiler knows. */
export type TypedChart<StateId extends string = string, EventName extends string = string> = Chart & {
  /** Only for the compiler: it is never present. */
  readonly '~types'?: { states: StateId; events: EventName };
};

/**
 * A chart from an object in the shape that YAML files have. A target or an initial state that the chart does
 * not have is a compile error. Whatever else is wrong throws a `ChartError`.
 *
 * @example
 * const door = defineChart({ states: { shut: { on: { open: 'ajar' } }, ajar: { after: { '30s': 'shut' } } } });
 */
export function defineChart<const Definition>(
  // The first branch is never taken: it is there for the compiler to infer `Definition` from.
  definition: Definition extends never ? Definition : NoInfer<CheckedChart<Definition>>,
  options: ReadOptions = {},
): TypedChart<StateIds<Definition>, EventNames<Definition>> {
  checkOptions('defineChart', options, READ_OPTIONS);
  const reading = new Reading(options);
  return readTree(reading, objectTree(reading, definition)).chart;
}
