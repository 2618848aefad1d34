import { ENTRY_PAGE_BYTES, type RecordScanner } from '@vertep/store';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText } from '../sqlite/text.js';
import { type Cut } from '../statements/cut.js';
import { scanDeadLetters } from './dead-letters.js';
import { entryOf, learnVersions } from './entry-rows.js';
import type { Names } from './names.js';

/** How many ids one statement looks at: few if it reads the entries, and more if only where they are. */
const IDS_PER_PAGE = { entries: 500, positions: 1500 };

/** The entries that count: those of a compacted journal or an erased actor are deleted a few at a time. */
const KEPT = `entries AS e CROSS JOIN profiles AS p ON p.actor = e.actor CROSS JOIN actors AS a ON a.id = e.actor
  WHERE e.id > ?1 AND e.id <= ?2 AND e.tx <= ?3
    AND e.position >= coalesce((SELECT position FROM journal_starts WHERE actor = e.actor), 1)`;

type Row = [
  address: string,
  position: number,
  tx: number,
  time: number | string,
  version: number,
  key: number | null,
  seal: number,
  change: string | null,
  body: string,
];

/** Reads a shard's records in the order of its file, which is far quicker than journal by journal. */
export function recordScanner(sql: Sql, names: Names, cut: Cut): RecordScanner | undefined {
  // A cut in valid time ends each journal at its first later entry, which one row cannot tell.
  if (cut.validAtMs !== undefined) return undefined;
  const nextId = async (after: number): Promise<number | undefined> =>
    (await sql.all<{ id: number }>('SELECT id FROM entries WHERE id > ? ORDER BY id LIMIT 1', [after]))[0]
      ?.id;
  /** `read` takes a range of ids, and gives the page with the id at which it ended. */
  async function* pages<Item>(
    size: number,
    read: (after: number, last: number) => Promise<[Item[], number]>,
  ): AsyncIterable<Item[]> {
    const [{ newest }] = (await sql.all('SELECT coalesce(max(id), 0) AS newest FROM entries')) as [
      { newest: number },
    ];
    for (let after = 0; after < newest;) {
      const [page, end] = await read(after, after + size);
      yield page;
      after = page.length > 0 ? end : ((await nextId(end)) ?? Infinity) - 1;
    }
  }
  const parsed = async <Item>(query: string, parameters: (string | number)[]): Promise<Item[]> =>
    JSON.parse((await sql.all<{ json: string }>(query, parameters))[0]!.json) as Item[];
  return {
    deadLetters: () => scanDeadLetters(sql, cut),
    positions: () =>
      pages(IDS_PER_PAGE.positions, async (after, last) => {
        const query = `SELECT json_group_array(json_array(address, position)) AS json FROM ${KEPT}`;
        const rows = await parsed<[string, number]>(query, [after, last, cut.tx]);
        return [rows.map(([address, position]) => [fromSqlText(address), position] as const), last];
      }),
    entries: (containing) =>
      pages(IDS_PER_PAGE.entries, async (after, last) => {
        const [{ end }] = (await sql.all(
          `SELECT coalesce(min(id), ?2) AS "end" FROM (
             SELECT id, total(octet_length(body)) OVER (ORDER BY id) AS bytes FROM entries WHERE id > ?1 AND id <= ?2)
           WHERE bytes >= ${ENTRY_PAGE_BYTES}`,
          [after, last],
        )) as [{ end: number }];
        const rows = await parsed<Row>(
          `SELECT json_group_array(json_array(address, position, tx, time, e.version, message_key, seal, change, body)) AS json
           FROM ${KEPT} AND instr(body, ?4) > 0`,
          [after, end, cut.tx, containing],
        );
        const found = rows.map(([address, position, tx, time, version, key, seal, change, body]) => {
          return { address: fromSqlText(address), position, tx, time, version, key, seal, change, body };
        });
        await learnVersions(sql, names, found);
        return [found.map((row) => [row.address, entryOf(row.address, row, names)] as const), end];
      }),
  };
}
