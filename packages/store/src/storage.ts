import type { FeedStore } from './feeds/feed-store.js';
import type { DeletionStore } from './deletion/deletion-store.js';
import type { Queryable } from './graph/graph-store.js';
import { UnsupportedError } from './journal/errors.js';
import type { JournalStore } from './journal/journal-store.js';
import type { JobStore } from './journal/job-store.js';
import type { ActorSearch } from './search/actor-search.js';
import type { TriageStore } from './journal/triage-store.js';

/** What a node runs on: journals, and the graphs that derive from them. */
export interface Storage extends JournalStore, Queryable, AsyncDisposable {
  readonly jobs: JobStore;
  /**
   * Calls `notify` soon after another opening of this store has written to an actor, until the result is called.
   * It only spares watchers the wait for their next poll, so a store may lack it, and a notice may be lost.
   */
  onCommitElsewhere?(actor: string, notify: () => void): () => void;
  readonly feeds: FeedStore;
  readonly search: ActorSearch;
  /** What the inspector's first page reads. A store that no server runs on needs none. */
  readonly triage?: (() => Promise<TriageStore>) | undefined;
  readonly deletion: DeletionStore;
  /** Waits for calls in flight, then lets go of files and connections. */
  close(): Promise<void>;
}

/** What a storage keeps for an operator to look at. @throws UnsupportedError if it keeps none. */
export async function triageOf(storage: Storage): Promise<TriageStore> {
  if (storage.triage) return storage.triage();
  throw new UnsupportedError('This storage keeps no lists across its actors. Ask about one actor.');
}
