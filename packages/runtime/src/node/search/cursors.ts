import { invalidArgument } from '@vertep/core';
import { type Place, type SearchRow, sortKeyOf } from '@vertep/store';
import { Hash } from '../../actor/state/hash.js';
import type { Drivers } from '../wiring/wire.js';
import type { FindQuery } from './query.js';
import type { Selection } from './selection.js';

const CURSOR = /^c[\w-]+$/;
const MAX_PAGE_ENDS = 1000;

/** For each node, where its latest pages ended, by order and address. The oldest comes first. */
const pageEnds = new WeakMap<Drivers, Map<string, Place>>();

const orderOf = ({ orderBy, descending }: FindQuery): string => `${descending ? '-' : '+'}${orderBy ?? ''}`;
const sealOf = (query: FindQuery, rank: unknown, sortKey: unknown): string =>
  Hash.begin()
    .text(JSON.stringify([orderOf(query), rank, sortKey]))
    .finish()
    .slice(0, 6);

/** A place as text that is safe in a URL and in a shell. */
export function cursorOf(query: FindQuery, { rank, sortKey }: Place): string {
  const bytes = new TextEncoder().encode(JSON.stringify([sealOf(query, rank, sortKey), rank, sortKey]));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `c${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** Lets the next page go on from where an actor was listed, even if it is named by its address and has moved since. */
export function rememberPageEnd(
  drivers: Drivers,
  query: FindQuery,
  { address, rank, sortKey }: SearchRow,
): void {
  const ends = pageEnds.get(drivers) ?? new Map<string, Place>();
  const key = `${orderOf(query)} ${address}`;
  pageEnds.set(drivers, ends);
  ends.delete(key);
  ends.set(key, { rank, sortKey });
  if (ends.size > MAX_PAGE_ENDS) ends.delete(ends.keys().next().value!);
}

/** The place that a query's `after` stands for. */
export async function placeAfter(
  drivers: Drivers,
  query: FindQuery,
  { search, filter }: Selection,
): Promise<Place | undefined> {
  const { after: address, orderBy } = query;
  if (address === undefined) return undefined;
  if (CURSOR.test(address)) return readCursor(query, address);
  const known = pageEnds.get(drivers)?.get(`${orderOf(query)} ${address}`);
  if (known) return known;
  if (orderBy === undefined) {
    const rank = await search.rankOf(address);
    if (rank !== undefined) return { rank };
  } else {
    const [row] = await search.find({ address, asOfMs: filter.asOfMs }, { select: [orderBy], limit: 1 });
    if (row) return { rank: row.rank, sortKey: sortKeyOf(row, orderBy) };
  }
  throw invalidArgument(
    '`after` names no actor that the store has. Pass the `cursor` of the last actor of the page before.',
  );
}

function readCursor(query: FindQuery, cursor: string): Place {
  const refusal = '`after` is not a cursor that find gave for this `orderBy` and `descending`.';
  let parts: [seal: string, rank: string, sortKey: string | null];
  try {
    const binary = atob(cursor.slice(1).replaceAll('-', '+').replaceAll('_', '/'));
    parts = JSON.parse(
      new TextDecoder().decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0))),
    ) as typeof parts;
  } catch {
    throw invalidArgument(refusal);
  }
  if (!Array.isArray(parts) || parts[0] !== sealOf(query, parts[1], parts[2])) throw invalidArgument(refusal);
  return { rank: parts[1], sortKey: parts[2] ?? undefined };
}
