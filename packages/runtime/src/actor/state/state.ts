import {
  type Limits,
  type Machine,
  type Processor,
  type Rules,
  type Session,
  rulesNumbered,
} from '@vertep/core';
import type { ActorStatus, Scalar } from '@vertep/store';
import type { Child } from './child.js';
import type { Agenda } from './agenda.js';
import type { ChartVersion } from './chart-version.js';
import type { Inheritance } from './inheritance.js';

/** What macrosteps know of their node. An entry records it when it changes, so replay needs no node. */
export interface Surroundings {
  processors: Processor[];
  limits: Pick<Limits, 'microsteps' | 'scriptSteps' | 'payloadBytes' | 'payloadNesting' | 'chartNesting'>;
}

/** Part of the stored format: journals that record no surroundings ran under these. */
export const DEFAULT_SURROUNDINGS: Surroundings = {
  processors: [],
  limits: {
    microsteps: 100_000,
    scriptSteps: 10_000_000,
    payloadBytes: 4_194_304,
    payloadNesting: 200,
    chartNesting: 200,
  },
};

/** An actor after some entry: a pure function of its journal up to there. */
export interface ActorState {
  readonly address: string;
  position: number;
  time: number;
  version: ChartVersion;
  /** Absent until the first entry. */
  session: Session | undefined;
  /** Everything invoked, at any depth, by path. Parents come before their children. */
  children: Map<string, Child> | undefined;
  agenda: Agenda | undefined;
  surroundings: Surroundings;
  rules: Rules;
  /** While it is paused it takes no turn, and its jobs wait. */
  paused: boolean;
  /** Whether an operator has ended it. Its session is then done, whatever states it is in. */
  terminated: boolean;
  /** Set after a fork or a rewind, for as long as there is something that it might do again. */
  inherited: Inheritance | undefined;
  /** What the current-state graph shows, from which the next state change is worked out. */
  shownStates: readonly string[];
  shownVariables: Map<string, Scalar> | undefined;
  /** The variables that hold an object or null, which the graph does not show. The objects are the live ones. */
  unshownVariables: Map<string, object | null> | undefined;
}

/** The root chart, whose path is empty, or an invoked one. */
export interface RunningChart {
  path: string;
  machine: Machine;
  session: Session;
}

/** An actor that has no entries, and will start on this version. */
export function newActor(address: string, version: ChartVersion): ActorState {
  return {
    address,
    position: 0,
    time: -Infinity,
    version,
    session: undefined,
    children: undefined,
    agenda: undefined,
    surroundings: DEFAULT_SURROUNDINGS,
    rules: rulesNumbered(1),
    paused: false,
    terminated: false,
    inherited: undefined,
    shownStates: [],
    shownVariables: undefined,
    unshownVariables: undefined,
  };
}

/** How an actor stands. It is `new` until its first entry. */
export function statusOf({ session, paused, terminated }: ActorState): ActorStatus | 'new' {
  return terminated ? 'terminated' : paused ? 'paused' : (session?.status ?? 'new');
}

/**
 * The chart that runs at a path. A child's path repeats when its state is entered again, so a path may end in
 * `#<position>` to mean only the child that this entry started.
 */
export function chartAt(state: ActorState, path: string | undefined): RunningChart | undefined {
  if (!path) return state.session && { path: '', machine: state.version.machine, session: state.session };
  const [childPath, startedAt] = path.split('#');
  const child = state.children?.get(childPath!);
  return startedAt === undefined || Number(startedAt) === child?.startedAt ? child?.chart : undefined;
}

/** The root chart and every invoked one. */
export function chartsOf(state: ActorState): RunningChart[] {
  const paths = ['', ...(state.children?.keys() ?? [])];
  return paths.flatMap((path) => chartAt(state, path) ?? []);
}

/** The address of the chart at a path. */
export function addressAt(state: ActorState, path: string): string {
  return path ? `${state.address}/${path}` : state.address;
}
