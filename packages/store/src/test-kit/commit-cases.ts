import type { JournalStore } from '../journal/journal-store.js';
import type { ActorWrite } from '../journal/write.js';
import {
  ACTOR,
  addressOf,
  append,
  commit,
  creation,
  entry,
  keysOfOneShard,
  letter,
  outcomes,
  range,
  task,
} from './samples.js';
import { same, sameMembers, testCase } from './test-case.js';

/** A write that touches all that the store keeps of an actor. */
function touchEverything(position: number): ActorWrite {
  return {
    ...append(ACTOR, entry(position), { entered: ['paid'], exited: ['open'], status: 'done' }),
    putTasks: [task('timer', 'new', 1)],
    removeTasks: [{ kind: 'mail', id: 'waiting' }],
    deadLetters: [letter('new')],
    retireDeadLetters: ['old'],
    snapshot: { position, body: '{}' },
  };
}

const FIRST: ActorWrite = {
  ...creation('42'),
  putTasks: [task('mail', 'waiting', 1)],
  deadLetters: [letter('old')],
};

function everythingIn(store: JournalStore): Promise<unknown[]> {
  return Promise.all([
    store.load([ACTOR]),
    store.due({ untilMs: 10, limit: 10 }),
    store.deadLetters(ACTOR),
    store.actors({ limit: 10 }),
    store.known(['m2', 'm3', 'new'].map((messageId) => ({ actor: ACTOR, messageId }))),
  ]);
}

const fenced = (position: number, epoch: number, scope = 'urn:example:shard:0'): ActorWrite => ({
  ...(position === 1 ? creation('42') : append(ACTOR, entry(position))),
  fencing: { scope, epoch },
});

/** Compare-and-set, atomicity and fencing. */
export const commitCases = [
  testCase('an actor is always in the same shard', async (store) => {
    const shards = () => range(1, 20).map((key) => store.shardIndex(addressOf(String(key))));
    const before = shards();
    await commit(store, creation('1'));
    same(shards(), before, 'shards');
    same(before.every(Number.isInteger), true, 'whole numbers');
  }),

  testCase('a write at any position but the head is a conflict, and changes nothing', async (store) => {
    same(await outcomes(store, touchEverything(2)), ['conflict'], 'ahead of an empty journal');
    await commit(store, FIRST);
    const before = await everythingIn(store);
    same(await outcomes(store, touchEverything(1)), ['conflict'], 'behind the head');
    same(await outcomes(store, touchEverything(3)), ['conflict'], 'ahead of the head');
    same(await everythingIn(store), before, 'the store');
  }),

  testCase('a write without entries checks the head only if it expects one', async (store) => {
    await commit(store, creation('42'));
    const put = (id: string, expected?: number) =>
      outcomes(store, { actor: ACTOR, expected, putTasks: [task('work', id, 1)] });
    same([await put('a', 0), await put('b', 1), await put('c')], [['conflict'], ['ok'], ['ok']], 'outcomes');
    same(await store.tasks(ACTOR, 'work'), [task('work', 'b', 1), task('work', 'c', 1)], 'tasks');
    same(await store.head(ACTOR), 1, 'head');
  }),

  testCase(
    'a write that has missed a dead letter is a conflict, though the head has not moved',
    async (store) => {
      await commit(store, { ...FIRST, letterCount: 0 });
      await commit(store, {
        actor: ACTOR,
        expected: 1,
        letterCount: 1,
        deadLetters: [letter('m2'), letter('old')],
      });
      const before = await everythingIn(store);
      for (const letterCount of [0, 1, 2, 4]) {
        same(await outcomes(store, { ...touchEverything(2), letterCount }), ['conflict'], 'with an entry');
        same(
          await outcomes(store, { actor: ACTOR, letterCount, deadLetters: [letter('new')] }),
          ['conflict'],
          'with none',
        );
      }
      same(await everythingIn(store), before, 'the store');
      same(await outcomes(store, { ...touchEverything(2), letterCount: 3 }), ['ok'], 'at the present count');
      const [loaded] = await store.load([ACTOR]);
      same(loaded instanceof Error ? loaded : loaded!.letterCount, 4, 'the count');
    },
  ),

  testCase('of a dead letter and an entry that race for one message, one wins', async (store) => {
    for (const key of range(1, 10).map(String)) {
      const actor = addressOf(key);
      await commit(store, creation(key));
      const rivals = [{ actor, expected: 1, deadLetters: [letter('m2')] }, append(actor, entry(2))];
      const results = await Promise.all(rivals.map((rival) => outcomes(store, { ...rival, letterCount: 0 })));
      sameMembers(results.flat(), ['ok', 'conflict'], 'outcomes');
    }
  }),

  testCase('entries with a gap, or with no expected position, are invalid', async (store) => {
    await commit(store, FIRST);
    const before = await everythingIn(store);
    const faults = [{ entries: [entry(3)] }, { entries: [entry(2), entry(4)] }, { expected: undefined }];
    for (const fault of faults) {
      same(await outcomes(store, { ...touchEverything(2), ...fault }), ['invalid-write'], 'outcome');
    }
    same(await everythingIn(store), before, 'the store');
  }),

  testCase('a refused write fails no other in its commit', async (store) => {
    const keys = keysOfOneShard(store, 4) as [string, string, string, string];
    const writes = [
      creation(keys[0]),
      append(addressOf(keys[1]), entry(5)),
      { ...creation(keys[2]), entries: [entry(2)] },
      creation(keys[3]),
    ];
    same(await outcomes(store, ...writes), ['ok', 'conflict', 'invalid-write', 'ok'], 'outcomes');
    same(await Promise.all(writes.map(({ actor }) => store.head(actor))), [1, 0, 0, 1], 'heads');
  }),

  testCase('of writers that race for a position, one wins', async (store) => {
    await commit(store, creation('42'));
    const rivals = range(1, 6).map((rival) =>
      entry(2, { input: { messageId: `rival ${rival}`, name: 'tick' } }),
    );
    const results = (await Promise.all(rivals.map((rival) => outcomes(store, append(ACTOR, rival))))).flat();
    sameMembers(results, ['ok', ...range(1, 5).map(() => 'conflict')], 'outcomes');
    same(await store.read(ACTOR, 2, 10), [rivals[results.indexOf('ok')]], 'entries');
  }),

  testCase('one commit takes hundreds of actors', async (store) => {
    const writes = keysOfOneShard(store, 300).map((key) => creation(key));
    await commit(store, ...writes);
    const expected = writes.map(() => ({ head: 1, entries: [entry(1)], tasks: [] }));
    same(await store.load(writes.map(({ actor }) => actor)), expected, 'load');
  }),

  testCase('a token below the highest of its scope is fenced, or else tokens are refused', async (store) => {
    if (!store.capabilities.fencing) {
      same(await outcomes(store, fenced(1, 1)), ['unsupported'], 'outcome');
      return same(await store.head(ACTOR), 0, 'head');
    }
    await commit(store, { ...FIRST, fencing: fenced(1, 5).fencing });
    const before = await everythingIn(store);
    same(
      await outcomes(store, { ...touchEverything(2), fencing: fenced(2, 4).fencing }),
      ['fenced'],
      'a lower epoch',
    );
    same(await everythingIn(store), before, 'the store');
    same(await outcomes(store, fenced(2, 5)), ['ok'], 'the same epoch');
    same(await outcomes(store, fenced(3, 6)), ['ok'], 'a higher epoch');
    same(await outcomes(store, fenced(4, 5)), ['fenced'], 'the epoch that was replaced');
    same(await outcomes(store, fenced(4, 1, 'urn:example:shard:1')), ['ok'], 'another scope');
  }),

  testCase('an epoch covers every actor of its scope, and writes without entries', async (store) => {
    const actor = addressOf(keysOfOneShard(store, 2)[1]!);
    await outcomes(store, fenced(1, 2));
    const stale = { actor, fencing: fenced(1, 1).fencing, putTasks: [task('work', 'w', 1)] };
    same(await outcomes(store, stale), [store.capabilities.fencing ? 'fenced' : 'unsupported'], 'outcome');
    same(await store.tasks(actor, 'work'), [], 'tasks');
  }),

  testCase('close waits for a commit in flight', async (store) => {
    const committing = outcomes(store, creation('42'));
    await store.close();
    same(await committing, ['ok'], 'outcome');
  }),
];
