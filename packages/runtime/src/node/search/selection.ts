import { checkOptions, invalidArgument } from '@vertep/core';
import {
  ACTOR_STATUSES,
  type ActorSearch,
  justAbove,
  LAST_ENTRY,
  type SearchFilter,
  sortKey,
} from '@vertep/store';
import { atLeast } from '../../common/checks.js';
import type { Drivers } from '../wiring/wire.js';
import { searchSeeing } from './format-1.js';
import type { FindQuery } from './query.js';
import { checkVariableName, testsOf, type VariableTest } from './where.js';

const TEXTS = ['type', 'version', 'status', 'inState', 'keyContains', 'keySearch', 'after'] as const;
const OPTIONS = [
  ...TEXTS,
  'enteredBefore',
  'where',
  'idleForMs',
  'asOf',
  'orderBy',
  'descending',
  'select',
  'limit',
  'signal',
];
const MAX_SELECTED = 1000;
const LONGEST_KEY_SEARCH = 2000;

/** Which actors a query is for. */
export interface Selection {
  search: ActorSearch;
  filter: SearchFilter;
  /** The tests that an actor must still pass once the store has found it. */
  inexact: VariableTest[];
}

/** Refuses a query that is not well formed. `where` is checked as it is read. */
export function checkQuery(call: string, query: FindQuery, more: string[] = []): void {
  checkOptions(call, query, [...OPTIONS, ...more]);
  const refuse = (option: string, wanted: string): never => {
    throw invalidArgument(`\`${option}\` of ${call} ${wanted}.`);
  };
  for (const name of TEXTS) {
    if (query[name] === undefined || typeof query[name] === 'string') continue;
    refuse(
      name,
      name === 'after' ? 'must be the last `address` or `cursor` of the page before' : 'must be a string',
    );
  }
  const { status, enteredBefore, asOf, keySearch = '', orderBy, descending, select = [], signal } = query;
  if (status !== undefined && !ACTOR_STATUSES.includes(status))
    refuse('status', "is 'running', 'paused', 'done' or 'terminated'");
  if (enteredBefore !== undefined && (query.inState === undefined || !isTime(enteredBefore)))
    throw invalidArgument('enteredBefore is a time, and needs inState.');
  if (asOf !== undefined && !isTime(asOf)) refuse('asOf', 'is a Date, or milliseconds since the epoch');
  if (query.idleForMs !== undefined) atLeast(0, 'idleForMs', query.idleForMs);
  if (keySearch.length > LONGEST_KEY_SEARCH)
    refuse('keySearch', `has at most ${LONGEST_KEY_SEARCH} characters`);
  if (orderBy !== undefined) checkVariableName('orderBy', orderBy);
  if (descending !== undefined && typeof descending !== 'boolean') refuse('descending', 'is true or false');
  if (descending && orderBy === undefined) refuse('descending', 'needs `orderBy`');
  if (!Array.isArray(select) || select.length > MAX_SELECTED)
    refuse('select', `is an array of at most ${MAX_SELECTED} names`);
  for (const name of select) checkVariableName('select', name);
  if (signal !== undefined && !(signal instanceof AbortSignal)) refuse('signal', 'is an AbortSignal');
}

/** Turns a checked query into what the store takes. */
export async function selectionOf(drivers: Drivers, query: FindQuery): Promise<Selection> {
  const { type, version, status, inState, keyContains, signal, idleForMs } = query;
  const tests = query.where === undefined ? [] : testsOf(query.where);
  const where = tests.map(({ condition }) => condition);
  const names = [...where.map(({ name }) => name), ...(query.orderBy === undefined ? [] : [query.orderBy])];
  const [enteredBefore, asOfMs] = [query.enteredBefore, query.asOf].map((time) => time && +time);
  if (idleForMs !== undefined) {
    const latestMs = (asOfMs ?? drivers.shell.now()) - idleForMs;
    where.push({ name: LAST_ENTRY, from: '', below: justAbove(sortKey(latestMs)!) });
  }
  const keys = await keyFilter(drivers, query.keySearch?.trim());
  const filter = {
    type,
    version,
    status,
    inState,
    enteredBefore,
    keyContains,
    ...keys,
    where,
    asOfMs,
    signal,
  };
  const search = await searchSeeing(drivers, filter, names);
  return { search, filter, inexact: tests.filter(({ exactly }) => exactly) };
}

/** Text is an address if an actor has it. A key may look like one. */
async function keyFilter({ storage }: Drivers, text: string | undefined): Promise<SearchFilter> {
  if (!text) return {};
  const isAddress = text.includes('/') && (await storage.search.count({ address: text }, 1)) > 0;
  return isAddress ? { address: text } : { keyLike: text };
}

function isTime(time: unknown): boolean {
  return (typeof time === 'number' || time instanceof Date) && !Number.isNaN(+time);
}
