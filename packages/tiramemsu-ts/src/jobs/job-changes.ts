import type { JobChange } from '@vertep/store';
import type { Connection, Sql } from '../sqlite/connection.js';
import { field } from '../sqlite/procedure.js';
import { toSqlText } from '../sqlite/text.js';
import { STATE_COLUMNS, stateFields } from './job-rows.js';

/** For rows of [id, claims, whether the due time counts, due time, ...STATE_COLUMNS]. */
const UNCHANGED = `jobs.id = ${field(0)} AND claims = ${field(1)} AND (NOT ${field(2)} OR due_at IS ${field(3)} AND NOT paused)`;

const REMOVE = `
  DELETE FROM jobs WHERE seq IN (SELECT seq FROM jsonb_each(?) AS r CROSS JOIN jobs WHERE ${UNCHANGED}) RETURNING id`;
const UPDATE = `
  UPDATE jobs SET ${STATE_COLUMNS.map((column, index) => `${column} = ${field(index + 4)}`).join(', ')},
    body = iif(${field(4)} = 'done', '', body)
  FROM jsonb_each(?) AS r WHERE ${UNCHANGED} RETURNING id`;

/** Makes changes to one shard's jobs in a commit of their own, and says for each whether it happened. */
export function commitChanges(writer: Connection, changes: readonly JobChange[]): Promise<boolean[]> {
  const isOneStatement = changes.every(({ to }) => to) || changes.every(({ to }) => !to);
  return isOneStatement
    ? applyChanges(writer, changes)
    : writer.transaction((sql) => applyChanges(sql, changes));
}

/** The same, within a transaction. */
export async function applyChanges(sql: Sql, changes: readonly JobChange[]): Promise<boolean[]> {
  const changed = new Set<string>();
  for (const [statement, share] of [
    [REMOVE, changes.filter(({ to }) => !to)],
    [UPDATE, changes.filter(({ to }) => to)],
  ] as const) {
    if (share.length === 0) continue;
    for (const { id } of await sql.all<{ id: string }>(statement, [JSON.stringify(share.map(rowOf))]))
      changed.add(id);
  }
  return changes.map(({ id }) => changed.has(toSqlText(id)));
}

function rowOf({ id, ifClaims, ifDueAtMs, to }: JobChange): unknown[] {
  return [toSqlText(id), ifClaims, +(ifDueAtMs !== undefined), ifDueAtMs, ...(to ? stateFields(to) : [])];
}
