import { type Chart, type Invoke, type Machine, type Rules, parseDuration, statesOf } from '@vertep/core';
import { readScxml } from '@vertep/scxml';
import { type ChartSource, machineOf } from './chart-version.js';
import type { Child, RestartPolicy } from './child.js';
import type { ActorState } from './state.js';

/** An actor's running functions and streams. */
export function runningJobs({ children }: ActorState): Child[] {
  if (!children) return [];
  return Array.from(children.values()).flatMap((child) =>
    child.source.kind === 'job' && child.run !== undefined ? child : [],
  );
}

export function restartPolicyOf(invoke: Invoke): RestartPolicy | undefined {
  if (!invoke.restart || invoke.restart === 'never') return undefined;
  return {
    when: invoke.restart,
    limit: invoke.restartLimit ?? 3,
    windowMs: parseDuration(invoke.restartWindow ?? '60s')!,
    backoffMs: parseDuration(invoke.restartBackoff ?? '100ms')!,
  };
}

/** The machine that a child runs, or undefined for a job. */
export function machineOfChild(
  child: Child,
  parent: Chart,
  charts: ChartSource,
  rules?: Rules,
): Machine | undefined {
  const { source } = child;
  switch (source.kind) {
    case 'inline':
      return machineOf(invokeAt(parent, child.stateId, child.index)!.chart!);
    case 'version':
      return charts.version(source.version).machine;
    case 'scxml':
      return machineOf(readScxml(source.text, { rules }).chart);
    case 'job':
      return undefined;
  }
}

const invokesByState = new WeakMap<Chart, Map<string, Invoke[]>>();

function invokesOf(chart: Chart): Map<string, Invoke[]> {
  let invokes = invokesByState.get(chart);
  if (!invokes) {
    const invoking = Array.from(statesOf(chart)).filter((state) => state.invokes.length > 0);
    invokesByState.set(chart, (invokes = new Map(invoking.map((state) => [state.id, state.invokes]))));
  }
  return invokes;
}

/** The `<invoke>` at a place in a chart. */
export function invokeAt(chart: Chart, stateId: string, index: number): Invoke | undefined {
  return invokesOf(chart).get(stateId)?.[index];
}

/** Whether a chart can have children at all. */
export function invokesAny(chart: Chart): boolean {
  return invokesOf(chart).size > 0;
}
