import { VertepError } from '@vertep/core';
import { CompactedError, isCutText, type SearchFilter, type SearchRow } from '@vertep/store';
import { viewOf } from '../reads/view.js';
import type { Drivers } from '../wiring/wire.js';
import type { VariableTest } from './where.js';

type Ports = Pick<Drivers, 'journals' | 'residents' | 'storage'>;

/** How many actors are replayed at once. */
const REPLAYS_AT_ONCE = 16;

/** An actor that a search found, with the true values of some of its variables. */
export interface Match {
  row: SearchRow;
  data: Record<string, unknown>;
}

/** Reads variables of each row's actor, at the row's position. An actor that has been erased since is left out. */
export async function withVariables(
  drivers: Ports,
  rows: readonly SearchRow[],
  names: readonly string[],
  filter: SearchFilter,
): Promise<Match[]> {
  const matches: Match[] = [];
  for (let from = 0; from < rows.length; from += REPLAYS_AT_ONCE) {
    filter.signal?.throwIfAborted();
    const some = await Promise.all(
      rows.slice(from, from + REPLAYS_AT_ONCE).map((row) => read(drivers, row, names, filter)),
    );
    matches.push(...some.filter((match) => match !== undefined));
  }
  return matches;
}

/** Those of the store's rows that pass the tests that it could not finish. */
export async function passing(
  drivers: Ports,
  { inexact, filter }: { inexact: readonly VariableTest[]; filter: SearchFilter },
  rows: SearchRow[],
): Promise<SearchRow[]> {
  if (inexact.length === 0) return rows;
  const matches = await withVariables(drivers, rows, inexactNames(inexact), filter);
  const passes = (data: Match['data']): boolean =>
    inexact.every(({ condition: { name }, exactly }) =>
      exactly!(Object.hasOwn(data, name) ? data[name] : undefined),
    );
  return matches.filter(({ data }) => passes(data)).map(({ row }) => row);
}

/** The variables that `passing` reads. */
export function inexactNames(inexact: readonly VariableTest[]): string[] {
  return inexact.map(({ condition }) => condition.name);
}

/** The store holds no objects, and only the start of a very long string. Those take a replay. */
async function read(
  drivers: Ports,
  row: SearchRow,
  names: readonly string[],
  filter: SearchFilter,
): Promise<Match | undefined> {
  const { address, position, variables } = row;
  if (names.every((name) => variables.has(name) && !isCutText(variables.get(name))))
    return { row, data: Object.fromEntries(names.map((name) => [name, copyOf(variables.get(name))])) };
  const live = drivers.residents.find(address)?.activation.committedState;
  if (live?.position === position) return { row, data: viewOf(live, undefined, names).data };
  try {
    return { row, data: viewOf(await drivers.journals.stateAfter(address, position), undefined, names).data };
  } catch (error) {
    if (error instanceof CompactedError && filter.asOfMs === undefined) {
      // The actor has moved on, and retention has followed it. It keeps its place, if it is still selected.
      const [newer] = await drivers.storage.search.find({ ...filter, address }, { select: names, limit: 1 });
      if (!newer) return undefined;
      if (newer.position > position) return read(drivers, { ...newer, sortKey: row.sortKey }, names, filter);
    }
    if (error instanceof VertepError && (await drivers.storage.head(address)) < position) return undefined;
    throw error;
  }
}

function copyOf(value: unknown): unknown {
  return value instanceof Date ? new Date(value) : value;
}
