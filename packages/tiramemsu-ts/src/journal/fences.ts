import type { FencingToken } from '@vertep/store';
import type { Sql } from '../sqlite/connection.js';
import { toSqlText } from '../sqlite/text.js';

/**
 * The SQL that raises epochs, given an expression for a JSON array of `[scope, epoch]`. It replaces rows, because the
 * file takes an update of `fences` for the work of an older release.
 */
export function raiseFencesSql(rows: string): string {
  return `INSERT OR REPLACE INTO fences SELECT r.value ->> 0, r.value ->> 1 FROM jsonb_each(${rows}) AS r
    WHERE NOT EXISTS (SELECT 1 FROM fences WHERE scope = r.value ->> 0 AND epoch >= r.value ->> 1) ORDER BY 2`;
}

/** Raises scopes' epochs in one shard. Once it has committed, no write with an earlier epoch can. */
export async function raiseFences(sql: Sql, tokens: readonly FencingToken[]): Promise<void> {
  await sql.all(raiseFencesSql('?'), [
    JSON.stringify(tokens.map(({ scope, epoch }) => [toSqlText(scope), epoch])),
  ]);
}
