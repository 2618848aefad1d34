import type { Entry, JobStore } from '@vertep/store';
import type { TurnError } from '../common/turn-error.js';

/** One turn, committed or failed. Readings are of `performance.now()`. */
export interface TurnReport {
  actor: string;
  position: number;
  kind: Entry['kind'];
  version: string;
  event: string | undefined;
  messageId: string | undefined;
  startReadingMs: number;
  endReadingMs: number;
  /** Set if a timer or reminder fired: how long after its due time. */
  timerLagMs?: number | undefined;
  /** Set if the input came through the mailbox: how long it waited there. */
  mailboxAgeMs?: number | undefined;
  /** Whether a later turn may follow from it, through a send or a timer. */
  hasSequel: boolean;
  /** The errors that the chart's code raised, if any. */
  errors?: readonly TurnError[] | undefined;
  /** Set if the turn was rolled back: the error for which it was. */
  rolledBack?: string | undefined;
  /** Set if its macrostep or its commit failed. */
  failure?: { stage: 'macrostep' | 'commit'; error: unknown } | undefined;
}

/** One call of the store's `commit`. */
export interface CommitReport {
  durationMs: number;
  entries: number;
  failed: boolean;
}

/** Where a node's jobs can be counted, and the clock that their times are on. */
export interface JobSource {
  store: Pick<JobStore, 'counts'>;
  now: () => number;
}

/** Hears what nodes do, and has no way to change it. `openTelemetry` makes one. */
export interface Telemetry {
  /** A node has been made. Returns what to call when it has stopped. */
  watch(countUnsent: () => number, jobs: JobSource): () => void;
  /** Called in the context of a caller that sends from outside. */
  sending(actor: string, messageId: string): void;
  turn(report: TurnReport): void;
  commit(report: CommitReport): void;
  deadLetter(actor: string, reason: string): void;
  /** An actor has met a limit on the work that it makes, or loops on its own sends. */
  runaway(actor: string): void;
  /** An attempt of a job has failed on this node. The worker of an invoked function is `invoke <type>`. */
  jobFailed?(worker: string): void;
  /** Retention has put off deleting something of a type, which a subscription has yet to read. */
  retentionHeldBack?(type: string, subscription: string): void;
}
