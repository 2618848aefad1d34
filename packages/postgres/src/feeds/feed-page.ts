import { type FeedPage, type FeedQuery, type FeedRecord, coversActor, decodeEntry } from '@vertep/store';
import { type Database, toBigint } from '../connection/database.js';
import { fromText, toNullableText } from '../connection/text.js';
import { decodeChange } from '../journal/change-codec.js';
import { type Place, cursorOf, placeAfter, placeOf } from './cursor.js';

/** An erasure has the position 0, and nothing after its time. */
type Row = [
  position: number,
  address: string,
  time: number,
  version: number,
  body: string,
  change: string | null,
  firstPosition: number,
];

/** What `feed_page` gives. */
interface Page {
  settled: number;
  isFull: boolean | null;
  last: Place | null;
  versions: (string | null)[];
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
  const { settled, isFull, last, rows } = page;
  const versions = page.versions.map((version) => fromText(version ?? ''));
  // The entries of format 1 have the order 0, and pages of their own.
  const isCutShort = isFull || (last?.[0] === 0 && end[0] > 0);
  return {
    records: (rows ?? [])
      .map((row) => recordOf(row, versions))
      .filter(({ kind, actor }) => kind === 'entry' || coversActor(type, actor)),
    cursor: last ? cursorOf(last) : after,
    hasMore: isCutShort || (until !== undefined && end[0] >= settled),
  };
}

function recordOf(row: Row, versions: readonly string[]): FeedRecord {
  const [position, address, time, version, body, change, firstPosition] = row;
  const actor = fromText(address);
  if (position === 0) return { kind: 'erasure', actor, time };
  return {
    kind: 'entry',
    actor,
    entry: decodeEntry(actor, { position, time, version: versions[version]! }, fromText(body)),
    change: change === null ? 'unknown' : decodeChange(fromText(change)),
    followsGap: position > 1 && position === firstPosition,
  };
}
