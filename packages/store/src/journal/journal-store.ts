import type { VertepError } from '@vertep/core';
import type { Entry } from './entry.js';
import type { ActorStatus } from './status.js';
import type { ActorWrite, Snapshot, StoredDeadLetter, Task } from './write.js';

/** What a journal store enforces. */
export interface JournalCapabilities {
  /** Without it, a write that carries a token is refused. */
  fencing: boolean;
  /** Whether the current-state graph commits with the entry. */
  stateInAppend: boolean;
}

/** All that activation needs, read at one moment. */
export interface StoredActor {
  /** The position of the last entry, or 0. */
  head: number;
  /** How often the address has been erased for reuse, if ever. */
  generation?: number | undefined;
  /** Each write raises it by the length of its `deadLetters`. Absent while it is 0. */
  letterCount?: number | undefined;
  snapshot: Snapshot | undefined;
  /** The first entries after the snapshot. They may stop early, as a page of `read` does; `read` gives the rest. */
  entries: Entry[];
  /** The `send` and `mail` tasks and the `work` that is never due, in the order in which they were first put. */
  tasks: Task[];
}

/** How an actor knows a message id. A dead letter outranks mail, and an entry outranks both. */
export type KnownMessage = { as: 'entry'; position: number } | { as: 'dead-letter' } | { as: 'mail' };

/** A task that has a due time, with its actor. Only a timer comes with its body: the others' can be large. */
export type DueTask = { actor: string; id: string; dueAtMs: number } & (
  { kind: 'timer'; body: string } | { kind: Exclude<Task['kind'], 'timer'>; body?: undefined }
);

/** A page of the wake index, ordered by due time, and within that in any order that is stable. */
export interface DueQuery {
  /** Inclusive. */
  untilMs: number;
  kind?: Task['kind'] | undefined;
  /** The last task of the page before. */
  after?: DueTask | undefined;
  limit: number;
}

/** Selects actors by their current state. Results are in an order that is stable from page to page. */
export interface ActorQuery {
  type?: string | undefined;
  version?: string | undefined;
  status?: ActorStatus | undefined;
  /** A state id, under any version. */
  inState?: string | undefined;
  /** The time of the entry that entered `inState` is below this. */
  enteredBefore?: number | undefined;
  /** Text that the key contains. */
  keyContains?: string | undefined;
  /** The last address of the page before. */
  after?: string | undefined;
  limit: number;
}

/** An actor, as the current-state graph has it. */
export interface ActorSummary {
  address: string;
  type: string;
  key: string;
  version: string;
  status: ActorStatus;
  position: number;
  /** Every active state, in no set order, with the time of the entry that entered it. */
  states: { id: string; enteredAtMs: number }[];
}

/** How many actors a type has, in all, in each state and with each status. */
export interface ActorCounts {
  type: string;
  actors: number;
  states: { id: string; actors: number }[];
  statuses: Record<ActorStatus, number>;
}

/** A chart version that a type has had. */
export interface StoredVersion {
  version: string;
  type: string;
  /** The `Chart`, as JSON. */
  chart: string;
  /** No actor may start on a retired version, but journals still replay under it. */
  retired: boolean;
}

/** Appends linearizably for each actor, and keeps the working tables that go with the journals. */
export interface JournalStore {
  readonly capabilities: JournalCapabilities;
  /** Actors with the same number can be written in one commit. */
  shardIndex(actor: string): number;
  /**
   * Makes the writes durable in one transaction. They are for distinct actors of one shard.
   * @returns For each write, undefined or why it alone was refused: a `ConflictError`, `FencedError`,
   * `ErasedError`, `UnsupportedError` or `InvalidWriteError`. A write that is too large for the database is an `InvalidWriteError`,
   * since trying again cannot help.
   * @throws StorageError if the outcome is unknown.
   */
  commit(writes: readonly ActorWrite[]): Promise<(VertepError | undefined)[]>;
  /** Reads several actors of one shard. A damaged one gives a `CorruptionError` in its place, an erased one an `ErasedError`. */
  load(actors: readonly string[]): Promise<(StoredActor | VertepError)[]>;
  /** Looks up several message ids, for actors of one shard. */
  known(ids: readonly { actor: string; messageId: string }[]): Promise<(KnownMessage | undefined)[]>;
  /**
   * A page of entries from a position on. It may stop short of `limit`, and does once its bodies come to about
   * `ENTRY_PAGE_BYTES`. It has at least one entry if there is one, so only an empty page marks the end.
   * @throws CorruptionError for a damaged or missing entry.
   * @throws CompactedError if the journal now begins after `from`.
   */
  read(actor: string, from: number, limit: number): Promise<Entry[]>;
  /** The position of the last entry, or 0. */
  head(actor: string): Promise<number>;
  /** The newest snapshot at or before a position. */
  snapshot(actor: string, atOrBefore: number): Promise<Snapshot | undefined>;
  /** An actor's tasks of one kind, in the order in which they were first put. */
  tasks(actor: string, kind: Task['kind']): Promise<Task[]>;
  /** Pages through the wake index of all shards. It reads no body but a timer's. */
  due(query: DueQuery): Promise<DueTask[]>;
  /** The dead letters that are not retired, oldest first. With `messageId`, only that one. */
  deadLetters(actor: string, messageId?: string): Promise<StoredDeadLetter[]>;
  /** Pages through the actors that have entries. */
  actors(query: ActorQuery): Promise<ActorSummary[]>;
  counts(): Promise<ActorCounts[]>;
  /** Stores a version as the latest of its type, or changes `retired` (which leaves the order alone). */
  putVersion(version: StoredVersion): Promise<void>;
  /** Every stored version. Of each type, the latest comes last. */
  versions(): Promise<StoredVersion[]>;
}
