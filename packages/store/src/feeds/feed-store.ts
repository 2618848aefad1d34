import type { Entry } from '../journal/entry.js';
import type { StateChange } from '../journal/write.js';

/** An entry, as a feed has it. */
export interface EntryRecord {
  kind: 'entry';
  actor: string;
  entry: Entry;
  /** Undefined if the entry changed nothing. `unknown` if it was stored without its change, which replay can tell. */
  change: StateChange | undefined | 'unknown';
  /** Whether retention has removed the entries before it. */
  followsGap: boolean;
}

/** Says that an actor was erased. It comes after the actor's entries, and before any at the same address later. */
export interface ErasureRecord {
  kind: 'erasure';
  actor: string;
  time: number;
}

/** One thing that happened in a store. It may be the very object that was committed, so a reader must not change it. */
export type FeedRecord = EntryRecord | ErasureRecord;

/** A place in a store's feed, as text that only that store reads. The empty string is the start. */
export type FeedCursor = string;

/** Selects the records after a cursor. */
export interface FeedRange {
  after: FeedCursor;
  /** Only the records of this type's actors. */
  type?: string | undefined;
}

/** Asks for a page of a feed. */
export interface FeedQuery extends FeedRange {
  /** What `end` gave. Nothing after it is read. */
  until?: FeedCursor | undefined;
  /** How many records to look at. A page also ends once its entries come to about `FEED_PAGE_BYTES`. */
  limit: number;
}

/** A page of a feed. It can be empty and still move the cursor, past records of other types. */
export interface FeedPage {
  records: FeedRecord[];
  cursor: FeedCursor;
  /** Whether the page was cut short, or records before `until` wait for a commit that is in flight. */
  hasMore: boolean;
}

/** What a subscription has done, which changes only as a whole. */
export interface SubscriptionProgress {
  /** It has read everything up to here. */
  cursor: FeedCursor;
  /** Differs after every change. It is the empty string at first. */
  revision: string;
  /** JSON that only the runtime reads. It is the empty string at first. */
  note: string;
}

/** A subscription, as a store keeps it. */
export interface StoredSubscription extends SubscriptionProgress {
  name: string;
  type: string | undefined;
}

/** Runs statements in the manner of a `pg` client. */
export interface TransactionClient {
  query<Row = Record<string, unknown>>(
    sql: string,
    parameters?: unknown[],
  ): Promise<{ rows: Row[]; rowCount: number | null }>;
}

/** A transaction in which a handler writes the user's tables. It begins with its first statement. */
export interface FeedTransaction {
  readonly client: TransactionClient;
  /** As `FeedStore.save`, in this transaction. It commits if that gives true, and otherwise rolls back. */
  commit(name: string, revision: string, next: SubscriptionProgress): Promise<boolean>;
  /** Does nothing if the transaction has ended. */
  rollBack(): Promise<void>;
}

/** Names one entry. */
export interface EntryPlace {
  actor: string;
  position: number;
}

/** An actor's oldest entry that a subscription has yet to read. */
export interface UnreadEntry {
  position: number;
  subscription: string;
}

/**
 * A store's entries and erasures in an order that a reader can follow without missing one, and how far each
 * subscription has read. An actor's records are in the order in which they happened. A call that changes something
 * may throw a `StorageError`, and then may or may not have taken effect.
 */
export interface FeedStore {
  /** @throws VertepError with the code `invalid-cursor` for a cursor that is not of this kind of store. */
  read(query: FeedQuery): Promise<FeedPage>;
  /** A cursor after everything that has been committed, to read `until`. */
  end(): Promise<FeedCursor>;
  /** How many records there are, counted up to `limit`, and the time of the first. */
  count(range: FeedRange, limit: number): Promise<{ records: number; firstTime: number | undefined }>;
  /** The active states after each entry, in no set order, or undefined where only replay can tell. */
  statesAfter(places: readonly EntryPlace[]): Promise<(string[] | undefined)[]>;
  /** Adds a subscription unless there is one of that name, and gives the one that is stored. */
  create(name: string, type: string | undefined, from: 'start' | 'now'): Promise<StoredSubscription>;
  /** Every subscription by name, or only the one that is named. */
  list(name?: string): Promise<StoredSubscription[]>;
  /**
   * Replaces a subscription's progress if it still has this revision, and says whether it had. The record of an erasure
   * is deleted once every subscription on its type has passed it.
   */
  save(name: string, revision: string, next: SubscriptionProgress): Promise<boolean>;
  /** Removes a subscription, and says whether there was one. */
  drop(name: string): Promise<boolean>;
  /** For each actor, its oldest entry that some subscription has yet to read. Retention must keep that one. */
  firstUnread(actors: readonly string[]): Promise<(UnreadEntry | undefined)[]>;
  /** Only a store that can hold the user's tables has this. */
  transaction?(): FeedTransaction;
}
