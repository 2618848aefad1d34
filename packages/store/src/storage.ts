import type { Queryable } from './graph/graph-store.js';
import type { JournalStore } from './journal/journal-store.js';

/** What a node runs on: journals, and the graphs that derive from them. */
export interface Storage extends JournalStore, Queryable, AsyncDisposable {
  /** Waits for calls in flight, then lets go of files and connections. */
  close(): Promise<void>;
}
