import { CompactedError, type Compaction, type JournalStart, type KeptIds } from '@vertep/store';
import { ANCHOR_INTERVAL } from '../format/constants.js';
import { readPastState } from '../history/past-state.js';
import { readExtent } from '../journal/extent.js';
import { SNAPSHOT_BODY } from '../journal/large-snapshots.js';
import { storedStem } from '../journal/message-key.js';
import type { ShardJournal } from '../journal/shard-journal.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';
import { stateText } from '../state/current-state.js';
import { LATEST } from '../statements/cut.js';

/** The entries of actor ?1 from position ?2 to ?3, found as a read finds them. */
const DROPPED = `
  WITH RECURSIVE chain (position, entry) AS (
    SELECT min(position, ?4), iif(position <= ?4, entry, (
      SELECT id FROM entries WHERE actor = ?1 AND position = ?4 AND position % ${ANCHOR_INTERVAL} = 0))
    FROM heads WHERE actor = ?1
    UNION ALL
    SELECT position - 1, (SELECT previous FROM entries WHERE id = entry) FROM chain WHERE position > ?2
  ) SELECT json_group_array(entry) AS ids, min(entry) AS oldest, max(entry) AS newest FROM chain WHERE position <= ?3`;

const ACTOR = '(SELECT id FROM actors WHERE address = ?1)';

/** `DeletionStore.compact`. */
export async function compact(journal: ShardJournal, compaction: Compaction): Promise<boolean> {
  const { actor: address, snapshot } = compaction;
  const isCurrent = async (sql: Sql): Promise<boolean> => {
    const { first, head, generation, erased } = await readExtent(sql, address);
    const isAsSeen = !erased && first === compaction.first && generation === compaction.generation;
    return isAsSeen && snapshot.position >= first && snapshot.position < head;
  };
  let state: string;
  try {
    if (!(await isCurrent(journal.file.reader))) return false;
    const past = await readPastState(journal, address, LATEST, snapshot.position);
    if (!past) return false;
    state = stateText(past);
  } catch (error) {
    if (error instanceof CompactedError || !(await isCurrent(journal.file.reader))) return false;
    throw error;
  }
  journal.file.wrote(snapshot.body.length);
  return journal.file.write(async (sql) => {
    if (!(await isCurrent(sql))) return false;
    const [row] = await sql.all<{ actor: number }>(`SELECT ${ACTOR} AS actor`, [toSqlText(address)]);
    await keep(sql, row!.actor, compaction);
    await drop(sql, row!.actor, compaction, state);
    return true;
  });
}

async function keep(sql: Sql, actor: number, { ids, receivers, nowMs }: Compaction): Promise<void> {
  await sql.all(
    'DELETE FROM kept_message_ids INDEXED BY expiring_message_ids WHERE actor = ? AND until < ?',
    [actor, nowMs],
  );
  const runs = ids.map(({ stem, last, count, position, untilMs }) => [
    storedStem(stem),
    last,
    count,
    position,
    untilMs,
  ]);
  if (runs.length > 0)
    await sql.all(
      `INSERT INTO kept_message_ids SELECT ?1, value ->> 0, value ->> 1, value ->> 2, min(value ->> 3), value ->> 4
       FROM jsonb_each(?2)
       WHERE NOT EXISTS (SELECT 1 FROM kept_message_ids WHERE (actor, stem, last) = (?1, value ->> 0, value ->> 1))
       GROUP BY 2, 3`,
      [actor, JSON.stringify(runs)],
    );
  if (receivers.length > 0)
    await sql.all('INSERT OR IGNORE INTO kept_receivers SELECT ?, value FROM jsonb_each(?)', [
      actor,
      JSON.stringify(receivers.map(toSqlText)),
    ]);
}

/** @param state After the last entry that goes, as a keyframe holds it. */
async function drop(
  sql: Sql,
  actor: number,
  { first, snapshot, note }: Compaction,
  state: string,
): Promise<void> {
  const last = snapshot.position;
  const anchor = Math.ceil(last / ANCHOR_INTERVAL) * ANCHOR_INTERVAL;
  const [dropped] = await sql.all<{ ids: string; oldest: number; newest: number }>(DROPPED, [
    actor,
    first,
    last,
    anchor,
  ]);
  const { ids, oldest, newest } = dropped!;
  const start = [actor, last + 1, toSqlText(note)];
  if (first > 1) await sql.all('UPDATE journal_starts SET position = ?2, note = ?3 WHERE actor = ?1', start);
  else
    await sql.all(
      'INSERT INTO journal_starts SELECT ?1, ?2, tx, CAST(time AS REAL), ?3 FROM entries WHERE id = ?4',
      [...start, oldest],
    );
  await sql.all(
    `INSERT INTO keyframes (actor, position, tx, time, state)
     SELECT actor, position, tx, CAST(time AS REAL), ?2 FROM entries AS e
     WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM keyframes WHERE (actor, position) = (e.actor, e.position))`,
    [newest, state],
  );
  await sql.all('DELETE FROM entries WHERE id IN (SELECT value FROM jsonb_each(?))', [ids]);
  await sql.all('INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)', [actor, last, toSqlText(snapshot.body)]);
  await sql.all('DELETE FROM keyframes WHERE actor = ? AND position < ?', [actor, last]);
  await sql.all('DELETE FROM snapshots WHERE actor = ? AND position < ?', [actor, last]);
  await sql.all('DELETE FROM snapshot_pieces WHERE actor = ? AND position <= ?', [actor, last]);
}

/** `DeletionStore.start`. */
export async function readStart(sql: Sql, address: string): Promise<JournalStart | undefined> {
  const [row] = await sql.all<{ position: number; body: string | null; note: string }>(
    `SELECT j.position - 1 AS position, ${SNAPSHOT_BODY} AS body, note FROM journal_starts AS j
     LEFT JOIN snapshots AS s ON (s.actor, s.position) = (j.actor, j.position - 1) WHERE j.actor = ${ACTOR}`,
    [toSqlText(address)],
  );
  return (
    row && {
      snapshot: { position: row.position, body: fromSqlText(row.body ?? '') },
      note: fromSqlText(row.note),
    }
  );
}

/** `DeletionStore.receivers`. */
export async function readReceivers(sql: Sql, address: string): Promise<string[]> {
  const rows = await sql.all<{ address: string }>(
    `SELECT address FROM kept_receivers WHERE actor = ${ACTOR}`,
    [toSqlText(address)],
  );
  return rows.map((row) => fromSqlText(row.address));
}

/** A page of an actor's kept ids. `after` is the last of the page before. */
export async function readKeptIds(
  sql: Sql,
  address: string,
  after: KeptIds | undefined,
  limit: number,
): Promise<KeptIds[]> {
  const rows = await sql.all<KeptIds>(
    `SELECT stem, last, count, position, until AS untilMs FROM kept_message_ids
     WHERE actor = ${ACTOR} AND (stem, last) > (?2, ?3) ORDER BY stem, last LIMIT ?4`,
    [toSqlText(address), toSqlText(after?.stem ?? ''), after?.last ?? 0, toSqlLimit(limit)],
  );
  return rows.map((row) => Object.assign(row, { stem: fromSqlText(row.stem) }));
}
