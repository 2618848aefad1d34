import type { ActorStatus, TransactionClient } from '@vertep/store';

/** What one entry did to its actor, or that the actor was erased. */
export interface Change {
  address: string;
  /** The entry's position. It is 0 for an erasure. */
  position: number;
  time: number;
  /** The entry's input. A start, a command and an erasure have none. */
  event: { name: string; data: unknown } | undefined;
  /** The active atomic states after the entry, in document order. */
  configuration: string[];
  status: ActorStatus | 'erased';
  /**
   * The variables that the entry changed, each whole, with null for one that is now undefined or cannot be copied. The
   * first entry that an actor's journal holds has them all.
   */
  variables: Record<string, unknown>;
  /** With `select`: those variables after the entry, changed or not. */
  data?: Record<string, unknown>;
}

/** What a subscription's handler gets beside its batch. */
export interface SubscriptionContext {
  /** On PostgreSQL, runs statements in the transaction that advances the cursor. Other stores refuse them. */
  client: TransactionClient;
  /** Aborts if the batch has timed out, or another node may have been given it. */
  signal: AbortSignal;
}

/** Takes a batch of changes. If it throws, it gets the batch again after a backoff. */
export type SubscriptionHandler = (changes: Change[], context: SubscriptionContext) => unknown;

/** The settings of `subscribe`. */
export interface SubscribeOptions {
  /** Only the actors of this type. It cannot change once the subscription is stored. */
  type?: string | undefined;
  /** Where a new subscription begins: `start` by default. One that is stored goes on from its cursor. */
  from?: 'start' | 'now' | undefined;
  /** Variables to give in each change's `data`. The subscriber then replays each entry. */
  select?: readonly string[] | undefined;
  /** The most changes in a batch. 4,096 by default. */
  batchSize?: number | undefined;
  /** How long the handler may take over a batch before that counts as a failure. Ten minutes by default. */
  timeoutMs?: number | undefined;
}

/** A subscription that a node runs. */
export interface Subscription extends AsyncDisposable {
  /** Lets a running handler finish for `drainMs`, 5 s by default, and stops. The subscription stays in the store. */
  close(options?: { drainMs?: number | undefined }): Promise<void>;
}

/** How a stored subscription is doing. */
export interface SubscriptionInfo {
  name: string;
  type?: string;
  /** How many changes it has yet to read, counted up to 100,000. */
  unread: number;
  /** The age of the oldest of those, or 0. */
  lagMs: number;
  /** The id of the node that runs it, if one does. */
  node?: string;
  /** How many times in a row its present batch has failed. */
  attempts: number;
  lastError?: { message: string; name: string; time: number };
  nextAttemptAt?: number;
}

/** The settings of `pull`. */
export interface PullOptions extends Omit<SubscribeOptions, 'timeoutMs'> {
  /** The `ack` of a batch that has been handled. The cursor moves past that batch first. */
  ack?: string | undefined;
}

/** What `pull` gives. */
export interface PulledBatch {
  changes: Change[];
  ack: string;
  /** Whether the next call would give more at once. */
  hasMore: boolean;
}
