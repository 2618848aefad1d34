import {
  type ActorSearch,
  comparePlaces,
  type IndexedFilter,
  IndexedSearch,
  type SearchPage,
  type SearchRow,
  type Stretch,
} from '@vertep/store';
import { type Database, toBigint } from '../connection/database.js';
import { fromText, keyOf } from '../connection/text.js';
import { stateColumns, stateOf, type StateRow } from '../graph/current-state.js';
import { SearchSql } from './search-sql.js';
import type { VariableIndexes } from './variable-indexes.js';

/** Steps from one type to the next along their index. */
const TYPES = `
  WITH RECURSIVE types AS (
    (SELECT hashtextextended(type, 0) AS hash, type FROM actors ORDER BY 1 LIMIT 1)
    UNION ALL
    SELECT next.* FROM types CROSS JOIN LATERAL (
      SELECT hashtextextended(type, 0), type FROM actors WHERE hashtextextended(type, 0) > types.hash ORDER BY 1 LIMIT 1
    ) next
  )
  SELECT type FROM types WHERE type IS NOT NULL`;

/** Searches a store. An actor's rank is its key in the table of actors. */
export function postgresSearch(database: Database, indexes: VariableIndexes): ActorSearch {
  const countRows = async (query: string, parameters?: unknown[], isScan = false): Promise<number> => {
    const [row] = await database[isScan ? 'rows' : 'rowsByIndex']<{ count: number }>(
      `SELECT count(*) FROM (${query}) q`,
      parameters,
    );
    return row!.count;
  };
  return new IndexedSearch({
    partitions: [
      {
        spans: ['type', 'status', 'state', 'age'],
        indexIds: (type, names, signal) => indexes.require(type, names, signal),
        select: (stretch, filter, page) => select(database, stretch, filter, page),
        size(stretch, filter) {
          const sql = new SearchSql(filter);
          return countRows(sql.entries(stretch), sql.parameters);
        },
        count(stretch, filter, atMost) {
          const sql = new SearchSql(filter);
          const query = `SELECT FROM (${sql.entries(stretch)}) e WHERE ${sql.matches(stretch)}`;
          return countRows(
            `${query} LIMIT ${sql.bind(toBigint(atMost))}`,
            sql.parameters,
            sql.isScan(stretch),
          );
        },
      },
    ],
    rankOf: keyOf,
    types: async () =>
      (await database.rowsByIndex<{ type: string }>(TYPES)).map(({ type }) => fromText(type)),
    // A copy from another store has such entries too.
    hasFormat1: async () =>
      (await countRows(
        'SELECT FROM store WHERE had_format_1 OR EXISTS (SELECT FROM entries WHERE position = 1 AND change IS NULL)',
      )) > 0,
  });
}

async function select(
  database: Database,
  stretch: Stretch,
  filter: IndexedFilter,
  { orderBy, descending, after, limit, select: names = [] }: SearchPage,
): Promise<SearchRow[]> {
  const sql = new SearchSql(filter);
  const hasKey = typeof stretch.span === 'object' && stretch.span.name === orderBy;
  const key = orderBy === undefined ? 'NULL' : hasKey ? 'e.sort_key' : sql.sortKey(orderBy);
  const [direction, beyond] = descending ? [' DESC', '<'] : ['', '>'];
  const order = `${orderBy === undefined ? '' : `sort_key${direction}, `}rank${direction}`;
  let isAfter = 'true';
  if (after && !stretch.after) {
    isAfter =
      orderBy === undefined
        ? `e.actor > ${sql.bind(after.rank)}`
        : `(${key}, e.actor) ${beyond} (${sql.bind(after.sortKey)}, ${sql.bind(after.rank)})`;
  }
  const variables = names.length > 0 && `variable = ANY (${sql.bind(names.map(keyOf))}::uuid[])`;
  const rows = await database[sql.isScan(stretch) ? 'rows' : 'rowsByIndex']<
    StateRow & { rank: string; sort_key: string | null; time: number }
  >(
    `SELECT replace(rank::text, '-', '') AS rank, sort_key, ${stateColumns(variables)},
       (SELECT time FROM entries WHERE actor = a.actor AND position = a.head) AS time
     FROM (SELECT e.actor AS rank, ${key} AS sort_key FROM (${sql.entries(stretch)}) e
           WHERE ${isAfter} AND ${sql.matches(stretch)} ORDER BY ${order} LIMIT ${sql.bind(toBigint(limit))}) found
     JOIN actors a ON a.actor = rank`,
    sql.parameters,
  );
  const found = rows.map((row) => {
    const { summary, variables: values } = stateOf(row);
    const place = { rank: row.rank, sortKey: row.sort_key ?? undefined };
    return Object.assign(summary, place, { lastEntryAtMs: row.time, variables: new Map(values) });
  });
  return found.sort((a, b) => comparePlaces(a, b, descending));
}
