/** A session in terms of state ids, for snapshots, forks and migrations. */
export interface SavedSession {
  sessionId: string;
  status: 'running' | 'done';
  invoked: boolean;
  /** Every active state, in document order. */
  states: string[];
  /** What each history state recorded. */
  history: [historyId: string, states: string[]][];
  data: Record<string, unknown>;
  /** Under late binding, the states whose data is bound. */
  bound: string[];
  invocations: { invokeId: string; stateId: string; index: number }[];
  requests: { correlationId: string; stateId: string; index: number }[];
  /** How many invoke ids the session has made up. */
  invokeCount: number;
  /** The encoded `Session.engine`. */
  engine?: string | undefined;
}
