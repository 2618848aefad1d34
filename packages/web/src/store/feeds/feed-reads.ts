import { FEED_PAGE_BYTES, coversActor, decodeEntry, invalidCursor, statesBefore } from '@vertep/store';
import type * as Store from '@vertep/store';
import type { EntryRow, Reading, Schema } from '../schema.js';

type Row = EntryRow | Schema['erasures']['value'];

/** The place in the commit order that a cursor stands for. */
export function orderOf(cursor: string): number {
  if (/^\d{0,15}$/.test(cursor)) return Number(cursor);
  throw invalidCursor(cursor);
}

/** `FeedStore.read`. */
export async function readPage(
  tx: Reading,
  { after, until, type, limit }: Store.FeedQuery,
): Promise<Store.FeedPage> {
  const last = until === undefined ? Infinity : orderOf(until);
  const records: Store.FeedRecord[] = [];
  let [cursor, looked, length] = [after, 0, 0];
  for await (const { row, firstPosition } of rowsAfter(tx, after, type)) {
    if (row.commit > last) break;
    if (looked++ >= limit || length >= FEED_PAGE_BYTES) return { records, cursor, hasMore: true };
    cursor = String(row.commit);
    if (firstPosition === undefined) continue;
    if ('body' in row) {
      const { actor, position, body, change } = row;
      length += body.length;
      const [entry, followsGap] = [decodeEntry(actor, row, body), position > 1 && position === firstPosition];
      records.push({ kind: 'entry', actor, entry, change: changeOf(change), followsGap });
    } else records.push({ kind: 'erasure', actor: row.address!, time: row.time });
  }
  return { records, cursor, hasMore: false };
}

/** `FeedStore.count`. */
export async function countRecords(
  tx: Reading,
  { after, type }: Store.FeedRange,
  limit: number,
): ReturnType<Store.FeedStore['count']> {
  let records = 0;
  let firstTime: number | undefined;
  for await (const { row, firstPosition } of rowsAfter(tx, after, type)) {
    if (firstPosition === undefined) continue;
    firstTime ??= row.time;
    if (++records >= limit) break;
  }
  return { records, firstTime };
}

/** Entries and erasures in commit order. One that is passed over has no `firstPosition`. */
async function* rowsAfter(
  tx: Reading,
  after: string,
  type: string | undefined,
): AsyncGenerator<{ row: Row; firstPosition: number | undefined }> {
  const order = orderOf(after);
  const erasures = tx.objectStore('erasures');
  const firstPositions = new Map<string, number>();
  for await (const { value } of erasures) if (!value.finished) firstPositions.set(value.address!, Infinity);
  let erasure = await erasures.openCursor(IDBKeyRange.lowerBound([order + 1]));
  let entry = await tx.objectStore('entries').index('commit').openCursor(IDBKeyRange.lowerBound(order, true));
  while (entry || erasure) {
    if (erasure && (!entry || erasure.value.commit < entry.value.commit)) {
      yield { row: erasure.value, firstPosition: coversActor(type, erasure.value.address!) ? 0 : undefined };
      erasure = await erasure.continue();
      continue;
    }
    const { actor, position } = entry!.value;
    if (!firstPositions.has(actor)) {
      const row = coversActor(type, actor) ? await tx.objectStore('actors').get(actor) : undefined;
      firstPositions.set(actor, row ? (row.firstPosition ?? 1) : Infinity);
    }
    const first = firstPositions.get(actor)!;
    yield { row: entry!.value, firstPosition: position >= first ? first : undefined };
    entry = await entry!.continue();
  }
}

/** `FeedStore.statesAfter`, for one place. It takes the present states, and undoes the changes since. */
export async function readStatesAfter(
  tx: Reading,
  { actor, position }: Store.EntryPlace,
): Promise<string[] | undefined> {
  const row = await tx.objectStore('actors').get(actor);
  if (!row || position > row.position || position < (row.firstPosition ?? 1)) return undefined;
  let states: string[] | undefined = [...row.states.keys()];
  const since = IDBKeyRange.bound([actor, position], [actor, Infinity], true);
  for await (const { value } of tx.objectStore('entries').iterate(since, 'prev')) {
    states = statesBefore(states, [changeOf(value.change)]);
    if (!states) break;
  }
  return states;
}

/** `FeedStore.firstUnread`. */
export async function readFirstUnread(
  tx: Reading,
  actors: readonly string[],
): Promise<(Store.UnreadEntry | undefined)[]> {
  const slowestFirst = (await tx.objectStore('cursors').getAll()).sort((a, b) => +a.cursor - +b.cursor);
  return Promise.all(
    actors.map(async (actor) => {
      const slowest = slowestFirst.find(({ type }) => coversActor(type, actor));
      if (!slowest) return undefined;
      let unread: Store.UnreadEntry | undefined;
      const journal = IDBKeyRange.bound([actor], [actor, Infinity]);
      for await (const { value } of tx.objectStore('entries').iterate(journal, 'prev')) {
        if (value.commit <= +slowest.cursor) break;
        unread = { position: value.position, subscription: slowest.name };
      }
      return unread;
    }),
  );
}

function changeOf(change: EntryRow['change']): Store.EntryRecord['change'] {
  return change === undefined ? 'unknown' : (change ?? undefined);
}
