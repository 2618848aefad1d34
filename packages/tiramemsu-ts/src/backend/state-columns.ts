import type { StateCell, StateColumn, StateNarrowing } from '@vertep/store';
import type { Names } from '../journal/names.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlText } from '../sqlite/text.js';
import { decodeScalar } from '../state/change-codec.js';
import { SearchSql } from '../search/search-sql.js';

const PAGE_ACTORS = 1000;

type Row = [address: string, value: string | number, version?: number];

/** `ColumnReader`, for one shard. A page comes as one text, since the driver is slow to make rows. */
export async function* readColumn(
  scanner: Sql,
  names: Pick<Names, 'nameOf' | 'refresh'>,
  column: StateColumn,
  narrowing: StateNarrowing,
): AsyncIterable<StateCell[]> {
  const { inState, version, type } = narrowing;
  const span =
    inState !== undefined ? 'state' : version !== undefined ? 'version' : type !== undefined ? 'type' : 'all';
  for (let after = 0; ;) {
    const sql = new SearchSql({ ...narrowing, indexIds: new Map() }, Number);
    const entries = sql.entries({ span, after: { rank: String(after) }, budget: PAGE_ACTORS });
    const [page] = await scanner.all<{ actors: number; last: number; json: string }>(
      `WITH e AS MATERIALIZED (${entries})
       SELECT count(*) AS actors, max(actor) AS last, (${cellsSql(column, inState, sql)}) AS json FROM e`,
      sql.parameters,
    );
    const rows = JSON.parse(page!.json) as Row[];
    const numbers = rows.flatMap(([, value, number]) => number ?? (typeof value === 'number' ? value : []));
    if (numbers.some((number) => names.nameOf(number) === undefined)) await names.refresh(scanner);
    yield rows.map(([address, value, number]): StateCell => {
      if (typeof value === 'number') return [fromSqlText(address), names.nameOf(value)!];
      if (number !== undefined) return [fromSqlText(address), fromSqlText(value), names.nameOf(number)!];
      return [fromSqlText(address), typeof column === 'object' ? decodeScalar(value) : fromSqlText(value)];
    });
    if (page!.actors < PAGE_ACTORS) return;
    after = page!.last;
  }
}

function cellsSql(column: StateColumn, inState: string | undefined, sql: SearchSql): string {
  const select = (cells: string, joins: string): string =>
    `SELECT json_group_array(json_array(address, ${cells})) FROM e ${joins} CROSS JOIN actors AS a ON a.id = e.actor`;
  if (typeof column === 'object')
    return select(
      'value',
      `CROSS JOIN variables AS v ON v.actor = e.actor AND name = ${sql.bind(toSqlText(column.variable))}`,
    );
  const profiles = 'CROSS JOIN profiles AS p ON p.actor = e.actor';
  if (column !== 'state') return select(`p.${column}`, profiles);
  const only = inState === undefined ? '' : `AND state = ${sql.bind(toSqlText(inState))}`;
  return select('state, version', `${profiles} CROSS JOIN active_states AS s ON s.actor = e.actor ${only}`);
}
