import { statesOf } from '@vertep/core';
import type { ChartVersion } from '../../actor/state/chart-version.js';
import { wholeLimit } from '../../common/checks.js';
import type { Drivers } from '../wiring/wire.js';
import { cursorOf, placeAfter, rememberPage } from './cursors.js';
import type { FindQuery, FoundActor } from './query.js';
import { checkQuery, selectionOf } from './selection.js';
import { inexactNames, type Match, passing, withVariables } from './variables.js';

type Ports = Pick<Drivers, 'journals' | 'life' | 'registry' | 'residents' | 'shell' | 'storage'>;

/** The most rows that one call of the store gives. */
const LONGEST_PAGE = 2000;
/** The fewest, if some may then fail a test. */
const SHORTEST_INEXACT_PAGE = 100;

export async function find(drivers: Ports, query: FindQuery = {}): Promise<FoundActor[]> {
  checkQuery('find', query);
  const { orderBy, descending, select = [] } = query;
  const wanted = wholeLimit(query.limit ?? 100);
  const selection = await selectionOf(drivers, query);
  const { search, filter, inexact } = selection;
  const page = { orderBy, descending, select: [...select, ...inexactNames(inexact)] };
  // By address, since an actor whose value changes between two calls can be met twice.
  const matches = new Map<string, Match>();
  for (let after = await placeAfter(drivers, query, selection); matches.size < wanted;) {
    const missing = wanted - matches.size;
    const limit = Math.min(Math.max(missing, inexact.length > 0 ? SHORTEST_INEXACT_PAGE : 0), LONGEST_PAGE);
    const rows = await search.find(filter, { ...page, after, limit });
    const passed = await passing(drivers, selection, rows);
    const taken = passed.filter(({ address }) => !matches.has(address)).slice(0, missing);
    for (const match of await withVariables(drivers, taken, select, filter))
      matches.set(match.row.address, match);
    if (rows.length < limit && taken.length < missing) break;
    after = taken.length === missing ? taken.at(-1) : rows.at(-1);
  }
  rememberPage(
    drivers,
    query,
    Array.from(matches.values(), ({ row }) => row),
  );
  await drivers.registry.require([...new Set(Array.from(matches.values(), ({ row }) => row.version))]);
  return Array.from(matches.values(), (match) => foundActor(drivers, query, match));
}

function foundActor({ registry }: Ports, query: FindQuery, { row, data }: Match): FoundActor {
  const { address, type, key, version, status, position, lastEntryAtMs } = row;
  const places = placesOf(registry.version(version));
  const states = row.states.map(({ id }) => id).sort((a, b) => places.get(a)!.order - places.get(b)!.order);
  const entered = row.states.filter(({ id }) => id === (query.inState ?? id));
  return {
    address,
    type,
    key,
    version,
    status,
    position,
    configuration: states.filter((id) => places.get(id)!.atomic),
    states,
    enteredAtMs: entered.reduce((latest, state) => Math.max(latest, state.enteredAtMs), -Infinity),
    lastEntryAtMs,
    cursor: cursorOf(query, row),
    ...(query.select && { data }),
  };
}

const placesByVersion = new WeakMap<ChartVersion, Map<string, { order: number; atomic: boolean }>>();

function placesOf(version: ChartVersion): Map<string, { order: number; atomic: boolean }> {
  let places = placesByVersion.get(version);
  if (!places) {
    const states = Array.from(statesOf(version.machine.chart));
    places = new Map(
      states.map((state, order) => [
        state.id,
        { order, atomic: state.states.every(({ kind }) => kind === 'history') },
      ]),
    );
    placesByVersion.set(version, places);
  }
  return places;
}
