import type { Snapshot } from '../journal/write.js';
import type { KeptIds } from './kept-ids.js';

/** Which of an address's entries a store holds. */
export interface JournalExtent {
  /** The position of the first entry that is kept. It is 1 until the journal is compacted. */
  first: number;
  /** The position of the last entry, or 0. */
  head: number;
  /** How often the address has been erased for reuse. */
  generation: number;
  /** Whether it is erased for good, or an erasure of it is unfinished. Every write to it is then refused. */
  erased: boolean;
}

/** An actor to erase. */
export interface Erasure {
  actor: string;
  /** Whether a new actor may have the address once the erasure is finished. */
  reusable: boolean;
  /** With this, nothing happens unless the actor has ended, and at this time. */
  ifEndedAtMs?: number | undefined;
}

/** An erasure that has been recorded. */
export interface BegunErasure {
  /** The ids of the actor's jobs that a runner held. */
  runningJobs: string[];
}

/** All that stays of an erased actor. */
export interface Tombstone {
  /** `addressHash` of its address. */
  hash: string;
  /** Set if the address may be used again: how often it has been erased. */
  generation?: number | undefined;
}

/** An actor that has reached a final state, or been terminated. */
export interface EndedActor {
  actor: string;
  endedAtMs: number;
  /** Whether it has a task with a due time, such as an unsent message, or a live job. */
  isBusy: boolean;
  /** Its place in the order, for `EndedQuery.after`. */
  cursor: string;
}

/** Selects the ended actors of a type, by the time of their end. */
export interface EndedQuery {
  type: string;
  /** Inclusive. */
  untilMs: number;
  /** The `cursor` of the last actor of the page before, which may have gone since. */
  after?: string | undefined;
  limit: number;
}

/** What a compacted journal has in place of the entries before its first. */
export interface JournalStart {
  /** The state before the first entry. `JournalStore.snapshot` and `load` give it too, beside the two newest. */
  snapshot: Snapshot;
  /** JSON that only the runtime reads. */
  note: string;
}

/** Drops a journal's entries up to and including that of the snapshot, which must not be the last. */
export interface Compaction extends JournalStart {
  actor: string;
  /** Nothing happens unless the journal still has this `first` and `generation`. */
  first: number;
  generation: number;
  /** The ids among the dropped entries that `known` must still find. */
  ids: readonly KeptIds[];
  /** The addresses that the dropped entries sent to. */
  receivers: readonly string[];
  /** The actor's kept ids whose `untilMs` is below this are forgotten. */
  nowMs: number;
}

/** Where a store's bytes are. */
export interface StoreUsage {
  /** All that it takes on disk. A store that cannot tell gives the length of what it holds. */
  bytes: number;
  /** How many of those are free for new data, if it can tell. */
  freeBytes?: number | undefined;
  /** By kind of data, such as `entries`, with its indexes. The largest comes first. */
  parts: { name: string; bytes: number }[];
  /** The actors of each type, their entries that are kept, and the length of those. The largest comes first. */
  types: { type: string; actors: number; entries: number; entryBytes: number }[];
}

/**
 * The only ways in which history leaves a store. An erasure has two steps, so that none holds the store for long:
 * `beginErasures` records it, and `purge` removes the rest.
 */
export interface DeletionStore {
  extent(actor: string): Promise<JournalExtent>;
  /**
   * Leaves a tombstone for each of these distinct actors, and removes its state, tasks and jobs. From then on `commit`
   * and `load` give an `ErasedError` for it. `read` gives its entries until `purge` is called, and may then fail.
   * @returns Undefined for each whose `ifEndedAtMs` did not hold. An address that is erased for good stays so.
   */
  beginErasures(erasures: readonly Erasure[], nowMs: number): Promise<(BegunErasure | undefined)[]>;
  /** Removes a bounded part of what is left of these actors, if they are being erased. Says whether that was all. */
  purge(actors: readonly string[]): Promise<boolean>;
  /** Some of the actors whose erasure has begun and is not finished. */
  unfinished(limit: number): Promise<string[]>;
  /** Clears what deleted rows have left in the store's files, such as in a log, as far as the backend can. */
  scrub(): Promise<void>;
  /** Pages through the tombstones in the order of their hashes. `after` is the last hash of the page before. */
  tombstones(after: string | undefined, limit: number): Promise<Tombstone[]>;
  /**
   * Takes over tombstones from another copy of the store. It begins the erasure of each actor that one of them covers:
   * for a reusable address, an actor of an earlier generation.
   * @returns Those actors.
   */
  applyTombstones(tombstones: readonly Tombstone[], nowMs: number): Promise<string[]>;
  ended(query: EndedQuery): Promise<EndedActor[]>;
  /** Undefined unless the journal has been compacted. */
  start(actor: string): Promise<JournalStart | undefined>;
  /** The `receivers` of all the actor's compactions, each once, in no set order. */
  receivers(actor: string): Promise<string[]>;
  /** Happens whole or not at all, and says which. The caller keeps it small. */
  compact(compaction: Compaction): Promise<boolean>;
  /** It reads the whole store. */
  usage(): Promise<StoreUsage>;
  /** Gives free space back to the system. It may rewrite the store, and writes wait meanwhile. */
  shrink(): Promise<void>;
}
