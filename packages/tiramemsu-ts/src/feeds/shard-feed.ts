import { FEED_PAGE_BYTES, type FeedRecord, coversActor } from '@vertep/store';
import { type EntryRow, committedEntryOf, learnVersions } from '../journal/entry-rows.js';
import type { ShardJournal } from '../journal/shard-journal.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';
import type { Place } from './cursor.js';
import { isErasureOf } from './purge.js';

/** Which records of one shard to read. */
export interface ShardQuery {
  after: Place;
  until: Place | undefined;
  type: string | undefined;
  limit: number;
}

/** A page of one shard's feed. */
export interface ShardPage {
  records: FeedRecord[];
  place: Place;
  /** How many rows it looked at. */
  rows: number;
  isCutShort: boolean;
}

/** Only the id, for an entry that is passed over. */
type EntryFields = [
  id: number,
  address?: string,
  position?: number,
  time?: number | string,
  version?: number,
  key?: number | null,
  seal?: number,
  change?: string | null,
  body?: string,
  firstPosition?: number | null,
  format?: number,
];
type ErasureFields = [id: number, afterEntry: number, address: string, time: number];

const NO_END = Number.MAX_SAFE_INTEGER;

/** For an entry `e` and its row `j` of `journal_starts`. An entry that is being deleted is in no feed. */
const isShown = (type: string): string => `e.position >= coalesce(j.position, 0)
  AND e.actor NOT IN (SELECT actor FROM erasures WHERE actor IS NOT NULL)
  AND (${type} IS NULL OR (SELECT type FROM profiles WHERE actor = e.actor) = (SELECT id FROM names WHERE name = ${type}))`;

// The driver makes an object for each row, on the main thread, so a page comes as one text. `entries` is null if it
// would be too long. `octet_length` reads no content.
const PAGE = `
  SELECT bytes, CASE WHEN bytes <= ${FEED_PAGE_BYTES} OR ?6 = 1 THEN (
      SELECT '[' || coalesce(group_concat(fields), '') || ']' FROM (
        SELECT CASE WHEN ${isShown('?5')}
          THEN json_array(e.id, a.address, e.position, e.time, e.version, e.message_key, e.seal, e.change, e.body, j.position,
            (SELECT format FROM transactions WHERE id = e.tx))
          ELSE json_array(e.id) END AS fields
        FROM entries AS e LEFT JOIN actors AS a ON a.id = e.actor LEFT JOIN journal_starts AS j ON j.actor = e.actor
        WHERE e.id > ?1 AND e.id <= ?3 ORDER BY e.id LIMIT +?6)
    ) END AS entries,
    (SELECT json_group_array(json_array(id, after_entry, detail ->> 'address', detail ->> 'time'))
     FROM (SELECT * FROM erasures WHERE id > ?2 AND id <= ?4 ORDER BY id LIMIT +?6)) AS erasures
  FROM (SELECT total(length) AS bytes FROM (
    SELECT octet_length(body) + coalesce(octet_length(change), 0) AS length
    FROM entries WHERE id > ?1 AND id <= ?3 ORDER BY id LIMIT +?6))`;

const COUNT = `
  SELECT count(*) AS records, min(time + 0) AS firstTime FROM (
    SELECT * FROM (
      SELECT e.time FROM entries AS e LEFT JOIN journal_starts AS j ON j.actor = e.actor
      WHERE e.id > ?1 AND ${isShown('?3')} ORDER BY e.id LIMIT +?4)
    UNION ALL
    SELECT detail ->> 'time' FROM erasures WHERE id > ?2 AND ${isErasureOf('?3')}
    LIMIT +?4)`;

// No id is given twice, even once its row is gone.
const END = `SELECT
  (SELECT max(last_entry, coalesce((SELECT max(id) FROM entries), 0)) FROM deletion_marks) AS entry,
  coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'erasures'), 0) AS erasure`;

/** The place after all that one shard has committed. */
export async function readEnd(sql: Sql): Promise<Place> {
  const [row] = await sql.all<{ entry: number; erasure: number }>(END);
  return [row!.entry, row!.erasure];
}

/** `FeedStore.count`, for one shard. */
export async function countRecords(
  sql: Sql,
  { after, type, limit }: Omit<ShardQuery, 'until'>,
): Promise<{ records: number; firstTime: number | null }> {
  const parameters = [...after, type === undefined ? null : toSqlText(type), toSqlLimit(limit)];
  return (await sql.all<{ records: number; firstTime: number | null }>(COUNT, parameters))[0]!;
}

/** Reads entries by id, which is their commit order, and puts each erasure after the entry that it followed. */
export async function readShardPage(journal: ShardJournal, query: ShardQuery): Promise<ShardPage> {
  const { after, until = [NO_END, NO_END], type } = query;
  const limit = toSqlLimit(query.limit);
  const sql = journal.file.feedReader;
  const [page] = await sql.all<{ bytes: number; entries: string | null; erasures: string }>(PAGE, [
    ...after,
    ...until,
    type === undefined ? null : toSqlText(type),
    limit,
  ]);
  if (page!.entries === null) {
    const share = Math.min(FEED_PAGE_BYTES / page!.bytes, 1 / 2);
    return readShardPage(journal, { ...query, limit: Math.max(1, Math.floor(limit * share)) });
  }
  const entries = JSON.parse(page!.entries) as EntryFields[];
  const erasures = JSON.parse(page!.erasures) as ErasureFields[];
  const entryRows = entries.map(rowOf);
  await learnVersions(
    sql,
    journal.names,
    entryRows.filter(({ body }) => body !== undefined),
  );

  const records: FeedRecord[] = [];
  let [lastEntry, lastErasure] = after;
  let [entryCount, erasureCount] = [0, 0];
  while (entryCount + erasureCount < limit) {
    const [entry, erasure] = [entries[entryCount], erasures[erasureCount]];
    if (erasure && (!entry || erasure[1] < entry[0])) {
      const [id, , actor, time] = erasure;
      if (coversActor(type, actor)) records.push({ kind: 'erasure', actor, time });
      lastErasure = id;
      erasureCount++;
    } else if (entry) {
      if (entry[1] !== undefined) records.push(recordOf(journal, entry, entryRows[entryCount]!));
      lastEntry = entry[0];
      entryCount++;
    } else break;
  }
  const rows = entryCount + erasureCount;
  return { records, place: [lastEntry, lastErasure], rows, isCutShort: rows === limit };
}

function rowOf([, , position, time, version, key, seal, change, body]: EntryFields): EntryRow {
  return { position, tx: 0, time, version, key, seal, change, body } as EntryRow;
}

function recordOf({ names }: ShardJournal, fields: EntryFields, row: EntryRow): FeedRecord {
  const actor = fromSqlText(fields[1]!);
  const { entry, change } = committedEntryOf(actor, row, names);
  return {
    kind: 'entry',
    actor,
    entry,
    // Format 1 did not note whether an entry changed more than the graph shows.
    change:
      fields[10] === 1 ? { entered: [], exited: [], variables: [], ...change, isPartial: true } : change,
    followsGap: entry.position > 1 && entry.position === fields[9],
  };
}
