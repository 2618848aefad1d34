import { addressHash } from '../deletion/address-hash.js';
import { MAIL, OTHER, codeOf, compaction, erase, fill, kept, known, positions } from './deletion-samples.js';
import { idsOf, listed, put } from './job-samples.js';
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
  outcomes,
  range,
  task,
} from './samples.js';
import { type StoreTestCase, same, sameMembers, testCase } from './test-case.js';

/** What a store must do to erase. */
export const erasureCases: StoreTestCase[] = [
  testCase('an erasure removes all of one actor, and nothing of another', async (store) => {
    await fill(store, '42', 600);
    await fill(store, '43', 3);
    await store.deletion.compact(compaction(1, 5, { ids: kept({ m2: 2 }), receivers: [OTHER] }));
    await erase(store, ACTOR, false);
    same(
      await store.deletion.extent(ACTOR),
      { first: 1, head: 0, generation: 0, erased: true },
      'the extent',
    );
    same(await positions(store, 6), [], 'the entries');
    same(
      await known(store, 'm2', 'm7', 'm', 'lost', 'retired'),
      range(1, 5).map(() => undefined),
      'the ids',
    );
    same(
      [await store.snapshot(ACTOR, Infinity), await store.deletion.start(ACTOR)],
      [undefined, undefined],
      'the snapshots',
    );
    same(
      [await store.deadLetters(ACTOR), await store.deletion.receivers(ACTOR)],
      [[], []],
      'the letters and receivers',
    );
    same(
      (await store.due({ untilMs: 9, limit: 9 })).map(({ actor }) => actor),
      [OTHER, OTHER, OTHER],
      'the wake index',
    );
    same(
      [await idsOf(listed(store)), await idsOf(listed(store, { status: 'done' }))],
      [['43 runs'], ['43 is done']],
      'the jobs',
    );
    same(
      (await store.actors({ limit: 9 })).map(({ address }) => address),
      [OTHER],
      'the actors',
    );
    same(
      (await store.counts()).map(({ actors, states }) => [actors, states]),
      [[1, [{ id: 'open', actors: 1 }]]],
      'the counts',
    );
    same((await store.read(OTHER, 1, 9)).length, 3, "the other's entries");
    same(await store.deletion.tombstones(undefined, 9), [{ hash: addressHash(ACTOR) }], 'the tombstones');
  }),

  testCase('an erased actor takes no write, from the moment that its erasure begins', async (store) => {
    await fill(store, '42', 3);
    same(
      await store.deletion.beginErasures([{ actor: ACTOR, reusable: false }], START_MS),
      [{ runningJobs: ['42 runs'] }],
      'the erasure',
    );
    same(await store.deletion.unfinished(9), [ACTOR], 'the unfinished erasures');
    same(
      [await positions(store, 2), await store.actors({ limit: 9 })],
      [[2, 3], []],
      'its entries, and the actors',
    );
    for (const stage of ['begun', 'finished']) {
      for (const write of [append(ACTOR, entry(4)), creation('42'), MAIL])
        same(await outcomes(store, write), ['erased'], `a write when the erasure is ${stage}`);
      same((await store.load([ACTOR])).map(codeOf), ['erased'], `a load when the erasure is ${stage}`);
      same(await store.deletion.purge([ACTOR, OTHER]), true, 'whether the purge is complete');
    }
    await erase(store, ACTOR, true);
    same(
      [await outcomes(store, MAIL), await store.deletion.unfinished(9)],
      [['erased'], []],
      'a write after a reusable erasure too',
    );
  }),

  testCase('a reusable address takes no write that was meant for the erased actor', async (store) => {
    await fill(store, '42', 2);
    await erase(store, ACTOR, true);
    same(await store.load([ACTOR]), [{ head: 0, generation: 1, entries: [], tasks: [] }], 'the new actor');
    same(await outcomes(store, { ...creation('42'), generation: 0 }), ['conflict'], 'an old first write');
    same(await outcomes(store, { ...creation('42'), generation: 1 }), ['ok'], 'a new first write');
    for (const write of [append(ACTOR, entry(2)), MAIL]) {
      same(await outcomes(store, { ...write, generation: 0 }), ['conflict'], 'an old write');
      same(await outcomes(store, { ...write, generation: 1 }), ['ok'], 'a new write');
    }
    same(await outcomes(store, append(ACTOR, entry(3))), ['ok'], 'a write that names no generation');
    same(await store.deletion.compact(compaction(1, 1)), false, 'an old compaction');
    await erase(store, ACTOR, true);
    same(
      await store.deletion.tombstones(undefined, 9),
      [{ hash: addressHash(ACTOR), generation: 2 }],
      'the tombstones',
    );
  }),

  testCase('no write is taken for a generation that an address has yet to reach', async (store) => {
    same(await outcomes(store, { ...creation('42'), generation: 1 }), ['conflict'], 'a first write');
    await commit(store, creation('42'));
    for (const write of [append(ACTOR, entry(2)), MAIL])
      same(await outcomes(store, { ...write, generation: 1 }), ['conflict'], 'a later write');
  }),

  testCase('a page of the wake index can begin after a task of an erased actor', async (store) => {
    const putTasks = [task('timer', 't', 5)];
    await commit(store, ...range(1, 12).map((key) => ({ ...creation(String(key)), putTasks })));
    const all = await store.due({ untilMs: 5, limit: 20 });
    await erase(store, all[1]!.actor, false);
    same(await store.due({ untilMs: 5, after: all[1], limit: 20 }), all.slice(2), 'the next page');
  }),

  testCase('a page of actors can begin after one that has been erased', async (store) => {
    await commit(store, ...range(1, 12).map((key) => creation(String(key))));
    const all = (await store.actors({ limit: 20 })).map(({ address }) => address);
    await erase(store, all[5]!, false);
    same(
      (await store.actors({ after: all[5], limit: 20 })).map(({ address }) => address),
      all.slice(6),
      'the rest',
    );
  }),

  testCase('tombstones from another copy erase the actors that they cover', async (store) => {
    const [gone, reused, renewed, mailed, unknown] = ['1', '2', '3', '4', '5'].map((key) =>
      addressOf(key),
    ) as [string, string, string, string, string];
    await erase(store, renewed, true);
    await commit(store, ...['1', '2', '3', '6'].map((key) => creation(key)), { ...MAIL, actor: mailed });
    const tombstones = [
      ...[gone, mailed, unknown].map((actor) => ({ hash: addressHash(actor) })),
      { hash: addressHash(reused), generation: 2 },
      { hash: addressHash(renewed), generation: 1 },
    ].sort((a, b) => (a.hash < b.hash ? -1 : 1));
    sameMembers(
      await store.deletion.applyTombstones(tombstones, START_MS),
      [gone, reused, mailed],
      'the erased actors',
    );
    await store.deletion.purge(await store.deletion.unfinished(9));
    same(await store.deletion.applyTombstones(tombstones, START_MS), [], 'those erased the second time');
    sameMembers(
      (await store.actors({ limit: 9 })).map(({ key }) => key),
      ['3', '6'],
      'the actors',
    );
    same(
      [(await store.deletion.extent(unknown)).erased, (await store.deletion.extent(reused)).generation],
      [true, 2],
      'the addresses',
    );
    const page = await store.deletion.tombstones(undefined, 2);
    same([...page, ...(await store.deletion.tombstones(page[1]!.hash, 9))], tombstones, 'the tombstones');
  }),

  testCase(
    'ended actors are listed by the time of their end, and erased only while that holds',
    async (store) => {
      const end = (
        key: string,
        time: number,
        status: 'done' | 'terminated' | 'paused',
        position = 2,
      ): Promise<void> => commit(store, append(addressOf(key), entry(position, { time }), { status }));
      await commit(
        store,
        ...range(1, 7).map((key) => creation(String(key))),
        creation('8', { status: 'done' }, INVOICE),
      );
      for (const [key, time] of Object.entries({ 1: 30, 2: 10, 3: 10, 4: 10, 5: 31 }))
        await end(key, time, 'done');
      await end('6', 20, 'terminated');
      await end('4', 12, 'paused', 3);
      await commit(
        store,
        { actor: addressOf('1'), putTasks: [task('send', 's', 1)] },
        { actor: addressOf('6'), jobs: [put('j')] },
      );
      await commit(store, {
        actor: addressOf('2'),
        putTasks: [task('mail', 'parked', null)],
        jobs: [put('f', { status: 'failed' })],
      });
      const query = { type: ORDER, untilMs: 30, limit: 1 };
      const [first] = await store.deletion.ended(query);
      const erasures = [
        { actor: first!.actor, reusable: false, ifEndedAtMs: 10 },
        { actor: addressOf('4'), reusable: false, ifEndedAtMs: 10 },
      ];
      same(
        await store.deletion.beginErasures(erasures, START_MS),
        [{ runningJobs: [] }, undefined],
        'the erasures',
      );
      const ended = [first!, ...(await store.deletion.ended({ ...query, after: first!.cursor, limit: 9 }))];
      same(
        ended.map(({ endedAtMs, isBusy }) => [endedAtMs, isBusy]),
        [
          [10, false],
          [10, false],
          [20, true],
          [30, true],
        ],
        'the ended actors',
      );
      same(
        (await store.deletion.extent(addressOf('4'))).erased,
        false,
        'whether the actor that runs again is erased',
      );
    },
  ),

  testCase('cancelling all jobs of an actor leaves those that are done', async (store) => {
    await fill(store, '42', 2);
    await commit(store, { actor: ACTOR, jobs: [{ kind: 'cancel' }] });
    same(
      [await idsOf(listed(store)), await idsOf(listed(store, { status: 'done' }))],
      [[], ['42 is done']],
      'the jobs',
    );
  }),
];
