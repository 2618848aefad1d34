import type { DueQuery, DueTask, Task } from '@vertep/store';
import { actorNumberSql, hashOf } from '../file/addresses.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';

const KINDS: readonly Task['kind'][] = ['mail', 'send', 'timer', 'work'];
const ACTOR_ID = '(SELECT id FROM actors WHERE address = ?1)';

/** A row of `tasks` as a `Task`. */
export function taskOf({ kind, id, dueAtMs, body }: Task): Task {
  return { kind, id: fromSqlText(id), dueAtMs, body: fromSqlText(body) };
}

/** An actor's tasks of one kind, in the order in which they were first put. */
export async function readTasks(sql: Sql, actor: string, kind: Task['kind']): Promise<Task[]> {
  const rows = await sql.all<Task>(
    `SELECT kind, id, due_at AS dueAtMs, body FROM tasks WHERE actor = ${ACTOR_ID} AND kind = ?2 ORDER BY seq`,
    [toSqlText(actor), kind],
  );
  return rows.map(taskOf);
}

/**
 * One shard's candidates for a page of the wake index. The whole order is by due time, shard, kind, actor
 * number and id, so a stable sort of all shards' candidates by due time gives it.
 * @param shardOrder Negative if this shard comes before that of `query.after`, and zero if it is that one.
 */
export async function readDue(sql: Sql, query: DueQuery, shardOrder: number): Promise<DueTask[]> {
  const { after } = query;
  const lanes = KINDS.filter((kind) => (query.kind ?? kind) === kind).map((kind) => {
    const order = after ? shardOrder || KINDS.indexOf(kind) - KINDS.indexOf(after.kind) : 1;
    // Of the tasks due at the cursor's own time, an earlier lane has given all and a later lane none.
    const firstActor =
      order === 0 ? `+${actorNumberSql('?1', '?5')}` : order < 0 ? Number.MAX_SAFE_INTEGER : 0;
    return `SELECT * FROM (
      SELECT address AS actor, kind, t.id, due_at AS dueAtMs, ${kind === 'timer' ? 'body' : 'NULL AS body'}
      FROM tasks AS t CROSS JOIN actors AS a ON a.id = t.actor
      WHERE kind = '${kind}' AND (due_at, t.actor, t.id) > (?2, ${firstActor}, ?3) AND due_at <= ?4
      ORDER BY due_at, t.actor, t.id LIMIT +?6)`;
  });
  const rows = await sql.all<DueTask>(lanes.join(' UNION ALL '), [
    toSqlText(after?.actor ?? ''),
    after?.dueAtMs ?? -Infinity,
    toSqlText(after?.id ?? ''),
    query.untilMs,
    after ? hashOf(after.actor) : '',
    toSqlLimit(query.limit),
  ]);
  return rows.map(dueTaskOf);
}

function dueTaskOf(row: DueTask): DueTask {
  const [actor, id, dueAtMs] = [fromSqlText(row.actor), fromSqlText(row.id), row.dueAtMs];
  return row.kind === 'timer'
    ? { actor, kind: row.kind, id, dueAtMs, body: fromSqlText(row.body) }
    : { actor, kind: row.kind, id, dueAtMs };
}
