import type { ActorCounts, SearchRow } from '@vertep/store';
import type { Drivers } from '../wiring/wire.js';
import type { CountQuery } from './query.js';
import { checkQuery, type Selection, selectionOf } from './selection.js';
import { inexactNames, passing } from './variables.js';

type Ports = Pick<Drivers, 'journals' | 'life' | 'residents' | 'shell' | 'storage'>;

const PAGE = 500;

export async function count(drivers: Ports, query: CountQuery = {}): Promise<number> {
  checkQuery('count', query);
  const atMost = Math.floor(query.atMost ?? Infinity);
  const selection = await selectionOf(drivers, { ...query, orderBy: undefined });
  const { search, filter, inexact } = selection;
  if (inexact.length > 0) return countOneByOne(drivers, selection, atMost);
  const { type, status, inState, where, signal: _, ...others } = filter;
  const isTallied =
    where?.length === 0 &&
    (status === undefined || inState === undefined) &&
    Object.values(others).every((value) => value === undefined);
  if (!isTallied || atMost < Infinity) return search.count(filter, atMost);
  const tallyOf = ({ actors, states, statuses }: ActorCounts): number =>
    status
      ? statuses[status]
      : inState === undefined
        ? actors
        : (states.find(({ id }) => id === inState)?.actors ?? 0);
  const types = (await drivers.storage.counts()).filter((counts) => counts.type === (type ?? counts.type));
  return types.reduce((sum, counts) => sum + tallyOf(counts), 0);
}

async function countOneByOne(drivers: Ports, selection: Selection, atMost: number): Promise<number> {
  const select = inexactNames(selection.inexact);
  let total = 0;
  for (let rows: SearchRow[] | undefined; total < atMost && (!rows || rows.length === PAGE);) {
    rows = await selection.search.find(selection.filter, { after: rows?.at(-1), select, limit: PAGE });
    total += (await passing(drivers, selection, rows)).length;
  }
  return Math.min(total, atMost);
}
