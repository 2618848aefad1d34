import type { IDBPDatabase, IDBPTransaction } from 'idb';
import type { Schema, Table } from './schema.js';

type Upgrading = IDBPTransaction<Schema, Table[], 'versionchange'>;

const ORDERED = { keyPath: 'order', autoIncrement: true };
const UNIQUE = { unique: true };

/** Takes a database from a format, or from 0, to this release's. It is one transaction, so it happens whole or not at all. */
export async function upgrade(database: IDBPDatabase<Schema>, tx: Upgrading, from: number): Promise<void> {
  if (from < 1) createFormat1(database);
  addFormat2(database, tx);
  // Entries of format 1 take their places in the commit order by their keys.
  let commit = 0;
  for await (const cursor of tx.objectStore('entries'))
    await cursor.update({ ...cursor.value, commit: ++commit });
  await tx.objectStore('meta').put(commit, 'commit');
  // An actor that is done ended at its last entry.
  for await (const cursor of tx.objectStore('actors')) {
    const { address, status, position } = cursor.value;
    const last = await tx.objectStore('entries').get([address, position]);
    const endedAtMs = status === 'done' ? last?.time : undefined;
    await cursor.update({ ...cursor.value, endedAtMs, lastEntryAtMs: last?.time ?? 0, fromFormat1: true });
    await tx.objectStore('meta').put(1, 'upgraded');
  }
}

/** A new database begins with these too. They never change: a later format adds to them. */
function createFormat1(database: IDBPDatabase<Schema>): void {
  database
    .createObjectStore('actors', { keyPath: 'address' })
    .createIndex('label', 'labels', { multiEntry: true });
  database
    .createObjectStore('entries', { keyPath: ['actor', 'position'] })
    .createIndex('message', ['actor', 'messageId']);
  database.createObjectStore('snapshots', { keyPath: ['actor', 'position'] });
  const tasks = database.createObjectStore('tasks', ORDERED);
  tasks.createIndex('name', ['actor', 'kind', 'id'], UNIQUE);
  tasks.createIndex('owner', ['actor', 'kind']);
  // Null is not a key, so a task that is never due stays out of these two.
  tasks.createIndex('due', ['dueAtMs', 'actor', 'kind', 'id']);
  tasks.createIndex('dueByKind', ['kind', 'dueAtMs', 'actor', 'id']);
  const letters = database.createObjectStore('letters', ORDERED);
  letters.createIndex('name', ['actor', 'messageId'], UNIQUE);
  letters.createIndex('listedFor', 'listedFor');
  database.createObjectStore('versions', ORDERED).createIndex('name', ['type', 'version'], UNIQUE);
  database.createObjectStore('epochs');
  database.createObjectStore('meta');
}

function addFormat2(database: IDBPDatabase<Schema>, tx: Upgrading): void {
  const actors = tx.objectStore('actors');
  actors.createIndex('end', ['type', 'endedAtMs', 'address']);
  actors.createIndex('sorted', 'sortKeys', { multiEntry: true });
  tx.objectStore('entries').createIndex('commit', 'commit');
  database
    .createObjectStore('keptIds', { keyPath: ['actor', 'stem', 'last'] })
    .createIndex('until', ['actor', 'untilMs']);
  database.createObjectStore('keptReceivers');
  database.createObjectStore('letterCounts');
  database.createObjectStore('erasures', { keyPath: ['commit', 'actor'] });
  database
    .createObjectStore('tombstones', { keyPath: 'hash' })
    .createIndex('unfinished', 'unfinished.address');
  database.createObjectStore('cursors', { keyPath: 'name' });
  const jobs = database.createObjectStore('jobs', ORDERED);
  jobs.createIndex('id', 'job.id', UNIQUE);
  jobs.createIndex('label', 'labels', { multiEntry: true });
  database.createObjectStore('jobBodies');
  database.createObjectStore('workers', { keyPath: 'name' });
  database.createObjectStore('searches', { keyPath: ['type', 'name'] });
}
