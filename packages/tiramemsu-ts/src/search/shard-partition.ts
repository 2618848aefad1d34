import type { IndexedFilter, SearchPage, SearchPartition, SearchRow, Span, Stretch } from '@vertep/store';
import type { StoreFile } from '../file/store-file.js';
import { toSqlLimit, toSqlText } from '../sqlite/text.js';
import { currentStateSql, stateOf, type StateRow } from '../state/current-state.js';
import { SearchSql } from './search-sql.js';
import { requireIndexes } from './variable-indexes.js';

const SHARD_DIGITS = 4;
const NUMBER_DIGITS = 12;

interface Row extends StateRow {
  number: number;
  sort_key: string | null;
  time: number | string;
}

/** The rank of an actor, from its shard's index and its number there. */
export function rankOf(shard: number, number: number): string {
  return String(shard).padStart(SHARD_DIGITS, '0') + String(number).padStart(NUMBER_DIGITS, '0');
}

/** The shard's index and the actor's number in a rank. */
export function partsOfRank(rank: string): [shard: number, number: number] {
  return [Number(rank.slice(0, SHARD_DIGITS)), Number(rank.slice(SHARD_DIGITS))];
}

/** The indexes of one shard. Actors rank by shard, and within one in the order in which it first met them. */
export class ShardPartition implements SearchPartition {
  readonly spans: readonly Span[] = ['type', 'version', 'status', 'state', 'age'];
  readonly #file: StoreFile;
  readonly #index: number;

  constructor(file: StoreFile, index: number) {
    this.#file = file;
    this.#index = index;
  }

  indexIds(
    type: string,
    names: readonly string[],
    signal?: AbortSignal,
  ): Promise<Map<string, number> | undefined> {
    return requireIndexes(this.#file, type, names, signal);
  }

  size(stretch: Stretch, filter: IndexedFilter): Promise<number> {
    const sql = this.#sqlFor(filter);
    return this.#countRows(sql.entries(stretch), sql);
  }

  count(stretch: Stretch, filter: IndexedFilter, atMost: number): Promise<number> {
    const sql = this.#sqlFor(filter);
    return this.#countRows(
      `SELECT 1 FROM (${sql.entries(stretch)}) AS e WHERE ${sql.matches(stretch)} LIMIT ${sql.bind(toSqlLimit(atMost))}`,
      sql,
    );
  }

  async select(stretch: Stretch, filter: IndexedFilter, page: SearchPage): Promise<SearchRow[]> {
    const { orderBy, descending, after, limit, select = [] } = page;
    const sql = this.#sqlFor(filter);
    const hasKey = typeof stretch.span === 'object' && stretch.span.name === orderBy;
    const key = orderBy === undefined ? 'NULL' : hasKey ? 'e.sort_key' : sql.sortKey(orderBy);
    const [direction, beyond] = descending ? [' DESC', '<'] : ['', '>'];
    const order = `${orderBy === undefined ? '' : `sort_key${direction}, `}number${direction}`;
    let isAfter = 'true';
    if (after && !stretch.after) {
      isAfter =
        orderBy === undefined
          ? `e.actor > ${sql.number(after)}`
          : `(${key}, e.actor) ${beyond} (${sql.bind(after.sortKey!)}, ${sql.number(after)})`;
    }
    const names =
      select.length > 0 &&
      `name IN (SELECT value FROM json_each(${sql.bind(JSON.stringify(select.map(toSqlText)))}))`;
    const rows = await this.#file.scanner.all<Row>(
      `SELECT number, sort_key, address, h.position, time, ${currentStateSql('number', names)} AS state
       FROM (SELECT e.actor AS number, ${key} AS sort_key FROM (${sql.entries(stretch)}) AS e
             WHERE ${isAfter} AND ${sql.matches(stretch)} ORDER BY ${order} LIMIT ${sql.bind(toSqlLimit(limit))})
       CROSS JOIN actors AS a ON a.id = number CROSS JOIN heads AS h ON h.actor = number
       CROSS JOIN entries AS n ON n.id = h.entry ORDER BY ${order}`,
      sql.parameters,
    );
    return rows.map((row) =>
      Object.assign(stateOf(row), {
        rank: rankOf(this.#index, row.number),
        sortKey: row.sort_key ?? undefined,
        lastEntryAtMs: Number(row.time),
      }),
    );
  }

  #sqlFor(filter: IndexedFilter): SearchSql {
    return new SearchSql(filter, (rank) => {
      const [shard, number] = partsOfRank(rank);
      return shard === this.#index ? number : shard < this.#index ? 0 : Number.MAX_SAFE_INTEGER;
    });
  }

  async #countRows(query: string, { parameters }: SearchSql): Promise<number> {
    const [row] = await this.#file.scanner.all<{ rows: number }>(
      `SELECT count(*) AS rows FROM (${query})`,
      parameters,
    );
    return row!.rows;
  }
}
