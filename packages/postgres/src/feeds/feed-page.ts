import { type FeedPage, type FeedQuery, type FeedRecord, coversActor, decodeEntry } from '@vertep/store';
import { type Database, toBigint } from '../connection/database.js';
import { fromText, toNullableText } from '../connection/text.js';
import { decodeChange } from '../journal/change-codec.js';
import { cursorOf, placeAfter, placeOf } from './cursor.js';

/** An erasure has no more than the time, and a row that is passed over only its place. */
type Row = [
  commitOrder: number,
  key: string,
  position: number,
  address?: string,
  time?: number,
  version?: string,
  body?: string,
  change?: string | null,
  firstPosition?: number,
];

/** What `feed_page` gives. */
interface Page {
  settled: number;
  /** How many rows there were, before the page was cut to size. */
  looked: number;
  rows: Row[] | null;
}

/** `FeedStore.read`. */
export async function readPage(
  database: Database,
  { after, until, type, limit }: FeedQuery,
): Promise<FeedPage> {
  const end = until === undefined ? placeAfter(Number.MAX_SAFE_INTEGER) : placeOf(until);
  const page = await database.value<Page>('feed_page($1, $2, $3, $4, $5, $6, $7, $8)', [
    ...placeOf(after),
    ...end,
    toNullableText(type),
    toBigint(limit),
  ]);
  const rows = page.rows ?? [];
  const records: FeedRecord[] = [];
  for (const row of rows) {
    if (row[3] === undefined) continue;
    const record = recordOf(row);
    if (record.kind === 'entry' || coversActor(type, record.actor)) records.push(record);
  }
  const last = rows.at(-1);
  const isCutShort = rows.length >= limit || rows.length < page.looked || (last?.[0] === 0 && end[0] > 0);
  return {
    records,
    cursor: last ? cursorOf([last[0], last[1], last[2]]) : after,
    hasMore: isCutShort || (until !== undefined && end[0] >= page.settled),
  };
}

function recordOf([, , position, address, time, version, body, change, firstPosition]: Row): FeedRecord {
  const actor = fromText(address!);
  if (position === 0) return { kind: 'erasure', actor, time: time! };
  return {
    kind: 'entry',
    actor,
    entry: decodeEntry(actor, { position, time: time!, version: fromText(version!) }, fromText(body!)),
    change: typeof change === 'string' ? decodeChange(fromText(change)) : 'unknown',
    followsGap: position > 1 && position === firstPosition,
  };
}
