import type { FencingToken } from '@vertep/store';
import type { Sql } from '../sqlite/connection.js';
import { toSqlText } from '../sqlite/text.js';

/** Raises scopes' epochs in one shard. Once it has committed, no write with an earlier epoch can. */
export async function raiseFences(sql: Sql, tokens: readonly FencingToken[]): Promise<void> {
  await sql.all(
    `INSERT INTO fences SELECT value ->> 0, value ->> 1 FROM jsonb_each(?) WHERE true
     ON CONFLICT DO UPDATE SET epoch = excluded.epoch WHERE excluded.epoch > epoch`,
    [JSON.stringify(tokens.map(({ scope, epoch }) => [toSqlText(scope), epoch]))],
  );
}
