import type { FeedStore } from '@vertep/store';
import type { Connection } from '../connection.js';
import type { Reading, Table, Writing } from '../schema.js';
import { countRecords, orderOf, readFirstUnread, readPage, readStatesAfter } from './feed-reads.js';
import { purgeErasures } from './purge.js';

const READ_TABLES: Table[] = ['actors', 'entries', 'erasures', 'cursors', 'meta'];

/** The feed of a database, and its subscriptions. */
export function feedsOn(connection: Connection): FeedStore {
  const read = <Result>(use: (tx: Reading) => Promise<Result>): Promise<Result> =>
    connection.transact(READ_TABLES, 'readonly', use);
  const write = <Result>(use: (tx: Writing) => Promise<Result>): Promise<Result> =>
    connection.transact(['cursors', 'erasures', 'meta'], 'readwrite', use);
  return {
    read: (query) => read((tx) => readPage(tx, query)),
    end: () => read(readEnd),
    count: (range, limit) => read((tx) => countRecords(tx, range, limit)),
    statesAfter: (places) => read((tx) => Promise.all(places.map((place) => readStatesAfter(tx, place)))),
    firstUnread: (actors) => read((tx) => readFirstUnread(tx, actors)),
    list: (name) => read((tx) => tx.objectStore('cursors').getAll(name)),
    create: (name, type, from) =>
      write(async (tx) => {
        const cursors = tx.objectStore('cursors');
        const cursor = from === 'now' ? await readEnd(tx) : '';
        const stored = (await cursors.get(name)) ?? { name, type, cursor, revision: '', note: '' };
        await cursors.put(stored);
        return stored;
      }),
    save: (name, revision, next) =>
      write(async (tx) => {
        orderOf(next.cursor);
        const stored = await tx.objectStore('cursors').get(name);
        if (stored?.revision !== revision) return false;
        await tx.objectStore('cursors').put({ ...next, name, type: stored.type });
        await purgeErasures(tx);
        return true;
      }),
    drop: (name) =>
      write(async (tx) => {
        const existed = (await tx.objectStore('cursors').getKey(name)) !== undefined;
        await tx.objectStore('cursors').delete(name);
        await purgeErasures(tx);
        return existed;
      }),
  };
}

async function readEnd(tx: Reading): Promise<string> {
  return String((await tx.objectStore('meta').get('commit')) ?? 0);
}
