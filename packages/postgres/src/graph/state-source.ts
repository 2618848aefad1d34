import { decodeValue } from '@vertep/core';
import type { QuadSource } from '@vertep/sparql';
import {
  columnQuads,
  narrowingOf,
  type Scalar,
  type StateCell,
  type StateColumn,
  type StateNarrowing,
  stateQuads,
} from '@vertep/store';
import type { Database } from '../connection/database.js';
import { BEFORE_ALL_KEYS, fromText, keyOf, toText } from '../connection/text.js';
import { currentStates } from './current-state.js';

const PAGE_STATES = 100;
const PAGE_CELLS = 1000;

/** The current-state statements, fetched by whichever index the pattern allows. */
export function stateSource(database: Database): QuadSource {
  return {
    async *match(pattern) {
      const quads = columnQuads(pattern, (column, narrowing) => readColumn(database, column, narrowing));
      if (quads) return yield* quads;
      const query = { ...narrowingOf(pattern), address: pattern.graph?.value, limit: PAGE_STATES };
      for (let after: string | undefined, more = true; more;) {
        const page = await currentStates(database, { ...query, after }, { variables: true });
        yield page.flatMap((state) => stateQuads(state.summary, state.variables));
        after = page.at(-1)?.summary.address;
        more = page.length === PAGE_STATES;
      }
    },
  };
}

async function* readColumn(
  database: Database,
  column: StateColumn,
  { type, inState }: StateNarrowing,
): AsyncIterable<StateCell[]> {
  for (let after: string | undefined = BEFORE_ALL_KEYS; after !== undefined;) {
    const parameters: unknown[] = [];
    const bind = (value: unknown): string => `$${parameters.push(value)}`;
    const state = inState === undefined ? 'true' : `state = ${bind(keyOf(inState))}`;
    const ofType =
      type === undefined
        ? 'head > 0'
        : `hashtextextended(type, 0) = hashtextextended(${bind(toText(type))}, 0)`;
    const rows: { last: string | null; cells: [string, string, string?][] | null }[] =
      await database.rowsByIndex(
        `WITH page AS MATERIALIZED (
         ${inState === undefined ? `SELECT * FROM actors WHERE ${ofType}` : `SELECT a.* FROM states JOIN actors a USING (actor) WHERE ${state}`}
         AND actor > ${bind(after)} ORDER BY actor LIMIT ${PAGE_CELLS})
       SELECT (SELECT actor FROM page OFFSET ${PAGE_CELLS - 1}) AS last, (${cellsSql(column, state, bind)}) AS cells`,
        parameters,
      );
    yield (rows[0]!.cells ?? []).map(([address, value, version]): StateCell => {
      const text = fromText(value);
      if (version !== undefined) return [fromText(address), text, fromText(version)];
      return [fromText(address), typeof column === 'object' ? (decodeValue(text) as Scalar) : text];
    });
    after = rows[0]!.last ?? undefined;
  }
}

function cellsSql(column: StateColumn, state: string, bind: (value: unknown) => string): string {
  const select = (cells: string): string => `SELECT json_agg(json_build_array(address, ${cells})) FROM page`;
  const join = (table: string, condition: string): string =>
    `CROSS JOIN LATERAL (SELECT * FROM ${table} WHERE actor = page.actor AND ${condition} OFFSET 0) joined`;
  if (typeof column === 'object')
    return `${select('value')} ${join('variables', `variable = ${bind(keyOf(column.variable))}`)}`;
  if (column === 'state') return `${select(`id, coalesce(version, '')`)} ${join('states', state)}`;
  return select(`coalesce(${column}, '${column === 'status' ? 'running' : ''}')`);
}
