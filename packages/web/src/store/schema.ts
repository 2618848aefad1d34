import type {
  ActorSummary,
  KeptIds,
  Scalar,
  Snapshot,
  StateChange,
  StoredDeadLetter,
  StoredJob,
  StoredSubscription,
  StoredVersion,
  StoredWorker,
  Task,
  Tombstone,
  VariableIndex,
} from '@vertep/store';
import type { DBSchema, IDBPTransaction, StoreNames } from 'idb';

/** The store format, which is the database's version. */
export const FORMAT = 2;

/** The id of a variable's index, and the actor's `indexText` in it. */
export type SortKey = [id: number, text: string];

/** An actor's head and its current state. */
export interface ActorRow extends Omit<ActorSummary, 'states'> {
  lastEntryAtMs: number;
  /** Whether its last entry is of format 1. */
  fromFormat1?: boolean;
  /** When each active state was entered. */
  states: Map<string, number>;
  variables: Map<string, Scalar>;
  /** What `actors` can select it by. Each label is paired with the address, so that a range is a page. */
  labels: [label: string, address: string][];
  /** The first entry that is kept, if that is not entry 1. */
  firstPosition?: number;
  /** How often the address has been erased for reuse, if ever. */
  generation?: number;
  /** The time of the entry at which it was done. */
  endedAtMs?: number | undefined;
  /** Only for the variables in `searches`, so that the others cost nothing. */
  sortKeys?: SortKey[];
}

/** An entry. The body is what `encodeEntry` gives. */
export interface EntryRow {
  actor: string;
  position: number;
  time: number;
  version: string;
  messageId: string | undefined;
  body: string;
  /** Its place in the commit order. No other entry or erasure has the same. */
  commit: number;
  /** Null if it changed nothing. Entries of format 1 have none, so only replay can tell what they changed. */
  change?: StateChange | null;
}

/** An erasure is recorded before anything is deleted, and stays until it is finished and every feed has passed it. */
interface ErasureRow {
  commit: number;
  /** A hash of the address, as in `tombstones`. */
  actor: string;
  time: number;
  finished: boolean;
  type?: string;
  address?: string;
}

/** What stays of an erased actor. */
interface TombstoneRow extends Tombstone {
  /** Set until its entries are purged. `commit` is that of its row in `erasures`. */
  unfinished?: { address: string; first: number; head: number; commit: number };
}

/** Something that a job is looked up by: what kind of look-up it is, and its key. */
export type JobLabel = [kind: 'list' | 'live' | 'handle' | 'due' | 'held', ...key: (string | number)[]];

/** A job, but for its body. */
export interface JobRow {
  order?: number;
  job: StoredJob;
  labels: JobLabel[];
}

/** A dead letter. A retired one keeps only its name. */
interface LetterRow {
  order?: number;
  actor: string;
  messageId: string;
  listedFor?: string;
  letter?: StoredDeadLetter;
}

/** `order` is a generated key. An index lists equal keys by it, which gives the order of insertion. */
export interface Schema extends DBSchema {
  actors: {
    key: string;
    value: ActorRow;
    indexes: { label: [string, string]; end: [string, number, string]; sorted: SortKey };
  };
  entries: { key: [string, number]; value: EntryRow; indexes: { message: [string, string]; commit: number } };
  /** The one before a compacted journal's first entry has the note of its `JournalStart`. */
  snapshots: { key: [string, number]; value: Snapshot & { actor: string; note?: string | undefined } };
  tasks: {
    key: number;
    value: Task & { order?: number; actor: string };
    indexes: {
      name: [string, string, string];
      owner: [string, string];
      due: [number, string, Task['kind'], string];
      dueByKind: [string, number, string, string];
    };
  };
  letters: { key: number; value: LetterRow; indexes: { name: [string, string]; listedFor: string } };
  /** `StoredActor.letterCount`. */
  letterCounts: { key: [actor: string]; value: number };
  versions: { key: number; value: StoredVersion & { order?: number }; indexes: { name: [string, string] } };
  epochs: { key: string; value: number };
  /** The database's id, 1 if it has had actors of format 1, and the last place in the commit order that has been given. */
  meta: { key: 'id' | 'upgraded' | 'commit'; value: string | number };
  /** The ids of messages whose entries are gone. */
  keptIds: {
    key: [string, string, number];
    value: KeptIds & { actor: string };
    indexes: { until: [string, number] };
  };
  /** Whom those entries sent to. */
  keptReceivers: { key: [actor: string, receiver: string]; value: true };
  erasures: { key: [number, string]; value: ErasureRow };
  tombstones: { key: string; value: TombstoneRow; indexes: { unfinished: string } };
  cursors: { key: string; value: StoredSubscription };
  jobs: { key: number; value: JobRow; indexes: { id: string; label: JobLabel } };
  /** Under the key of its job. Kept apart, so that a list or a renewal does not handle it. */
  jobBodies: { key: number; value: string };
  workers: { key: string; value: StoredWorker };
  /** The variables that somebody searches. The actors up to `sortedTo` have their sort keys; null when all have. */
  searches: { key: [string, string]; value: VariableIndex & { sortedTo: string | null } };
}

/** The name of an object store. */
export type Table = StoreNames<Schema>;
/** A transaction that reads. */
export type Reading = IDBPTransaction<Schema, Table[], 'readonly' | 'readwrite'>;
/** A transaction that writes. */
export type Writing = IDBPTransaction<Schema, Table[], 'readwrite'>;

/** An array sorts after every number and string, so this ends a range of compound keys. */
export const LAST: never[] = [];

/** The keys from `lower` up to `upper`, or undefined if there are none, which `IDBKeyRange` would refuse. */
export function rangeOf(lower: IDBValidKey, upper: IDBValidKey, skipLower: boolean): IDBKeyRange | undefined {
  const order = indexedDB.cmp(lower, upper);
  return order > 0 || (order === 0 && skipLower) ? undefined : IDBKeyRange.bound(lower, upper, skipLower);
}

/** A limit as `getAll` takes it. To `getAll`, 0 means no limit, so callers deal with that first. */
export function countOf(limit: number): number {
  return Math.min(limit, 2 ** 32 - 1);
}
