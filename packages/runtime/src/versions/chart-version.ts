import type { Chart, Machine } from '@vertep/core';
import { compile } from '@vertep/ecmascript';

/** A chart with its content address. */
export interface ChartVersion {
  readonly iri: string;
  readonly machine: Machine;
}

const machines = new WeakMap<Chart, Machine>();

/** The machine of a chart, compiled once. */
export function machineOf(chart: Chart): Machine {
  let machine = machines.get(chart);
  if (!machine) machines.set(chart, (machine = compile(chart)));
  return machine;
}
