import type { JournalExtent } from '@vertep/store';
import { generationSql, hashOf } from '../file/addresses.js';
import type { Sql } from '../sqlite/connection.js';
import { toSqlText } from '../sqlite/text.js';

const EXTENT = `
  SELECT coalesce(s.position, 1) AS first, coalesce(h.position, 0) AS head, ${generationSql('?2')} AS generation
  FROM (SELECT 1) LEFT JOIN actors AS a ON a.address = ?1
  LEFT JOIN heads AS h ON h.actor = a.id LEFT JOIN journal_starts AS s ON s.actor = a.id`;

/** `DeletionStore.extent`. */
export async function readExtent(sql: Sql, actor: string): Promise<JournalExtent> {
  const [row] = await sql.all<{ first: number; head: number; generation: number | null }>(EXTENT, [
    toSqlText(actor),
    hashOf(actor),
  ]);
  const { first, head, generation } = row!;
  return { first, head, generation: generation ?? 0, erased: generation === null };
}
