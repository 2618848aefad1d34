import type { ActorSummary, Scalar, Snapshot, StoredDeadLetter, StoredVersion, Task } from '@vertep/store';
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, type StoreNames, openDB } from 'idb';

const FORMAT_VERSION = 1;

/** An actor's head and its current state. */
export interface ActorRow extends Omit<ActorSummary, 'states'> {
  /** When each active state was entered. */
  states: Map<string, number>;
  variables: Map<string, Scalar>;
  /** What `actors` can select it by. Each label is paired with the address, so that a range is a page. */
  labels: [label: string, address: string][];
}

/** An entry. The body is what `encodeEntry` gives. */
export interface EntryRow {
  actor: string;
  position: number;
  time: number;
  version: string;
  messageId: string | undefined;
  body: string;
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
  actors: { key: string; value: ActorRow; indexes: { label: [string, string] } };
  entries: { key: [string, number]; value: EntryRow; indexes: { message: [string, string] } };
  snapshots: { key: [string, number]; value: Snapshot & { actor: string } };
  tasks: {
    key: number;
    value: Task & { order?: number; actor: string };
    indexes: {
      name: [string, string, string];
      owner: [string, string];
      due: [number, string, string, string];
      dueByKind: [string, number, string, string];
    };
  };
  letters: { key: number; value: LetterRow; indexes: { name: [string, string]; listedFor: string } };
  versions: { key: number; value: StoredVersion & { order?: number }; indexes: { name: [string, string] } };
  epochs: { key: string; value: number };
  meta: { key: 'id'; value: string };
}

/** The name of an object store. */
export type Table = StoreNames<Schema>;
/** A transaction that reads. */
export type Reading = IDBPTransaction<Schema, Table[], 'readonly' | 'readwrite'>;
/** A transaction that writes. */
export type Writing = IDBPTransaction<Schema, Table[], 'readwrite'>;

/** Opens a database, and creates it if need be. */
export async function openDatabase(name: string): Promise<IDBPDatabase<Schema>> {
  const database = await openDB<Schema>(name, FORMAT_VERSION, { upgrade: createTables });
  // Otherwise a tab that deletes or upgrades the database would wait until this one is closed.
  database.addEventListener('versionchange', () => database.close());
  return database;
}

function createTables(database: IDBPDatabase<Schema>): void {
  const ordered = { keyPath: 'order', autoIncrement: true };
  const unique = { unique: true };
  database
    .createObjectStore('actors', { keyPath: 'address' })
    .createIndex('label', 'labels', { multiEntry: true });
  database
    .createObjectStore('entries', { keyPath: ['actor', 'position'] })
    .createIndex('message', ['actor', 'messageId']);
  database.createObjectStore('snapshots', { keyPath: ['actor', 'position'] });
  const tasks = database.createObjectStore('tasks', ordered);
  tasks.createIndex('name', ['actor', 'kind', 'id'], unique);
  tasks.createIndex('owner', ['actor', 'kind']);
  // Null is not a key, so a task that is never due stays out of these two.
  tasks.createIndex('due', ['dueAtMs', 'actor', 'kind', 'id']);
  tasks.createIndex('dueByKind', ['kind', 'dueAtMs', 'actor', 'id']);
  const letters = database.createObjectStore('letters', ordered);
  letters.createIndex('name', ['actor', 'messageId'], unique);
  letters.createIndex('listedFor', 'listedFor');
  database.createObjectStore('versions', ordered).createIndex('name', ['type', 'version'], unique);
  database.createObjectStore('epochs');
  database.createObjectStore('meta');
}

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
