import type { FeedStore } from './feeds/feed-store.js';
import type { DeletionStore } from './deletion/deletion-store.js';
import type { KeptIds } from './deletion/kept-ids.js';
import type { JobStore } from './journal/job-store.js';
import type { ActorSummary, JournalStore } from './journal/journal-store.js';
import type { Scalar, StoredDeadLetter } from './journal/write.js';

/** What a copy of an actor needs beyond what `JournalStore` reads. */
export interface ActorInventory {
  address: string;
  /** Undefined if it has no entries, but only mail or dead letters. */
  summary: ActorSummary | undefined;
  variables: [name: string, value: Scalar][];
  /** Their ids must stay known. */
  retiredDeadLetters: StoredDeadLetter[];
}

/** A store that can be copied whole. */
export interface CopySource extends JournalStore {
  readonly feeds: FeedStore;
  readonly jobs: JobStore;
  readonly deletion: DeletionStore & {
    /** Pages through the ids that an actor's compactions have kept. `after` is the last of the page before. */
    keptIds(actor: string, after: KeptIds | undefined, limit: number): Promise<KeptIds[]>;
  };
  /** Pages through every address that it holds anything for. `after` is the last of the page before. */
  inventory(after: string | undefined, limit: number): Promise<ActorInventory[]>;
}
