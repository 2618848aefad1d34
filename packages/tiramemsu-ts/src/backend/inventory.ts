import type { ActorInventory, StoredDeadLetter } from '@vertep/store';
import { actorNumberSql, hashOf } from '../file/addresses.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';
import { currentStateSql, stateOf } from '../state/current-state.js';

/** A page of all the addresses that one shard knows, in the order in which it first met them. */
export async function readInventory(
  sql: Sql,
  after: string | undefined,
  limit: number,
): Promise<ActorInventory[]> {
  const rows = await sql.all<{
    address: string;
    position: number | null;
    state: string | null;
    retired: string;
  }>(
    `SELECT address, position, ${currentStateSql('a.id')} AS state,
       (SELECT json_group_array(json(body)) FROM dead_letters d
        WHERE d.actor = a.id AND retracted_tx IS NOT NULL) AS retired
     FROM actors AS a LEFT JOIN heads AS h ON h.actor = a.id
     WHERE a.id > ${actorNumberSql('?', '?')} AND a.generation IS NOT NULL ORDER BY a.id LIMIT ?`,
    [after === undefined ? null : toSqlText(after), hashOf(after ?? ''), toSqlLimit(limit)],
  );
  return rows.map(({ address, position, state, retired }) => {
    const always = {
      address: fromSqlText(address),
      retiredDeadLetters: JSON.parse(retired) as StoredDeadLetter[],
    };
    if (!position || !state) return { ...always, summary: undefined, variables: [] };
    const { variables, ...summary } = stateOf({ address, position, state });
    return { ...always, summary, variables: [...variables] };
  });
}
