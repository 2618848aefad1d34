import { CorruptionError, ENTRY_PAGE_BYTES, type StoredDeadLetter } from '@vertep/store';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';
import type { Cut } from '../statements/cut.js';
import { actorNumberSql, hashOf } from '../file/addresses.js';

const LETTERS_PER_PAGE = 100;
const LISTED = 'added_tx <= ?2 AND (retracted_tx IS NULL OR retracted_tx > ?2)';

/** An actor's dead letters that were not retired at the cut, oldest first. With `messageId`, only that one. */
export async function readDeadLetters(
  sql: Sql,
  actor: string,
  cut: Cut,
  messageId?: string,
): Promise<StoredDeadLetter[]> {
  const one = messageId === undefined ? [] : [toSqlText(messageId)];
  const rows = await sql.all<{ body: string }>(
    `SELECT body FROM dead_letters WHERE actor = (SELECT id FROM actors WHERE address = ?1) AND ${LISTED}
     ${one.length > 0 ? 'AND message_id = ?3' : 'ORDER BY id'}`,
    [toSqlText(actor), cut.tx, ...one],
  );
  return rows
    .map(({ body }) => parseLetter(actor, body))
    .filter(({ time }) => time <= (cut.validAtMs ?? Infinity));
}

/** Pages through the actors that had such a letter. */
export async function readLetterHolders(
  sql: Sql,
  after: string | undefined,
  limit: number,
  cut: Cut,
): Promise<string[]> {
  const rows = await sql.all<{ address: string }>(
    `SELECT (SELECT address FROM actors WHERE id = actor) AS address FROM dead_letters
     WHERE actor > ${actorNumberSql('?1', '?4')} AND ${LISTED}
     GROUP BY actor ORDER BY actor LIMIT ?3`,
    [after === undefined ? null : toSqlText(after), cut.tx, toSqlLimit(limit), hashOf(after ?? '')],
  );
  return rows.map(({ address }) => fromSqlText(address));
}

/** The same letters of all actors, in pages. */
export async function* scanDeadLetters(sql: Sql, cut: Cut): AsyncIterable<[string, StoredDeadLetter][]> {
  for (let after = 0; ;) {
    const rows = await sql.all<{ id: number; address: string; body: string }>(
      `SELECT * FROM (
         SELECT *, total(octet_length(body)) OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS bytes_before
         FROM (SELECT d.id, address, body FROM dead_letters AS d CROSS JOIN actors AS a ON a.id = actor
               WHERE d.id > ?1 AND ${LISTED} ORDER BY d.id LIMIT ${LETTERS_PER_PAGE})
       ) WHERE bytes_before < ${ENTRY_PAGE_BYTES}`,
      [after, cut.tx],
    );
    if (rows.length === 0) return;
    yield rows.map(({ address, body }) => [fromSqlText(address), parseLetter(fromSqlText(address), body)]);
    after = rows.at(-1)!.id;
  }
}

/** The letter in a row. */
export function parseLetter(actor: string, body: string): StoredDeadLetter {
  try {
    return JSON.parse(body) as StoredDeadLetter;
  } catch (cause) {
    throw new CorruptionError(`A dead letter of ${actor} is damaged. Restore the store from a backup.`, {
      cause,
    });
  }
}
