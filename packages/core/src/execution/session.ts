import type { EngineState } from '../datamodel/engine.js';

/** An `<invoke>` or `<vt:request>`: the state that declares it, and its index among those of its kind. */
export interface Declaration {
  readonly stateId: string;
  readonly index: number;
}

/** One run of a chart, between macrosteps. Collections are absent until used, which keeps a session small. */
export interface Session {
  readonly sessionId: string;
  status: 'running' | 'done';
  /** The active atomic states, in document order. It is a new array only when the active states change. */
  configuration: readonly string[];
  /** The chart's variables. */
  data: Record<string, unknown>;
  /** Whether another session invoked this one. */
  readonly invoked: boolean;
  /** What each history state recorded. */
  history: Map<string, readonly string[]> | undefined;
  /** Under late binding, the states whose data is bound. */
  bound: Set<string> | undefined;
  /** Running invocations, by invoke id. */
  invocations: Map<string, Declaration> | undefined;
  /** Open requests, by correlation id. */
  requests: Map<string, Declaration> | undefined;
  /** How many invoke ids the session has made up. */
  invokeCount: number;
  /** Only on the root session of a chart that has an `engine`. */
  engine?: EngineState;
}
