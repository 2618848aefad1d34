import { OTHER, compaction, fill, kept, known, positions } from './deletion-samples.js';
import { ACTOR, ODD_TEXTS, ORDER, START_MS, append, commit, creation, entry, range } from './samples.js';
import { type StoreTestCase, same, sameMembers, testCase } from './test-case.js';

/** What a store must do to compact. */
export const compactionCases: StoreTestCase[] = [
  testCase('a compacted journal begins at a snapshot, and refuses a read before that', async (store) => {
    await fill(store, '42', 600);
    same(
      await store.deletion.compact(compaction(1, 256, { receivers: ['a:b', 'a:c'] })),
      true,
      'the first compaction',
    );
    same(
      await store.deletion.compact(compaction(257, 597, { receivers: ['a:c'], note: '"\0"' })),
      true,
      'the second',
    );
    same(
      await store.deletion.extent(ACTOR),
      { first: 598, head: 600, generation: 0, erased: false },
      'the extent',
    );
    same(
      [await positions(store, 598), await positions(store, 597), await positions(store, 1)],
      [[598, 599, 600], 'compacted', 'compacted'],
      'the reads',
    );
    for (const position of [601, 602, 603])
      await commit(store, { ...append(ACTOR, entry(position)), snapshot: { position, body: 'later' } });
    const snapshot = { position: 597, body: 'after 597' };
    same(await store.deletion.start(ACTOR), { snapshot, note: '"\0"' }, 'the start');
    same(
      [await store.snapshot(ACTOR, 601), await store.snapshot(ACTOR, 596)],
      [snapshot, undefined],
      'the snapshots',
    );
    sameMembers(await store.deletion.receivers(ACTOR), ['a:b', 'a:c'], 'the receivers');
    same((await store.deadLetters(ACTOR)).length, 1, 'the number of dead letters');
    const { types } = await store.deletion.usage();
    same(
      types.map(({ type, actors, entries }) => [type, actors, entries]),
      [[ORDER, 1, 6]],
      'the usage',
    );
  }),

  testCase('an actor with no other snapshot loads from the start of its compacted journal', async (store) => {
    await commit(store, creation('42'));
    await commit(store, { actor: ACTOR, expected: 1, entries: [entry(2), entry(3)] });
    await store.deletion.compact(compaction(1, 2));
    await store.deletion.shrink();
    same(
      await store.load([ACTOR]),
      [{ head: 3, snapshot: { position: 2, body: 'after 2' }, entries: [entry(3)], tasks: [] }],
      'the actor',
    );
  }),

  testCase(
    'a compaction happens only on the journal that it was made for, and keeps the last entry',
    async (store) => {
      await fill(store, '42', 9);
      await store.deletion.compact(compaction(1, 4));
      for (const stale of [
        compaction(1, 6),
        compaction(5, 4),
        compaction(5, 9),
        compaction(1, 1, { actor: OTHER }),
      ])
        same(
          await store.deletion.compact(stale),
          false,
          `the compaction from ${stale.first} to ${stale.snapshot.position}`,
        );
      await store.deletion.beginErasures([{ actor: ACTOR, reusable: true }], START_MS);
      same(await store.deletion.compact(compaction(5, 6)), false, 'that of an actor which is being erased');
    },
  ),

  testCase('kept ids stay known with their positions, until their time is up', async (store) => {
    await fill(store, '42', 60);
    const lasting = {
      m2: 2,
      m3: 3,
      m4: 4,
      m6: 6,
      ...Object.fromEntries(ODD_TEXTS.map((id, index) => [id, 20 + index])),
    };
    const brief = { 'abcdefghijk~.0000z': 10, 'abcdefghijk~.00010': 11 };
    await store.deletion.compact(
      compaction(1, 55, { ids: [...kept(lasting), ...kept(brief, START_MS + 5)] }),
    );
    const positionsOf = async (...ids: string[]): Promise<unknown[]> =>
      (await known(store, ...ids)).map((answer) => answer?.as === 'entry' && answer.position);
    const all = { ...lasting, ...brief, m56: 56 };
    same(await positionsOf(...Object.keys(all)), Object.values(all), 'the ids that are kept');
    same(
      await positionsOf('m1', 'm5', 'm03', 'm7', 'abcdefghijk~.00011'),
      range(1, 5).map(() => false),
      'other ids',
    );
    await store.deletion.compact(compaction(56, 56, { nowMs: START_MS + 6 }));
    same(await positionsOf('m3', ...Object.keys(brief)), [3, false, false], 'the ids afterwards');
  }),
];
