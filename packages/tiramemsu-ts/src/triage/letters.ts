import { ENTRY_PAGE_BYTES, type LetterPage, type LetterQuery } from '@vertep/store';
import { LETTER_REASON } from '../format/triage-tables.js';
import { parseLetter } from '../journal/dead-letters.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';

const BY_REASON = 'dead_letters INDEXED BY listed_letters_by_reason WHERE retracted_tx IS NULL';

/** A letter that is past the end of its shard's page comes without its content. */
interface Candidate {
  id: number;
  found: LetterPage['letters'][number] | undefined;
}

/** Merges the shards' newest letters by time. A cursor has, for each shard, the id that its letters are below. */
export async function readNewestLetters(shards: readonly Sql[], query: LetterQuery): Promise<LetterPage> {
  const given = query.after?.split('.').map(Number) ?? [];
  const below = shards.map((_, shard) => given[shard] ?? Number.MAX_SAFE_INTEGER);
  const lists = await Promise.all(shards.map((sql, shard) => readCandidates(sql, query, below[shard]!)));
  const letters: LetterPage['letters'] = [];
  for (;;) {
    const fronts = lists.flatMap(([front], shard) => (front ? { shard, ...front } : []));
    if (fronts.length === 0) return { letters, next: undefined };
    if (letters.length >= query.limit || fronts.some(({ found }) => !found))
      return { letters, next: below.join('.') };
    const newest = fronts.reduce((a, b) => (b.found!.letter.time > a.found!.letter.time ? b : a));
    letters.push(newest.found!);
    below[newest.shard] = newest.id;
    lists[newest.shard]!.shift();
  }
}

async function readCandidates(
  sql: Sql,
  { actor, reason, limit }: LetterQuery,
  belowId: number,
): Promise<Candidate[]> {
  const source =
    actor !== undefined
      ? `dead_letters INDEXED BY listed_letters_by_actor WHERE retracted_tx IS NULL
         AND actor = (SELECT id FROM actors WHERE address = ?1) AND (?2 IS NULL OR ${LETTER_REASON} = ?2)`
      : reason !== undefined
        ? `${BY_REASON} AND ${LETTER_REASON} = ?2`
        : 'dead_letters INDEXED BY listed_letters WHERE retracted_tx IS NULL';
  const rows = await sql.all<{ id: number; address: string; body: string | null }>(
    `SELECT page.id, address, iif(before < ${ENTRY_PAGE_BYTES}, (SELECT body FROM dead_letters WHERE id = page.id), NULL) AS body
     FROM (
       SELECT id, actor, sum(size) OVER (ORDER BY id DESC) - size AS before
       FROM (SELECT id, actor, octet_length(body) AS size FROM ${source} AND id < ?3 ORDER BY id DESC LIMIT ?4)
     ) AS page CROSS JOIN actors ON actors.id = page.actor ORDER BY page.id DESC`,
    [actor === undefined ? null : toSqlText(actor), reason ?? null, belowId, toSqlLimit(limit + 1)],
  );
  return rows.map(({ id, address, body }) => {
    const owner = fromSqlText(address);
    return { id, found: body === null ? undefined : { actor: owner, letter: parseLetter(owner, body) } };
  });
}

/** Counts the letters of several shards. It steps through the index from one reason to the next. */
export async function countLetters(
  shards: readonly Sql[],
  most: number,
): Promise<{ reason: string; letters: number }[]> {
  const counts = new Map<string, number>();
  for (const sql of shards) {
    const rows = await sql.all<{ reason: string; letters: number }>(
      `WITH RECURSIVE reasons (reason) AS (
         SELECT ''
         UNION ALL
         SELECT (SELECT ${LETTER_REASON} FROM ${BY_REASON} AND ${LETTER_REASON} > reason ORDER BY 1 LIMIT 1)
         FROM reasons WHERE reason IS NOT NULL
       )
       SELECT reason, (SELECT count(*) FROM (SELECT 1 FROM ${BY_REASON} AND ${LETTER_REASON} = reason LIMIT ?1)) AS letters
       FROM reasons WHERE reason > ''`,
      [toSqlLimit(most)],
    );
    for (const { reason, letters } of rows)
      counts.set(reason, Math.min(most, (counts.get(reason) ?? 0) + letters));
  }
  return Array.from(counts, ([reason, letters]) => ({ reason, letters }));
}
