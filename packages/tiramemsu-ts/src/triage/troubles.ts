import type { ListedTrouble, StoredTrouble, TroubleQuery } from '@vertep/store';
import { actorNumberSql, hashOf } from '../file/addresses.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';

const actorId = (address: string): string => `(SELECT id FROM actors WHERE address = ${address})`;

/** `TriageStore.putTroubles`, for one shard. */
export async function putTroubles(
  sql: Sql,
  troubles: readonly Omit<StoredTrouble, 'position'>[],
): Promise<void> {
  const rows = troubles.map(({ kind, actor, message, foundAtMs, untilMs }) => [
    kind,
    toSqlText(actor),
    toSqlText(message),
    foundAtMs,
    untilMs,
  ]);
  await sql.all(
    `REPLACE INTO actor_troubles SELECT value ->> 0, actor, value ->> 2, position, value ->> 3, value ->> 4
     FROM json_each(?) CROSS JOIN heads ON actor = ${actorId('value ->> 1')} WHERE position > 0`,
    [JSON.stringify(rows)],
  );
}

/** `TriageStore.removeTroubles`, for one shard. */
export async function removeTroubles(
  sql: Sql,
  troubles: readonly Pick<StoredTrouble, 'actor' | 'kind' | 'foundAtMs'>[],
): Promise<void> {
  await sql.all(
    `DELETE FROM actor_troubles WHERE (kind, actor, found_at) IN (
       SELECT value ->> 0, ${actorId('value ->> 1')}, value ->> 2 FROM json_each(?))`,
    [JSON.stringify(troubles.map(({ kind, actor, foundAtMs }) => [kind, toSqlText(actor), foundAtMs]))],
  );
}

/** One shard's part of `TriageStore.troubles`. */
export async function readTroubles(
  sql: Sql,
  { kind, actor, after, limit }: TroubleQuery,
): Promise<ListedTrouble[]> {
  // An erased actor's number marks a place in the order, but another actor may have it by now.
  const isAfter = `t.actor > ${actorNumberSql('?2', '?3')}`;
  const isAsked = actor === undefined ? '?5 IS NULL' : `t.actor = ${actorId('?5')}`;
  const rows = await sql.all<ListedTrouble>(
    `SELECT address AS actor, kind, message, t.position, found_at AS foundAtMs, until AS untilMs, h.position AS head,
       (SELECT status FROM profiles WHERE actor = t.actor) AS status
     FROM actor_troubles AS t CROSS JOIN heads AS h ON h.actor = t.actor CROSS JOIN actors AS a ON a.id = t.actor
     WHERE kind = ?1 AND ${isAfter} AND ${isAsked} ORDER BY t.actor LIMIT ?4`,
    [
      kind,
      toSqlText(after ?? ''),
      hashOf(after ?? ''),
      toSqlLimit(limit),
      actor === undefined ? null : toSqlText(actor),
    ],
  );
  return rows.map((row) => ({
    ...row,
    actor: fromSqlText(row.actor),
    message: fromSqlText(row.message),
    status: row.status ?? undefined,
  }));
}
