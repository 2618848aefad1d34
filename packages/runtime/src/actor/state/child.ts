import { type Chart, type Invoke, type Machine, type Rules, parseDuration, statesOf } from '@vertep/core';
import { readScxml } from '@vertep/scxml';
import { encodeSegment } from '../../common/address.js';
import type { ActorState, RunningChart } from './state.js';
import { type ChartSource, machineOf } from './chart-version.js';

/** What an `<invoke>` runs. */
export type ChildSource =
  /** The chart inside the `<invoke>` at this place in the parent. */
  | { kind: 'inline' }
  | { kind: 'version'; version: string }
  | { kind: 'scxml'; text: string }
  /** A function or stream actor. `content` is encoded, and `timeoutMs` is set if it was computed. */
  | { kind: 'job'; type: string; src: string | undefined; content: string | undefined; timeoutMs?: number };

/** The `vt:restart` attributes of an `<invoke>`. */
export interface RestartPolicy {
  when: 'on-failure' | 'always';
  limit: number;
  windowMs: number;
  backoffMs: number;
}

/** An invoked actor. But for `chart`, it is plain data. */
export interface Child {
  /** Its address relative to the root actor's: `invoke/<id>`, once for each level. */
  path: string;
  parent: string;
  invokeId: string;
  stateId: string;
  index: number;
  source: ChildSource;
  /** The encoded values of `namelist` and `<param>`. */
  data: string;
  policy: RestartPolicy | undefined;
  /** The position of the entry that last started it. */
  startedAt: number;
  /** The relative id of the present run. Absent while it waits for a restart, or has ended. */
  run: string | undefined;
  /** A job's idempotency key. It outlasts a restart after a failure, as does `items`. */
  key: string | undefined;
  /** How many items of a stream are journaled. */
  items: number;
  /** Set once a stream has begun again. What earlier claims of that run's job gave no longer counts. */
  beganAgain?: { run: string; claim: number } | undefined;
  restartTimesMs: number[];
  chart: RunningChart | undefined;
}

/** An actor's running functions and streams. */
export function runningJobs({ children }: ActorState): Child[] {
  if (!children) return [];
  return Array.from(children.values()).flatMap((child) =>
    child.source.kind === 'job' && child.run !== undefined ? child : [],
  );
}

export function childPath(parent: string, invokeId: string): string {
  return `${parent ? `${parent}/` : ''}invoke/${encodeSegment(invokeId)}`;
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
