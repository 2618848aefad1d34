import type { Chart, StateNode } from '@vertep/core';

function state(id: string): StateNode {
  const empty = { defer: [], data: [], onEntry: [], onExit: [], transitions: [], invokes: [], requests: [] };
  return { kind: 'state', id, ...empty, states: [] };
}

/** The chart whose states the sample actors are in. */
export const ORDER_CHART: Chart = {
  datamodel: 'null',
  binding: 'early',
  initial: [],
  data: [],
  scripts: [],
  states: [state('open'), state('paid')],
};
