import { fnv1a } from '@vertep/primitives';
import { CorruptionError, decodeEntry, type Entry, ENTRY_PAGE_BYTES, type StateChange } from '@vertep/store';
import { ANCHOR_INTERVAL } from '../format/constants.js';
import type { Sql } from '../sqlite/connection.js';
import { toSqlText } from '../sqlite/text.js';
import { decodeChange } from '../state/change-codec.js';
import type { Names } from './names.js';

/** A row of `entries`. All but the position is null if the chain does not lead to one. */
export interface EntryRow {
  position: number;
  tx: number;
  time: number | string;
  version: number;
  key: number | null;
  seal: number;
  change: string | null;
  body: string | null;
}

/** An entry with its transaction and the state statements that it supports. */
export interface CommittedEntry {
  entry: Entry;
  tx: number;
  change: StateChange | undefined;
}

/** Some positions of one journal, both ends included. */
export interface Span {
  actor: string;
  from: number;
  to: number;
}

/** The columns of an `EntryRow` but the position, from a table called `e`. */
export const ENTRY_COLUMNS = 'e.tx, e.time, e.version, e.message_key AS key, e.seal, e.change, e.body';

// An index over every entry would dirty a page per actor in each commit. So only anchors are indexed, and a
// read walks back from the first anchor after its span, or from the head. `octet_length` reads no content.
const READ_SPANS = `
  WITH RECURSIVE chain (slot, actor, first, last, position, entry) AS (
    SELECT r.key, a.id, r.value ->> 1, r.value ->> 2, min(h.position, r.value ->> 3),
      iif(h.position <= r.value ->> 3, h.entry, (
        SELECT id FROM entries
        WHERE actor = a.id AND position = r.value ->> 3 AND position % ${ANCHOR_INTERVAL} = 0))
    FROM jsonb_each(?) AS r CROSS JOIN actors AS a ON a.address = r.value ->> 0 CROSS JOIN heads AS h ON h.actor = a.id
    UNION ALL
    SELECT slot, actor, first, last, position - 1, (SELECT previous FROM entries WHERE id = entry)
    FROM chain WHERE position > first
  ), measured AS (
    SELECT *, total((SELECT octet_length(body) + coalesce(octet_length(change), 0) FROM entries WHERE id = entry))
      OVER (ORDER BY slot, position ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS bytes_before
    FROM chain WHERE position BETWEEN first AND last
  )
  SELECT slot, c.position, ${ENTRY_COLUMNS}
  FROM measured AS c LEFT JOIN entries AS e ON e.id = c.entry AND e.actor = c.actor AND e.position = c.position
  WHERE bytes_before < ${ENTRY_PAGE_BYTES} OR c.position = first`;

/** The checksum of the columns that the body's own does not cover. */
export function sealOf(change: string | null, key: number | null): number {
  return fnv1a(change ?? '', key ?? 0) | 0;
}

/** The first rows of each span, in order: at least one, and more until all the spans' rows fill a page. */
export async function readSpans(sql: Sql, names: Names, spans: readonly Span[]): Promise<EntryRow[][]> {
  const asked = spans.map(({ actor, from, to }) => {
    const last = Math.min(Math.floor(to), 2 ** 52);
    return [toSqlText(actor), Math.max(from, 1), last, Math.ceil(last / ANCHOR_INTERVAL) * ANCHOR_INTERVAL];
  });
  const rows = await sql.all<EntryRow & { slot: number }>(READ_SPANS, [JSON.stringify(asked)]);
  await learnVersions(sql, names, rows);
  const bySpan = spans.map((): EntryRow[] => []);
  for (const row of rows) bySpan[row.slot]!.push(row);
  return bySpan.map((span) => span.sort((a, b) => a.position - b.position));
}

/** Makes sure that `entryOf` can name the rows' versions. */
export async function learnVersions(sql: Sql, names: Names, rows: readonly EntryRow[]): Promise<void> {
  if (rows.some((row) => names.nameOf(row.version) === undefined)) await names.refresh(sql);
}

/** @throws CorruptionError if the row is missing or damaged. */
export function entryOf(actor: string, row: EntryRow, names: Names): Entry {
  const { position, body, change } = row;
  if (typeof body !== 'string') throw damaged(actor, position, 'is missing');
  if ((change !== null && typeof change !== 'string') || sealOf(change, row.key) !== row.seal) {
    throw damaged(actor, position, 'fails its checksum');
  }
  return decodeEntry(
    actor,
    { position, time: Number(row.time), version: names.nameOf(row.version) ?? '' },
    body,
  );
}

/** Like `entryOf`, with the rest of the row. */
export function committedEntryOf(actor: string, row: EntryRow, names: Names): CommittedEntry {
  const entry = entryOf(actor, row, names);
  return {
    entry,
    tx: row.tx,
    change: row.change === null ? undefined : decodeChange(row.change, entry.version),
  };
}

function damaged(actor: string, position: number, fault: string): CorruptionError {
  return new CorruptionError(`Entry ${position} of ${actor} ${fault}. Restore the store from a backup.`);
}
