// The little that a page without jobs needs of them. The rest loads on first use.
import type { IDBPIndex } from 'idb';
import { LAST, type Reading, type Schema, type Table } from './schema.js';

/** What a call on jobs may touch. */
export const JOB_TABLES: Table[] = ['jobs', 'jobBodies', 'workers'];

/** The index of jobs by their labels. */
export function byLabel(tx: Reading): IDBPIndex<Schema, Table[], 'jobs', 'label', Reading['mode']> {
  return tx.objectStore('jobs').index('label');
}

/** The labels of a worker's jobs that have a due time. */
export function dueRange(worker: string): IDBKeyRange {
  return IDBKeyRange.bound(['due', worker], ['due', worker, LAST]);
}
