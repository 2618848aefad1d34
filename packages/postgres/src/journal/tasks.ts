import type { DueQuery, DueTask, StoredDeadLetter, Task } from '@vertep/store';
import { toBigint, type Database } from '../connection/database.js';
import { AFTER_ALL_KEYS, BEFORE_ALL_KEYS, fromText, keyOf, messageKeyOf } from '../connection/text.js';

/** Every kind of task. */
export const TASK_KINDS: readonly Task['kind'][] = ['timer', 'send', 'work', 'mail'];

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
  const kinds = kind ? [kind] : TASK_KINDS;
  // Among one actor's tasks that are due at one time, kinds come in the order of their names.
  const afterTasks = kinds.map((each) => {
    if (!after || each > after.kind) return BEFORE_ALL_KEYS;
    return each === after.kind ? messageKeyOf(after.actor, after.id) : AFTER_ALL_KEYS;
  });
  const [afterMs, afterActor] = after ? [after.dueAtMs, keyOf(after.actor)] : [-Infinity, BEFORE_ALL_KEYS];
  const rows = await database.rows<DueTask>(
    `SELECT address AS actor, kind, id, due_at_ms AS "dueAtMs", body
     FROM unnest($1::text[], $2::uuid[]) AS k(kind, after_task),
       ${database.schema}.due_tasks(kind, $3, $4, after_task, $5, $6) t
     ORDER BY due_at_ms, t.actor, kind COLLATE "C", task LIMIT $6`,
    [kinds, afterTasks, afterMs, afterActor, untilMs, toBigint(limit)],
  );
  return rows.map((row): DueTask => {
    const [actor, id, dueAtMs] = [fromText(row.actor), fromText(row.id), row.dueAtMs];
    return row.kind === 'timer'
      ? { actor, kind: row.kind, id, dueAtMs, body: fromText(row.body) }
      : { actor, kind: row.kind, id, dueAtMs };
  });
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
