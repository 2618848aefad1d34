import { invalidArgument } from '@vertep/core';
import { type Place, type SearchRow, sortKeyOf } from '@vertep/store';
import { Hash } from '../../actor/state/hash.js';
import type { Life } from '../../drivers/life.js';
import type { Drivers } from '../wiring/wire.js';
import type { FindQuery } from './query.js';
import type { Selection } from './selection.js';

type Ports = Pick<Drivers, 'life'>;

const CURSOR = /^c[\w-]+$/;
const MAX_PAGE_ENDS = 1000;

/** For each node, where its latest pages ended, by order and address. The oldest comes first. */
const pageEnds = new WeakMap<Life, Map<string, Place>>();

const orderOf = ({ orderBy, descending }: FindQuery): string => `${descending ? '-' : '+'}${orderBy ?? ''}`;
const sealOf = (query: FindQuery, address: unknown, sortKey: unknown): string =>
  Hash.begin()
    .text(JSON.stringify([orderOf(query), address, sortKey]))
    .finish()
    .slice(0, 6);

/** An actor's place: its address, or with `orderBy` that and its key, as text that is safe in a URL and in a shell. */
export function cursorOf(query: FindQuery, { address, sortKey }: SearchRow): string {
  if (query.orderBy === undefined) return address;
  const bytes = new TextEncoder().encode(JSON.stringify([sealOf(query, address, sortKey), address, sortKey]));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `c${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** Lets the next page go on from where an actor was listed, even if it is named by its address and has moved since. */
export function rememberPage(drivers: Ports, query: FindQuery, rows: readonly SearchRow[]): void {
  const last = rows.at(-1);
  if (!last) return;
  const ends = pageEnds.get(drivers.life) ?? new Map<string, Place>();
  const order = orderOf(query);
  pageEnds.set(drivers.life, ends);
  // A caller may go on from any row, so where an earlier page had one of them no longer counts.
  for (const { address } of rows) ends.delete(`${order} ${address}`);
  ends.set(`${order} ${last.address}`, { rank: last.rank, sortKey: last.sortKey });
  if (ends.size > MAX_PAGE_ENDS) ends.delete(ends.keys().next().value!);
}

/** The place that a query's `after` stands for. */
export async function placeAfter(
  drivers: Ports,
  query: FindQuery,
  { search, filter }: Selection,
): Promise<Place | undefined> {
  const { after, orderBy } = query;
  if (after === undefined) return undefined;
  const known = pageEnds.get(drivers.life)?.get(`${orderOf(query)} ${after}`);
  if (known) return known;
  if (orderBy === undefined || CURSOR.test(after)) {
    const [address, sortKey] = CURSOR.test(after) ? readCursor(query, after) : [after];
    const rank = await search.rankOf(address);
    if (rank !== undefined) return { rank, sortKey };
  } else {
    const [row] = await search.find(
      { address: after, asOfMs: filter.asOfMs },
      { select: [orderBy], limit: 1 },
    );
    if (row) return { rank: row.rank, sortKey: sortKeyOf(row, orderBy) };
  }
  throw invalidArgument(
    '`after` names no actor that the store has. Pass the `cursor` of the last actor of the page before.',
  );
}

function readCursor(query: FindQuery, cursor: string): [address: string, sortKey: string | undefined] {
  const refusal = '`after` is not a cursor that find gave for this `orderBy` and `descending`.';
  let parts: [seal: string, address: string, sortKey: string | null];
  try {
    const binary = atob(cursor.slice(1).replaceAll('-', '+').replaceAll('_', '/'));
    parts = JSON.parse(
      new TextDecoder().decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0))),
    ) as typeof parts;
  } catch {
    throw invalidArgument(refusal);
  }
  if (!Array.isArray(parts) || parts[0] !== sealOf(query, parts[1], parts[2])) throw invalidArgument(refusal);
  return [parts[1], parts[2] ?? undefined];
}
