import type { Scalar } from '../journal/write.js';
import type { Condition, SearchFilter, SearchPage, SearchRow } from '../search/actor-search.js';
import { MAX_INDEXES_PER_TYPE } from '../search/key-changes.js';
import { justAbove, LAST_ENTRY, sortKey } from '../search/sort-key.js';
import type { Storage } from '../storage.js';
import {
  addressOf,
  append,
  commit,
  creation,
  entry,
  INVOICE,
  ODD_TEXTS,
  ORDER,
  range,
  START_MS,
} from './samples.js';
import { same, sameMembers, testCase } from './test-case.js';

/** In rising order. */
const VALUES: Scalar[] = [
  [false, true, new Date(-1), new Date(0), new Date(7)],
  [-Infinity, -(2n ** 64n), -1.23, -1.2, -1, -5e-324, 0, 0.1, 9, 9.5, 10n],
  [2 ** 53, 2n ** 53n + 1n, 1e21, Infinity],
  ['', '\0', '\x01', '10', '9', 'Z', 'a', 'a\0', 'a"b'],
  ['x'.repeat(256), 'x'.repeat(300), 'é', '\ud800', '😀', '\uffff'],
].flat();

/** SQLite's patterns take these for one character. */
const LAST_UNITS = ['x\ufffd', 'x\ufffe', 'x\uffff'];

const is = (name: string, ...values: Scalar[]): Condition => ({
  name,
  keys: values.map((value) => sortKey(value)!),
});
const between = (name: string, least: Scalar, most: Scalar): Condition => ({
  name,
  from: sortKey(least)!,
  below: justAbove(sortKey(most)!),
});

/** Every page of a search. It also checks that `count` agrees. */
async function findAll(
  store: Storage,
  filter: SearchFilter,
  page: Partial<SearchPage> = {},
): Promise<SearchRow[]> {
  const { limit = 7 } = page;
  const rows: SearchRow[] = [];
  for (let more = true; more;) {
    const next = await store.search.find(filter, { ...page, after: rows.at(-1), limit });
    more = next.length === limit;
    rows.push(...next);
  }
  same(await store.search.count(filter, Infinity), rows.length, `the count of ${JSON.stringify(filter)}`);
  return rows;
}

async function keysFound(
  store: Storage,
  filter: SearchFilter,
  page?: Partial<SearchPage>,
): Promise<string[]> {
  return (await findAll(store, filter, page)).map(({ key }) => key);
}

const shown = (value: Scalar | undefined): string =>
  `${typeof value} ${String(value instanceof Date ? +value : value)}`;

/** Searches by variables. */
export const searchCases = [
  testCase('variables of every kind are ordered, matched and given back', async (store) => {
    const keys = VALUES.map((_, index) => String(index));
    const writes = VALUES.map((value, index) =>
      creation(keys[index]!, { variables: [['v', value]] }),
    ).reverse();
    // Some are there when the index is built, and some come after.
    await commit(store, ...writes.slice(0, 15), creation('nan', { variables: [['v', NaN]] }));
    await store.search.count({ where: [is('v', 1)] }, 1);
    await commit(store, ...writes.slice(15), creation('none'));
    for (const descending of [false, true]) {
      const rows = await findAll(store, {}, { orderBy: 'v', descending, select: ['v'] });
      const values = rows.slice(0, -2).map(({ variables }) => shown(variables.get('v')));
      same(values, (descending ? VALUES.toReversed() : VALUES).map(shown), 'the order');
      sameMembers(
        rows.slice(-2).map(({ key }) => key),
        ['nan', 'none'],
        'those without a value, which come last',
      );
    }
    for (const [index, value] of VALUES.entries())
      same(await keysFound(store, { where: [is('v', value)] }), [keys[index]], `those with ${shown(value)}`);
    const numbers = await keysFound(store, { where: [between('v', 9n, 10)] }, { orderBy: 'v' });
    same(
      numbers.map((key) => shown(VALUES[+key])),
      [9, 9.5, 10n].map(shown),
      'a range',
    );
  }),

  testCase('an index follows each change, and holds the actors of its type only', async (store) => {
    const amount = (value: Scalar | null) => ({ variables: [['amount', value] as const] });
    await commit(
      store,
      creation('a', amount(1)),
      creation('b', amount(2)),
      creation('c', amount(3), INVOICE),
    );
    const byAmount = (filter: SearchFilter): Promise<string[]> =>
      keysFound(store, { ...filter, where: [between('amount', 0, 100)] }, { orderBy: 'amount' });
    same(await byAmount({ type: ORDER }), ['a', 'b'], 'at first');
    await commit(
      store,
      append(addressOf('a'), entry(2), amount(5)),
      append(addressOf('b'), entry(2), amount(null)),
    );
    await commit(store, creation('d', amount(4)));
    same(await byAmount({ type: ORDER }), ['d', 'a'], 'after changes');
    same(await byAmount({}), ['c', 'd', 'a'], 'of every type');
    await store.commit([append(addressOf('a'), entry(9), amount(0))]);
    same(await byAmount({ type: ORDER }), ['d', 'a'], 'after a write that was refused');
    same(
      await keysFound(store, { type: ORDER, where: [{ name: 'amount', keys: [], orAbsent: true }] }),
      ['b'],
      'absent',
    );
    same(await byAmount({ type: `${ORDER}s` }), [], 'of an unknown type');
  }),

  testCase('a variable is found once an actor has it, however many are searched', async (store) => {
    const names = range(0, MAX_INDEXES_PER_TYPE).map((n) => `v${n}`);
    await commit(store, creation('a'));
    same(await keysFound(store, { where: [is('v0', 1)] }), [], 'before any actor has it');
    await commit(store, append(addressOf('a'), entry(2), { variables: names.map((name) => [name, 1]) }));
    for (const name of names) same(await store.search.count({ where: [is(name, 1)] }, 9), 1, name);
  }),

  testCase('any mix of filters and orders gives what a look at every actor would', async (store) => {
    const actors = range(1, 150).map((n) => ({
      key: `k${n}`,
      amount: n % 10 === 0 ? undefined : (n * 37) % 41,
      plan: ['free', 'free', 'pro', 'free', 'team'][n % 5]!,
      state: n % 3 === 0 ? 'due' : 'open',
      status: n % 50 === 7 ? ('paused' as const) : ('running' as const),
      time: START_MS + ((n * 53) % 150),
    }));
    const writes = actors.map(({ key, amount = null, plan, state, status, time }) => ({
      ...creation(key, {
        entered: [state],
        status,
        variables: [
          ['amount', amount],
          ['plan', plan],
        ],
      }),
      entries: [entry(1, { time })],
    }));
    await commit(store, ...writes);
    const filters: [SearchFilter, (actor: (typeof actors)[number]) => boolean][] = [
      [{ type: ORDER, inState: 'due' }, ({ state }) => state === 'due'],
      [{ type: ORDER, keyLike: 'K7' }, ({ key }) => key.includes('k7')],
      [{ keyContains: '00' }, ({ key }) => key === 'k100'],
      [{ status: 'paused' }, ({ status }) => status === 'paused'],
      [
        { where: [is('plan', 'pro')], keyContains: '1' },
        ({ plan, key }) => plan === 'pro' && key.includes('1'),
      ],
      [
        { where: [is('plan', 'pro', 'team'), between('amount', 5, 30)] },
        (a) => a.plan !== 'free' && a.amount! >= 5 && a.amount! <= 30,
      ],
      [
        { where: [{ ...is('amount', 3, 4), orAbsent: true } as Condition] },
        ({ amount = 3 }) => amount === 3 || amount === 4,
      ],
      [{ where: [is('amount', 4)] }, ({ amount }) => amount === 4],
      [
        { inState: 'open', enteredBefore: START_MS + 60 },
        (a) => a.state === 'open' && a.time < START_MS + 60,
      ],
      [
        { where: [between(LAST_ENTRY, 0, START_MS + 20)], status: 'running' },
        (a) => a.time <= START_MS + 20 && a.status === 'running',
      ],
    ];
    const amounts = new Map(actors.map(({ key, amount }) => [key, amount]));
    for (const [index, [filter, isMatch]] of filters.entries()) {
      const expected = actors.filter(isMatch).map(({ key }) => key);
      for (const page of [{}, { orderBy: 'amount' }, { orderBy: 'amount', descending: true }]) {
        // With a small page the walk in order wins, and with a large one the sort.
        const [walked, sorted] = [
          await keysFound(store, filter, { ...page, limit: 2 }),
          await keysFound(store, filter, { ...page, limit: 200 }),
        ];
        sameMembers(sorted, expected, `filter ${index}`);
        same(walked, sorted, `the pages of filter ${index}`);
        if (!page.orderBy) {
          const down = await keysFound(store, filter, { descending: true, limit: 20 });
          same(down, sorted, `filter ${index}, descending by nothing`);
          continue;
        }
        const found = sorted.map((key) => amounts.get(key));
        same(
          found,
          found.toSorted((a, b) => (page.descending ? b! - a! : a! - b!)),
          `the order of filter ${index}`,
        );
      }
      same(await store.search.count(filter, 2), Math.min(2, expected.length), 'a count that stops early');
    }
  }),

  testCase('a page goes on from its place, though the actor there has moved', async (store) => {
    await commit(store, ...range(1, 6).map((n) => creation(String(n), { variables: [['n', n]] })));
    const [, last] = await store.search.find({}, { orderBy: 'n', limit: 2 });
    await commit(store, append(last!.address, entry(2), { variables: [['n', 0]] }));
    const rest = await store.search.find({}, { orderBy: 'n', after: last, limit: 9 });
    same(
      rest.map(({ key }) => key),
      ['3', '4', '5', '6'],
      'the rest',
    );
    same(await store.search.rankOf(last!.address), last!.rank, 'its rank');
  }),

  testCase('keys are searched in any letter case, and as plain text', async (store) => {
    const keys = [...ODD_TEXTS, 'ÉCOLE', 'a*b', '[a]', 'a.b', '^', 'ΟΔΟΣ', ...LAST_UNITS];
    await commit(store, ...keys.map((key) => creation(key)));
    for (const keyLike of [
      'A',
      'é',
      '*',
      '[',
      ']',
      '.',
      '^',
      '%',
      '\\',
      '\0T',
      '😀',
      'οδος',
      ...LAST_UNITS,
    ]) {
      const expected = keys.filter((key) => key.toUpperCase().includes(keyLike.toUpperCase()));
      sameMembers(await keysFound(store, { keyLike }, { limit: 50 }), expected, keyLike);
    }
    same(await keysFound(store, { address: addressOf('a/b') }), ['a/b'], 'an address');
    same(await keysFound(store, { address: addressOf('missing') }), [], 'an address that no actor has');
  }),
];
