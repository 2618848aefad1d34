import type { Change } from './functions.js';

/*
 * A chart that has an `engine` only describes a machine of another library. That library decides each turn, for the
 * chart and all its children at once, and the entry records the outcome. Replay acts on the record alone.
 */

/** What an actor whose chart has an `engine` keeps besides its charts' states and data. */
export interface EngineState {
  /** The engine's own records, which mean nothing to the runtime. */
  readonly memos: Map<string, Record<string, unknown>>;
  output: unknown;
  /** What the engine has worked out from the rest. It is never stored. */
  cache?: unknown;
}

/** What an engine sees of one chart's session. */
export interface EngineSession {
  readonly configuration: readonly string[];
  readonly data: Record<string, unknown>;
  readonly history: ReadonlyMap<string, readonly string[]> | undefined;
}

/** One part of an outcome. It concerns the root chart, or else the one that the last `at` named. */
export type OutcomeStep =
  /** The transition with this index, in document order, was taken. */
  | number
  | Change
  | [kind: 'at', path: string]
  | [kind: 'states', ...atomicIds: string[]]
  | [kind: 'history', ...records: [historyId: string, states: string[]][]]
  /** Starts the chart of an `<invoke>`. No code of it runs. */
  | [kind: 'chart', invokeId: string, stateId: string, index: number, atomicIds: string[]]
  | [kind: 'job', invokeId: string, stateId: string, index: number, name: string, input: unknown]
  | [kind: 'stop', invokeId: string]
  | [kind: 'timer', event: string, data: unknown, delayMs: number, id?: string]
  | [kind: 'cancel', id: string]
  /** The turn leaves work for after the commit. The runtime adds this step, with a stamp of that work. */
  | [kind: 'work', stamp: string]
  | [kind: 'memo', key: string, ...changes: Change[]]
  | [kind: 'forget', key: string]
  | [kind: 'done', output: unknown];

/** The message that begins a turn. */
export interface EngineInput {
  /** The chart that it is for. */
  path: string;
  name: string;
  /** Encoded. */
  payload: string | undefined;
  /** Whether it is from one of the actor's own timers or jobs. */
  isOwn: boolean;
  /** Set on a timer that has an id. */
  timerId: string | undefined;
  /** Set if a job reports: its path, and whether this is a message of the runtime's own, such as the job's end. */
  job: { path: string; isPlatform: boolean } | undefined;
}

/** What an engine sees of an actor during one live turn. It may change only `kept.cache`. */
export interface EngineTurn {
  readonly address: string;
  readonly position: number;
  readonly time: number;
  readonly mostMicrosteps: number;
  readonly kept: EngineState;
  sessionAt(path: string): EngineSession | undefined;
  childPath(parent: string, invokeId: string): string;
  /** The pending timers that have an id. */
  timers(): { path: string; id: string }[];
  log(label: string | undefined, value: unknown): void;
  /** Has `Engine.afterCommit` called with this encoded value: after the commit, in order, and at least once. */
  afterCommit(work: string): void;
}

/** What an engine's job has of its node. */
export interface EngineJobContext {
  /** The actor's. */
  address: string;
  /** Names the job. For work after the commit it is a new one after a fork or a rewind, though the key is not. */
  id: string;
  idempotencyKey: string;
  attempt: number;
  signal: AbortSignal;
  emit(data: unknown): void;
  /** Gives the root chart an event, even after the job has ended. One whose id was used before is dropped. */
  send(name: string, data: unknown, id?: string): Promise<unknown>;
  /** A copy of a memo, as last committed. */
  readMemo(key: string): Promise<Record<string, unknown> | undefined>;
  /** Calls back now and after each later entry, until the function that it gives is called. */
  onEntries(listener: () => void): () => void;
  /** Logs an error that has no job left to fail. */
  report(error: unknown): void;
}

/** A function or a stream that an outcome can start. `options` are those of an actor kind. */
export interface EngineJob {
  kind: 'function' | 'stream';
  options: object | undefined;
  run(input: unknown, context: EngineJobContext): unknown;
}

/** The code of a chart that has an `engine`. */
export interface Engine {
  /** Throws if its chart must not be registered. */
  check(): void;
  /** These two give the outcome as an encoded list of steps, without shared references. If they throw, the turn is rolled back. */
  start(turn: EngineTurn, given: string | undefined): string;
  step(turn: EngineTurn, input: EngineInput): string;
  readonly jobs: ReadonlyMap<string, EngineJob>;
  /** @param isOwnVersion False if an engine that is no longer at hand asked for the work. */
  afterCommit(work: unknown, context: EngineJobContext, isOwnVersion: boolean): Promise<void>;
  /** This engine of an older version, with the named functions of the present one. */
  under(present: Engine): Engine;
}
