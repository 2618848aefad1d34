import type { JobCounts, JobQuery, StoredJob } from './job-store.js';
import type { ActorStatus } from './status.js';
import type { StoredDeadLetter } from './write.js';

/** Selects dead letters that are not retired. */
export interface LetterQuery {
  actor?: string | undefined;
  reason?: string | undefined;
  /** The `next` of the page before. */
  after?: string | undefined;
  limit: number;
}

/** Dead letters, newest first. A page stops at about `ENTRY_PAGE_BYTES`, but has at least one letter. */
export interface LetterPage {
  letters: { actor: string; letter: StoredDeadLetter }[];
  /** Set if there are more. */
  next: string | undefined;
}

/** How a worker's jobs stand. Those that are `retrying` also count as waiting or running. */
export interface Backlog extends JobCounts {
  retrying: number;
}

/** What a node has found wrong with an actor. An actor has at most one of each kind. */
export interface StoredTrouble {
  actor: string;
  kind: 'diverged' | 'damaged' | 'missing-code' | 'runaway';
  message: string;
  /** The position of the actor's last entry at that time. */
  position: number;
  /** When it was last found, and until when that counts. Null means until the actor's next entry. */
  foundAtMs: number;
  untilMs: number | null;
}

/** Selects the troubles of one kind, in an order that is stable from page to page. */
export interface TroubleQuery {
  kind: StoredTrouble['kind'];
  actor?: string | undefined;
  /** The last actor of the page before. */
  after?: string | undefined;
  limit: number;
}

/** A trouble, with how its actor stands now. */
export interface ListedTrouble extends StoredTrouble {
  head: number;
  status: ActorStatus | undefined;
}

/** Something that has happened to a member of a cluster. */
export interface ClusterEvent {
  /** Every member that sees the event gives it the same id. */
  id: string;
  /** It `returned` if it renewed its leases again after it had `failed`. */
  kind: 'joined' | 'left' | 'failed' | 'returned' | 'took-shards';
  /** On the store's clock. For a failure, it is the member's last sign of life. */
  timeMs: number;
  member: { id: string; name: string; address?: string | undefined };
  /** Set if it left because it could not reach a majority. */
  lostQuorum?: true | undefined;
  /** The shards that it took, and who had them before, if that is known. */
  shards?: number[] | undefined;
  from?: { id: string; name: string } | undefined;
}

/**
 * What an operator must look at, across all actors. No turn depends on any of it. A call costs what it gives, however
 * large the store is: where it counts, it stops at `most`.
 */
export interface TriageStore {
  deadLetters(query: LetterQuery): Promise<LetterPage>;
  deadLetterCounts(most: number): Promise<{ reason: string; letters: number }[]>;
  /** The jobs that wait or run after an attempt has failed, in the order of `JobStore.list`. */
  retryingJobs(query: Omit<JobQuery, 'id' | 'status'>): Promise<(StoredJob & { cursor: string })[]>;
  /** For each worker that has jobs which are not done. */
  backlogs(most: number): Promise<Backlog[]>;
  /** Each replaces its actor's trouble of that kind. One whose actor has no entries is passed over. */
  putTroubles(troubles: readonly Omit<StoredTrouble, 'position'>[]): Promise<void>;
  /** Removes those that have not been found again since. A read-only store leaves them. */
  removeTroubles(troubles: readonly Pick<StoredTrouble, 'actor' | 'kind' | 'foundAtMs'>[]): Promise<void>;
  /** It includes those that are over. An actor's troubles go when it is erased. */
  troubles(query: TroubleQuery): Promise<ListedTrouble[]>;
  /** Adds those whose ids are new. The store keeps the newest `KEPT_CLUSTER_EVENTS`. */
  addClusterEvents(events: readonly ClusterEvent[]): Promise<void>;
  /** The last that were added come first. */
  clusterEvents(limit: number): Promise<ClusterEvent[]>;
}

/** How many events of its cluster a store keeps. */
export const KEPT_CLUSTER_EVENTS = 1000;
