import type { FeedQuery, FeedRecord } from '../feeds/feed-store.js';
import { FEED_PAGE_BYTES } from '../feeds/reading.js';
import type { ActorWrite } from '../journal/write.js';
import type { Storage } from '../storage.js';
import { ACTOR, INVOICE, ODD_TEXTS, ORDER, START_MS, V2 } from './samples.js';
import { addressOf, append, change, commit, creation, entry, range } from './samples.js';
import { type StoreTestCase, same, sameMembers, testCase } from './test-case.js';

/** Reads to the present end, and gives the records with the cursor after them. */
export async function readFeed(
  { feeds }: Storage,
  query: Partial<FeedQuery> = {},
): Promise<{ records: FeedRecord[]; cursor: string }> {
  const until = query.until ?? (await feeds.end());
  const records: FeedRecord[] = [];
  for (let after = query.after ?? ''; ;) {
    const page = await feeds.read({ limit: 100, ...query, after, until });
    records.push(...page.records);
    after = page.cursor;
    if (!page.hasMore) return { records, cursor: after };
  }
}

/** A record as `<key> <position>`, or `<key> erased`. */
export function labelOf(record: FeedRecord): string {
  return `${record.actor.split('/').at(-1)} ${record.kind === 'entry' ? record.entry.position : 'erased'}`;
}

const labels = async (store: Storage, query?: Partial<FeedQuery>): Promise<string[]> =>
  (await readFeed(store, query)).records.map(labelOf);

/** The contract of `FeedStore`. */
export const feedCases: StoreTestCase[] = [
  testCase('a feed gives each entry with its state change', async (store) => {
    same(await labels(store), [], 'an empty store');
    const variables = ODD_TEXTS.map((text) => [text, text] as const);
    const second = entry(2, {
      input: { messageId: 'm2', name: 'pay', payload: '{"n":1}' },
      time: START_MS + 2.5,
    });
    const paid = change({
      exited: ['open'],
      entered: ['paid'],
      status: 'done',
      variables: [...variables, ['gone', null]],
    });
    await commit(store, creation('42'));
    await commit(store, { actor: ACTOR, expected: 1, entries: [second, entry(3)], changes: [paid] });
    const record = { kind: 'entry', actor: ACTOR, followsGap: false };
    same(
      (await readFeed(store)).records,
      [
        { ...record, entry: entry(1), change: creation('42').changes![0] },
        { ...record, entry: second, change: paid },
        { ...record, entry: entry(3) },
      ],
      'the records',
    );
  }),

  testCase('a feed says which changes are partial', async (store) => {
    const changes = [change({ isPartial: true }), change({ variables: [['n', 0]], isPartial: true })];
    await commit(store, creation('42'));
    await commit(store, { actor: ACTOR, expected: 1, entries: [entry(2), entry(3)], changes });
    const { records } = await readFeed(store);
    same(
      records.slice(1).map((record) => record.kind === 'entry' && record.change),
      changes,
      'the changes',
    );
  }),

  testCase('pages of any size give every entry once, in order for each actor', async (store) => {
    const keys = range(1, 6).map(String);
    await commit(store, ...keys.map((key) => creation(key)));
    for (const first of [2, 4]) {
      const entries = [entry(first), entry(first + 1)];
      await commit(store, ...keys.map((key) => ({ actor: addressOf(key), expected: first - 1, entries })));
    }
    for (const limit of [1, 4, 1000]) {
      const all = await labels(store, { limit });
      same(
        keys.map((key) => all.filter((label) => label.startsWith(`${key} `))),
        keys.map((key) => range(1, 5).map((position) => `${key} ${position}`)),
        `pages of ${limit}`,
      );
      const { records } = await store.feeds.read({ after: '', limit });
      same(records.length <= limit, true, `the size of a page of ${limit}`);
    }
  }),

  testCase('a feed goes on from its cursor, and stops at `until`', async (store) => {
    await commit(store, creation('42'));
    const { cursor } = await readFeed(store);
    same((await readFeed(store, { after: cursor })).cursor, cursor, 'the cursor with nothing new');
    await commit(store, append(ACTOR, entry(2)));
    const until = await store.feeds.end();
    await commit(store, append(ACTOR, entry(3)));
    same(await labels(store, { after: cursor, until }), ['42 2'], 'up to an earlier end');
    same(await labels(store, { after: cursor }), ['42 2', '42 3'], 'up to the present');
    const refusal = await store.feeds
      .read({ after: 'x', limit: 1 })
      .catch((error: { code: string }) => error.code);
    same(refusal, 'invalid-cursor', 'a cursor that it did not give');
  }),

  testCase('a reader that keeps up gets what a later one gets', async (store) => {
    const followed: FeedRecord[] = [];
    let after = '';
    for (const position of range(1, 8)) {
      for (let hasMore = position % 3 !== 0; hasMore;) {
        const page = await store.feeds.read({ after, limit: 2 });
        followed.push(...page.records);
        ({ cursor: after, hasMore } = page);
      }
      const next = (key: string): ActorWrite =>
        position === 1
          ? creation(key)
          : append(addressOf(key), entry(position), { variables: [['n', position]] });
      // A commit with a refused write may take another way through the store.
      const refused = position === 5 ? [append(addressOf('none'), entry(9))] : [];
      await store.commit([next('a'), ...refused]);
      await commit(store, next('b'), next('c'));
    }
    followed.push(...(await readFeed(store, { after })).records);
    const ofEach = (records: FeedRecord[]): FeedRecord[] =>
      records.toSorted((a, b) => a.actor.localeCompare(b.actor));
    same([followed.length, ofEach(followed)], [24, ofEach((await readFeed(store)).records)], 'the records');
  }),

  testCase('a feed of one type passes over the others, and counts only its own', async (store) => {
    await commit(store, creation('a', {}, INVOICE), creation('b', {}, INVOICE));
    await commit(store, creation('42'));
    await commit(store, append(ACTOR, entry(2)));
    same(await labels(store, { type: ORDER, limit: 1 }), ['42 1', '42 2'], 'orders');
    same(await labels(store, { type: 'urn:other' }), [], 'a type with no actors');
    same(
      await store.feeds.count({ after: '', type: ORDER }, 10),
      { records: 2, firstTime: START_MS + 1 },
      'orders',
    );
    same((await store.feeds.count({ after: '' }, 3)).records, 3, 'a count that meets its limit');
    same(
      await store.feeds.count({ after: (await readFeed(store)).cursor }, 3),
      { records: 0 },
      'nothing unread',
    );
  }),

  testCase('a page of a feed is bounded in bytes', async (store) => {
    const payload = 'x'.repeat(FEED_PAGE_BYTES * 0.6);
    await commit(store, creation('42'));
    for (const position of range(2, 5))
      await commit(
        store,
        append(ACTOR, entry(position, { input: { messageId: `m${position}`, name: 'e', payload } })),
      );
    const page = await store.feeds.read({ after: '', until: await store.feeds.end(), limit: 100 });
    same([page.records.length <= 3, page.hasMore], [true, true], 'the first page');
    same((await labels(store)).length, 5, 'all pages');
  }),

  testCase('the states after an entry are right, or left to replay', async (store) => {
    await commit(store, creation('42', { entered: ['root', 'open'] }));
    await commit(store, append(ACTOR, entry(2), { exited: ['open'], entered: ['paid'] }));
    await commit(store, append(ACTOR, entry(3), { variables: [['total', 3]] }));
    await commit(
      store,
      append(ACTOR, entry(4), { exited: ['paid'], entered: ['sent'], variables: [['total', 4]] }),
    );
    const statesAfter = async (...positions: number[]): Promise<(string[] | undefined)[]> =>
      (await store.feeds.statesAfter(positions.map((position) => ({ actor: ACTOR, position })))).map((ids) =>
        ids?.sort(),
      );
    const paid = ['paid', 'root'];
    same(
      await statesAfter(1, 2, 3, 4, 5),
      [['open', 'root'], paid, paid, ['root', 'sent'], undefined],
      'each entry',
    );
    await commit(store, append(ACTOR, entry(5, { version: V2 }), { version: V2, entered: ['new'] }));
    const [before, after] = await statesAfter(3, 5);
    same([before ?? paid, after], [paid, ['new']], 'around a migration');
    same(
      await store.feeds.statesAfter([{ actor: addressOf('none'), position: 1 }]),
      [undefined],
      'no such actor',
    );
  }),

  testCase('a subscription is made once, and saved only at its revision', async (store) => {
    const { feeds } = store;
    await commit(store, creation('42'));
    const made = await feeds.create('a', ORDER, 'start');
    same(made, { name: 'a', type: ORDER, cursor: '', revision: '', note: '' }, 'a new one');
    const next = { cursor: (await readFeed(store)).cursor, revision: 'r1', note: '{"text":"nul\0"}' };
    same(await feeds.save('a', '', next), true, 'at its revision');
    same(await feeds.save('a', '', { ...next, revision: 'r2' }), false, 'at an old revision');
    same(await feeds.create('a', undefined, 'now'), { ...made, ...next }, 'made again');
    for (const name of ODD_TEXTS) await feeds.create(name, undefined, 'start');
    sameMembers(
      (await feeds.list()).map(({ name }) => name),
      ODD_TEXTS,
      'the names',
    );
    same(await feeds.list('a'), [{ ...made, ...next }], 'one by name');
    same([await feeds.drop('a'), await feeds.drop('a'), await feeds.list('a')], [true, false, []], 'dropped');
    same(await feeds.save('a', 'r1', next), false, 'after it was dropped');
  }),

  testCase('a subscription from now has only what comes later', async (store) => {
    await commit(store, creation('42'), creation('43'));
    await readFeed(store);
    const { cursor } = await store.feeds.create('late', undefined, 'now');
    await commit(store, append(ACTOR, entry(2)));
    same(await labels(store, { after: cursor }), ['42 2'], 'the records');
  }),

  testCase('the first unread entry is that of the slowest subscription on its type', async (store) => {
    const { feeds } = store;
    const actors = [ACTOR, addressOf('i', INVOICE), addressOf('none')];
    const unread = async (): Promise<unknown> =>
      (await feeds.firstUnread(actors)).map((first) => first && `${first.subscription} ${first.position}`);
    const catchUp = async (name: string): Promise<unknown> =>
      feeds.save(name, (await feeds.list(name))[0]!.revision, {
        cursor: (await readFeed(store)).cursor,
        revision: 'r',
        note: '',
      });
    await commit(store, creation('42'), creation('i', {}, INVOICE));
    same(await unread(), [undefined, undefined, undefined], 'with no subscription');
    await feeds.create('orders', ORDER, 'start');
    same(await unread(), ['orders 1', undefined, undefined], 'with one on orders');
    await catchUp('orders');
    await commit(store, { actor: ACTOR, expected: 1, entries: [entry(2), entry(3)] });
    await feeds.create('all', undefined, 'start');
    same(await unread(), ['all 1', 'all 1', undefined], 'with a slower one');
    await catchUp('all');
    same(await unread(), ['orders 2', undefined, undefined], 'once that has caught up');
    await feeds.drop('orders');
    same(await unread(), [undefined, undefined, undefined], 'once the other is dropped');
  }),
];
