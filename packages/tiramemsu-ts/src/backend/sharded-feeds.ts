import { fnv1a } from '@vertep/primitives';
import type * as Store from '@vertep/store';
import { readFirstUnread, readStatesAfter } from '../feeds/actor-reads.js';
import { START, cursorOf, placesOf } from '../feeds/cursor.js';
import { readRecentPage } from '../feeds/recent-page.js';
import { countRecords, readEnd, readShardPage } from '../feeds/shard-feed.js';
import { addRow, deleteRow, followRow, readRows, swapRow } from '../feeds/subscription-rows.js';
import type { StoreFile } from '../file/store-file.js';
import type { ShardSet } from './shard-set.js';

/**
 * The feeds of all shards as one. Shard 0 has the row of a subscription that counts. Every other shard has a row that
 * says how far its own records have been read: it is made and moved after that one, and deleted before it.
 */
export class ShardedFeeds implements Store.FeedStore {
  readonly #set: ShardSet;
  readonly #files: readonly StoreFile[];

  constructor(set: ShardSet) {
    this.#set = set;
    this.#files = set.all.map(({ file }) => file);
  }

  read({ after, until, type, limit }: Store.FeedQuery): Promise<Store.FeedPage> {
    return this.#set.track(async () => {
      const { length } = this.#files;
      const places = placesOf(after, length);
      const ends = until === undefined ? [] : placesOf(until, length);
      let records: Store.FeedRecord[] = [];
      let [left, hasMore] = [limit, false];
      // The first shard varies with the cursor, so that a busy one starves no other.
      for (let turn = 0; turn < length && !hasMore; turn++) {
        const index = (fnv1a(after) + turn) % length;
        const query = { after: places[index]!, until: ends[index], type, limit: left };
        const shard = this.#set.all[index]!;
        const page = (await readRecentPage(shard, query)) ?? (await readShardPage(shard, query));
        records = records.concat(page.records);
        places[index] = page.place;
        left -= page.rows;
        hasMore = page.isCutShort;
      }
      return { records, cursor: cursorOf(places), hasMore };
    });
  }

  end(): Promise<string> {
    return this.#set.track(async () =>
      cursorOf(await Promise.all(this.#files.map(({ reader }) => readEnd(reader)))),
    );
  }

  count({ after, type }: Store.FeedRange, limit: number): ReturnType<Store.FeedStore['count']> {
    return this.#set.track(async () => {
      const places = placesOf(after, this.#files.length);
      const counts = await Promise.all(
        this.#files.map(({ scanner }, index) =>
          countRecords(scanner, { after: places[index]!, type, limit }),
        ),
      );
      const times = counts.flatMap(({ firstTime }) => firstTime ?? []);
      const records = counts.reduce((sum, count) => sum + count.records, 0);
      return {
        records: Math.min(records, limit),
        firstTime: times.length > 0 ? Math.min(...times) : undefined,
      };
    });
  }

  statesAfter(places: readonly Store.EntryPlace[]): Promise<(string[] | undefined)[]> {
    return this.#set.scatter(places, ({ actor }) => actor, readStatesAfter);
  }

  firstUnread(actors: readonly string[]): Promise<(Store.UnreadEntry | undefined)[]> {
    return this.#set.scatter(actors, String, readFirstUnread);
  }

  create(name: string, type: string | undefined, from: 'start' | 'now'): Promise<Store.StoredSubscription> {
    return this.#set.track(async () => {
      const [first, ...others] = this.#files;
      const starts = await Promise.all(
        this.#files.map(async ({ reader }) => (from === 'now' ? readEnd(reader) : START)),
      );
      const stored = await addRow(first!, { name, type, cursor: cursorOf(starts) }, starts[0]!);
      const places = placesOf(stored.cursor, this.#files.length);
      for (const [index, file] of others.entries())
        await addRow(file, { ...stored, cursor: '' }, places[index + 1]!);
      return stored;
    });
  }

  list(name?: string): Promise<Store.StoredSubscription[]> {
    return this.#set.track(() => readRows(this.#files[0]!.reader, name));
  }

  save(name: string, revision: string, next: Store.SubscriptionProgress): Promise<boolean> {
    return this.#set.track(async () => {
      const [first, ...others] = this.#files;
      const places = placesOf(next.cursor, this.#files.length);
      if (!(await swapRow(first!, name, revision, next, places[0]!))) return false;
      await Promise.all(others.map((file, index) => followRow(file, name, places[index + 1]!)));
      return true;
    });
  }

  drop(name: string): Promise<boolean> {
    return this.#set.track(async () => {
      for (const file of this.#files.slice(1)) await deleteRow(file, name);
      return deleteRow(this.#files[0]!, name);
    });
  }
}
