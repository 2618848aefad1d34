import type { DueQuery, DueTask, StoredDeadLetter, Task } from '@vertep/store';
import { toBigint, type Database } from '../connection/database.js';
import { fromText, keyOf, messageKeyOf } from '../connection/text.js';

const TASK_COLUMNS = 'kind, id, due_at_ms AS "dueAtMs", body';

/** A task, from its row. */
export function decodeTask({ kind, id, dueAtMs, body }: Task): Task {
  return { kind, id: fromText(id), dueAtMs, body: fromText(body) };
}

/** An actor's tasks of one kind, oldest first. */
export async function tasks(database: Database, actor: string, kind: Task['kind']): Promise<Task[]> {
  const rows = await database.rows<Task>(
    `SELECT ${TASK_COLUMNS} FROM ${database.schema}.tasks WHERE actor = $1 AND kind = $2 ORDER BY sequence`,
    [keyOf(actor), kind],
  );
  return rows.map(decodeTask);
}

/** A page of the wake index. */
export async function due(database: Database, { untilMs, kind, after, limit }: DueQuery): Promise<DueTask[]> {
  const cursor = after
    ? [after.dueAtMs, keyOf(after.actor), after.kind, messageKeyOf(after.actor, after.id)]
    : [];
  const rows = await database.rows<DueTask>(
    `SELECT address AS actor, ${TASK_COLUMNS} FROM ${database.schema}.tasks t
     WHERE due_at_ms <= $1 AND ($2::text IS NULL OR kind = $2)
       ${after ? 'AND (due_at_ms, t.actor, kind, task) > ($4, $5, $6, $7)' : ''}
     ORDER BY due_at_ms, t.actor, kind, task LIMIT $3`,
    [untilMs, kind ?? null, toBigint(limit), ...cursor],
  );
  return rows.map((row) =>
    Object.assign(decodeTask(row), { actor: fromText(row.actor), dueAtMs: row.dueAtMs }),
  );
}

/** Pages through the actors that have a dead letter that is not retired. */
export async function actorsWithDeadLetters(
  database: Database,
  after: string | undefined,
  limit: number,
): Promise<string[]> {
  const rows = await database.rows<{ address: string }>(
    `SELECT address FROM (
       SELECT DISTINCT actor FROM ${database.schema}.dead_letters
       WHERE NOT retired AND ($1::uuid IS NULL OR actor > $1) ORDER BY actor LIMIT $2
     ) holders JOIN ${database.schema}.actors USING (actor) ORDER BY actor`,
    [after === undefined ? null : keyOf(after), toBigint(limit)],
  );
  return rows.map(({ address }) => fromText(address));
}

/** The dead letters that are not retired, oldest first. With `messageId`, only that one. */
export async function deadLetters(
  database: Database,
  actor: string,
  messageId: string | undefined,
): Promise<StoredDeadLetter[]> {
  const rows = await database.rows<{ body: string }>(
    `SELECT body FROM ${database.schema}.dead_letters
     WHERE actor = $1 AND ($2::uuid IS NULL OR message = $2) AND NOT retired ORDER BY sequence`,
    [keyOf(actor), messageId === undefined ? null : messageKeyOf(actor, messageId)],
  );
  return rows.map(({ body }) => JSON.parse(fromText(body)) as StoredDeadLetter);
}
