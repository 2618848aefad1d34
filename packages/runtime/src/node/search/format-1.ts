// Format 1 stored no BigInt and no string of over 256 characters, and an actor stores them only at its next turn.
// Until then a search must learn them by replay, or it would pass those actors over.
import {
  type ActorSearch,
  type Scalar,
  scanningSearch,
  type SearchFilter,
  type SearchRow,
  storedText,
} from '@vertep/store';
import type { Life } from '../../drivers/life.js';
import type { Drivers } from '../wiring/wire.js';
import { withVariables } from './variables.js';

type Ports = Pick<Drivers, 'journals' | 'life' | 'residents' | 'storage'>;

const PAGE = 200;
const MAX_REMEMBERED = 256;

/** By address: the value that the store lacks, and the entry after which that holds. An address can be erased and used again. */
type Unstored = Map<string, { position: number; lastEntryAtMs: number; value: Scalar }>;

/** For each node, by type and variable. No actor can come to lack a value, so what was read once stays enough. */
const remembered = new WeakMap<Life, Map<string, Unstored>>();

/** The store's search or, if it lacks values of these variables, a scan that adds them. */
export async function searchSeeing(
  drivers: Ports,
  filter: SearchFilter,
  names: readonly string[],
): Promise<ActorSearch> {
  const lacking: [name: string, values: Unstored][] = [];
  for (const name of new Set(names)) {
    const values = await unstoredValues(drivers, filter, name);
    if (values.size > 0) lacking.push([name, values]);
  }
  if (lacking.length === 0) return drivers.storage.search;
  const complete = (row: SearchRow): SearchRow => {
    const variables = new Map(row.variables);
    for (const [name, values] of lacking) {
      const known = values.get(row.address);
      if (known?.position === row.position && known.lastEntryAtMs === row.lastEntryAtMs)
        variables.set(name, known.value);
    }
    return { ...row, variables };
  };
  return scanningSearch(drivers.storage.search, {
    narrow: (given) => ({ ...given, where: undefined }),
    revise: (rows) => rows.map(complete),
  });
}

async function unstoredValues(
  drivers: Ports,
  { type, signal }: SearchFilter,
  name: string,
): Promise<Unstored> {
  const known = remembered.get(drivers.life) ?? new Map<string, Unstored>();
  remembered.set(drivers.life, known);
  const key = JSON.stringify([type, name]);
  if (known.has(key)) return known.get(key)!;
  const values: Unstored = new Map();
  const filter = { type, signal, fromFormat1: true, where: [{ name, keys: [], orAbsent: true }] };
  for (let rows: SearchRow[] | undefined; !rows || rows.length === PAGE;) {
    rows = await drivers.storage.search.find(filter, { after: rows?.at(-1), limit: PAGE });
    for (const { row, data } of await withVariables(drivers, rows, [name], filter)) {
      const { address, position, lastEntryAtMs } = row;
      const value = typeof data[name] === 'string' ? storedText(data[name]) : data[name];
      if (typeof value === 'bigint' || typeof value === 'string')
        values.set(address, { position, lastEntryAtMs, value });
    }
  }
  if (known.size < MAX_REMEMBERED) known.set(key, values);
  return values;
}
