import type { Queryable } from './graph/graph-store.js';
import type { JournalStore } from './journal/journal-store.js';
import type { JobStore } from './journal/job-store.js';

/** What a node runs on: journals, and the graphs that derive from them. */
export interface Storage extends JournalStore, Queryable, AsyncDisposable {
  readonly jobs: JobStore;
  /** Waits for calls in flight, then lets go of files and connections. */
  close(): Promise<void>;
}
