import { decodeEntry, ENTRY_PAGE_BYTES, type RecordScanner, type StoredDeadLetter } from '@vertep/store';
import type { Database } from '../connection/database.js';
import { BEFORE_ALL_KEYS, fromText, toText } from '../connection/text.js';

const PAGE_ENTRIES = 1000;
const PAGE_LETTERS = 100;

type Row = [address: string, position: number, time: number, version: string, body: string];

/** Reads the records of many actors with each statement. */
export function recordScanner(database: Database): RecordScanner {
  /** @param containing What the bodies must contain. Without it, none is read. */
  async function* pages(containing?: string): AsyncIterable<Row[]> {
    const [size, cells, test] =
      containing === undefined
        ? ['0', '', '$3::text IS NULL']
        : ['octet_length(body)', ', time, e.version, body', 'strpos(body, $3) > 0'];
    for (let after: [string, number] | null = [BEFORE_ALL_KEYS, 0]; after;) {
      const found: { last: [string, number] | null; rows: Row[] | null }[] = await database.rowsByIndex(
        `WITH page AS MATERIALIZED (
           SELECT * FROM (
             SELECT *, sum(${size}) OVER (ORDER BY actor, position ROWS UNBOUNDED PRECEDING) - ${size} AS bytes_before
             FROM entries WHERE (actor, position) > ($1, $2) ORDER BY actor, position LIMIT ${PAGE_ENTRIES}
           ) measured WHERE bytes_before < ${ENTRY_PAGE_BYTES})
         SELECT (SELECT json_build_array(actor, position) FROM page OFFSET (SELECT greatest(count(*) - 1, 0) FROM page)) AS last,
           (SELECT json_agg(json_build_array(address, position${cells})) FROM page e
            JOIN actors a ON a.actor = e.actor AND position BETWEEN a.first_position AND a.head WHERE ${test}) AS rows`,
        [...after, containing === undefined ? null : toText(containing)],
      );
      yield found[0]!.rows ?? [];
      after = found[0]!.last;
    }
  }
  return {
    async *deadLetters() {
      for (let after = [BEFORE_ALL_KEYS, BEFORE_ALL_KEYS]; ;) {
        const rows = await database.rowsByIndex<Record<'actor' | 'message' | 'address' | 'body', string>>(
          `SELECT actor, message, (SELECT address FROM actors WHERE actor = d.actor), body FROM (
             SELECT *, sum(octet_length(body)) OVER (ORDER BY actor, message ROWS UNBOUNDED PRECEDING) AS bytes
             FROM dead_letters WHERE (actor, message) > ($1, $2) AND NOT retired
             ORDER BY actor, message LIMIT ${PAGE_LETTERS}
           ) d WHERE bytes - octet_length(body) < ${ENTRY_PAGE_BYTES} ORDER BY actor, message`,
          after,
        );
        if (rows.length === 0) return;
        yield rows.map(
          ({ address, body }) => [fromText(address), JSON.parse(fromText(body)) as StoredDeadLetter] as const,
        );
        after = [rows.at(-1)!.actor, rows.at(-1)!.message];
      }
    },
    async *positions() {
      for await (const rows of pages())
        yield rows.map(([address, position]) => [fromText(address), position] as const);
    },
    async *entries(containing) {
      for await (const rows of pages(containing)) {
        yield rows.map(([address, position, time, version, body]) => {
          const actor = fromText(address);
          return [
            actor,
            decodeEntry(actor, { position, time, version: fromText(version) }, fromText(body)),
          ] as const;
        });
      }
    },
  };
}
