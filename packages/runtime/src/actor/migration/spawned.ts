import { type Chart, type Declaration, statesOf } from '@vertep/core';
import { chartVersion } from '@vertep/rdf';
import type { Child } from '../state/child.js';
import { invokeAt } from '../state/invokes.js';

type Saved = Omit<Child, 'chart'>;

/** Whether an engine started a child by itself, so that no active state owns it. Its place only says what it runs. */
export function isSpawned(chart: Chart, active: readonly string[], child: Saved): boolean {
  if (!chart.engine) return false;
  return (
    !active.includes(child.stateId) || invokeAt(chart, child.stateId, child.index)?.id !== child.invokeId
  );
}

/** The place in the new chart that has what a spawned child runs. A job needs none. */
export function placeOfSpawned(child: Saved, from: Chart, to: Chart): Declaration {
  if (child.source.kind === 'job') return { stateId: '', index: 0 };
  const version = chartVersion(invokeAt(from, child.stateId, child.index)!.chart!);
  for (const { id, invokes } of statesOf(to)) {
    const index = invokes.findIndex(({ chart }) => chart && chartVersion(chart) === version);
    if (index >= 0) return { stateId: id, index };
  }
  throw new Error(`the chart of its running child ${child.invokeId} has changed`);
}
