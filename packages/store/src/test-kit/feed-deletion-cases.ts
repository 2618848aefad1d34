import type { Storage } from '../storage.js';
import { labelOf, readFeed } from './feed-cases.js';
import {
  ACTOR,
  INVOICE,
  ORDER,
  START_MS,
  addressOf,
  append,
  commit,
  creation,
  entry,
  range,
} from './samples.js';
import { type StoreTestCase, same, testCase } from './test-case.js';

async function erase({ deletion }: Storage, actor: string, reusable: boolean): Promise<void> {
  await deletion.beginErasures([{ actor, reusable }], START_MS);
  while (!(await deletion.purge([actor])));
}

async function labels(store: Storage, after = '', type?: string): Promise<string[]> {
  return (await readFeed(store, { after, type, limit: 1 })).records.map(labelOf);
}

/** What a feed shows of erasure and compaction. */
export const feedDeletionCases: StoreTestCase[] = [
  testCase(
    "a subscription gets an erasure in place of the actor's entries, and before those of its heir",
    async (store) => {
      await store.feeds.create('all', undefined, 'start');
      await commit(store, creation('42'));
      const { cursor } = await readFeed(store);
      await commit(store, append(ACTOR, entry(2)));
      await store.deletion.beginErasures([{ actor: ACTOR, reusable: true }], START_MS);
      const { records } = await readFeed(store);
      same(records, [{ kind: 'erasure', actor: ACTOR, time: START_MS }], 'while it is unfinished');
      while (!(await store.deletion.purge([ACTOR])));
      await commit(store, creation('42'));
      same(await labels(store, cursor), ['42 erased', '42 1'], 'from a cursor');
      same(await labels(store, '', ORDER), ['42 erased', '42 1'], 'from the start');
      same(await labels(store, '', INVOICE), [], 'for another type');
      const counts = await Promise.all(
        [ORDER, INVOICE].map((type) => store.feeds.count({ after: cursor, type }, 9)),
      );
      same(counts, [{ records: 2, firstTime: START_MS }, { records: 0 }], 'the counts');
    },
  ),

  testCase(
    "an erasure's record stays only while a subscription on its type has yet to read it",
    async (store) => {
      const { feeds } = store;
      await commit(store, creation('42'), creation('43'));
      await feeds.create('invoices', INVOICE, 'start');
      await erase(store, addressOf('43'), false);
      same(await labels(store), ['42 1'], 'with no subscription on its type');
      for (const name of ['reads', 'is dropped']) await feeds.create(name, ORDER, 'start');
      await erase(store, ACTOR, false);
      const readAll = async (): Promise<unknown> =>
        feeds.save('reads', '', { cursor: (await readFeed(store)).cursor, revision: '', note: '' });
      await readAll();
      same(await labels(store), ['42 erased'], 'while one has yet to read it');
      await feeds.drop('is dropped');
      same(await labels(store), [], 'once that is dropped');
      await erase(store, addressOf('44'), false);
      await readAll();
      same(await labels(store), [], 'once the only one has read it');
    },
  ),

  testCase('a feed marks the first entry that a compacted journal has kept', async (store) => {
    await readFeed(store);
    await commit(store, creation('42'));
    await commit(store, {
      actor: ACTOR,
      expected: 1,
      entries: range(2, 5).map((position) => entry(position)),
    });
    const start = { snapshot: { position: 3, body: '{}' }, note: '{}' };
    await store.deletion.compact({
      ...start,
      actor: ACTOR,
      first: 1,
      generation: 0,
      ids: [],
      receivers: [],
      nowMs: 0,
    });
    const { records } = await readFeed(store);
    same(
      records.map((record) => [labelOf(record), record.kind === 'entry' && record.followsGap]),
      [
        ['42 4', true],
        ['42 5', false],
      ],
      'the records',
    );
    same(await store.feeds.statesAfter([{ actor: ACTOR, position: 4 }]), [['open']], 'the states');
    await store.feeds.create('late', undefined, 'start');
    same(await store.feeds.firstUnread([ACTOR]), [{ position: 4, subscription: 'late' }], 'the first unread');
  }),
];
