import type { EndedActor, EndedQuery } from '@vertep/store';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';

/** The order of ended actors: by time, then by shard, then by number. */
type Place = [endedAtMs: number, shard: number, actor: number];

const ENDED = `
  SELECT p.actor AS number, (SELECT address FROM actors WHERE id = p.actor) AS address, ended_at AS endedAtMs,
    EXISTS (SELECT 1 FROM tasks WHERE actor = p.actor AND +due_at IS NOT NULL)
      OR EXISTS (SELECT 1 FROM jobs INDEXED BY jobs_by_actor WHERE actor = p.actor AND status IN ('waiting', 'running')) AS isBusy
  FROM profiles AS p INDEXED BY profiles_by_end
  WHERE type = (SELECT id FROM names WHERE name = ?1) AND ended_at BETWEEN ?2 AND ?3 AND (ended_at > ?2 OR p.actor > ?4)
  ORDER BY ended_at, p.actor LIMIT +?5`;

/** `DeletionStore.ended`. */
export async function readEnded(
  shards: readonly Sql[],
  { type, untilMs, after, limit }: EndedQuery,
): Promise<EndedActor[]> {
  const [afterMs, afterShard, afterActor] =
    after === undefined ? [-Number.MAX_VALUE, 0, 0] : (JSON.parse(after) as Place);
  const pages = shards.map(async (sql, shard) => {
    const tieBreak = shard === afterShard ? afterActor : shard < afterShard ? Number.MAX_SAFE_INTEGER : 0;
    const rows = await sql.all<{ number: number; address: string; endedAtMs: number; isBusy: number }>(
      ENDED,
      [toSqlText(type), afterMs, untilMs, tieBreak, toSqlLimit(limit)],
    );
    return rows.map(({ number, address, endedAtMs, isBusy }) => ({
      actor: fromSqlText(address),
      endedAtMs,
      isBusy: Boolean(isBusy),
      cursor: JSON.stringify([endedAtMs, shard, number] satisfies Place),
    }));
  });
  return (await Promise.all(pages))
    .flat()
    .sort((a, b) => a.endedAtMs - b.endedAtMs)
    .slice(0, limit);
}
