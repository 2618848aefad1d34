import { checkOptions, invalidArgument, option } from '@vertep/core';
import {
  ACTOR_STATUSES,
  type ActorSearch,
  justAbove,
  LAST_ENTRY,
  type SearchFilter,
  sortKey,
} from '@vertep/store';
import type { Drivers } from '../wiring/wire.js';
import { searchSeeing } from './format-1.js';
import type { FindQuery } from './query.js';
import { isVariableName, testsOf, type VariableTest } from './where.js';

type Ports = Pick<Drivers, 'journals' | 'life' | 'residents' | 'shell' | 'storage'>;

const MAX_SELECTED = 1000;
const LONGEST_KEY_SEARCH = 2000;

const time = option.satisfying(
  'a Date, or milliseconds since the epoch',
  (value) => (typeof value === 'number' || value instanceof Date) && !Number.isNaN(+value),
);

/** `where` is checked as it is read. */
const OPTIONS = {
  type: option.text,
  version: option.text,
  status: option.oneOf(ACTOR_STATUSES),
  inState: option.text,
  enteredBefore: time,
  keyContains: option.text,
  keySearch: option.satisfying(
    `a string of at most ${LONGEST_KEY_SEARCH} characters`,
    (value) => typeof value === 'string' && value.length <= LONGEST_KEY_SEARCH,
  ),
  where: option.anything,
  idleForMs: option.atLeast(0),
  asOf: time,
  orderBy: option.satisfying('the name of a variable', isVariableName),
  descending: option.flag,
  select: option.satisfying(
    `an array of at most ${MAX_SELECTED} names of variables`,
    (value) => Array.isArray(value) && value.length <= MAX_SELECTED && value.every(isVariableName),
  ),
  after: option.satisfying(
    'the last `address` or `cursor` of the page before',
    (value) => typeof value === 'string',
  ),
  limit: option.atLeast(0),
  signal: option.signal,
};

/** Which actors a query is for. */
export interface Selection {
  search: ActorSearch;
  filter: SearchFilter;
  /** The tests that an actor must still pass once the store has found it. */
  inexact: VariableTest[];
}

/** Refuses a query that is not well formed. */
export function checkQuery(call: 'find' | 'count', query: FindQuery): void {
  checkOptions(call, query, call === 'find' ? OPTIONS : { ...OPTIONS, atMost: option.atLeast(0) });
  if (query.enteredBefore !== undefined && query.inState === undefined)
    throw invalidArgument(`\`enteredBefore\` of ${call} needs \`inState\`.`);
  if (query.descending && query.orderBy === undefined)
    throw invalidArgument(`\`descending\` of ${call} needs \`orderBy\`.`);
}

/** Turns a checked query into what the store takes. */
export async function selectionOf(drivers: Ports, query: FindQuery): Promise<Selection> {
  const { type, version, status, inState, keyContains, signal, idleForMs } = query;
  const tests = query.where === undefined ? [] : testsOf(query.where);
  const where = tests.map(({ condition }) => condition);
  const names = [...where.map(({ name }) => name), ...(query.orderBy === undefined ? [] : [query.orderBy])];
  const [enteredBefore, asOfMs] = [query.enteredBefore, query.asOf].map((given) => given && +given);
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
async function keyFilter({ storage }: Ports, text: string | undefined): Promise<SearchFilter> {
  if (!text) return {};
  const isAddress = text.includes('/') && (await storage.search.count({ address: text }, 1)) > 0;
  return isAddress ? { address: text } : { keyLike: text };
}
