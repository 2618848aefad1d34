import type { Entry } from '../journal/entry.js';
import type { StoredActor } from '../journal/journal-store.js';
import {
  ACTOR,
  addressOf,
  append,
  commit,
  creation,
  entry,
  keysOfOneShard,
  ODD_TEXTS,
  range,
  task,
  V2,
} from './samples.js';
import { same, testCase } from './test-case.js';

function fullEntry(position: number, text: string): Entry {
  const json = JSON.stringify({ text });
  return entry(position, {
    input: {
      messageId: `id ${text}`,
      name: text,
      payload: json,
      origin: text,
      originType: text,
      sendId: text,
      correlationId: text,
      answers: text,
      invokeId: text,
      child: text,
      platform: true,
      raw: text,
      verifiedSender: text,
    },
    sends: [
      { to: text, name: text, payload: json, sendId: text, correlationId: text },
      { to: ACTOR, name: 'bare' },
    ],
    timers: [{ id: text, name: text, dueAtMs: 2 ** 45 }],
    cancelled: [text, 'other'],
    digest: 'a-b_c0123XY',
    detail: json,
  });
}

const snapshotAt = (position: number) => ({ position, body: JSON.stringify({ position, text: ODD_TEXTS }) });

/** Entries, snapshots and loading. */
export const entryCases = [
  testCase('an unknown actor has nothing', async (store) => {
    same(await store.head(ACTOR), 0, 'head');
    same(await store.read(ACTOR, 1, 10), [], 'entries');
    same(await store.load([ACTOR]), [{ head: 0, entries: [], tasks: [] }], 'load');
    same(await store.snapshot(ACTOR, 10), undefined, 'snapshot');
    same(await store.tasks(ACTOR, 'timer'), [], 'tasks');
    same(await store.deadLetters(ACTOR), [], 'dead letters');
    same(
      [await store.actors({ limit: 10 }), await store.counts(), await store.versions()],
      [[], [], []],
      'lists',
    );
  }),

  testCase('empty batches are answered with empty lists', async (store) => {
    same([await store.commit([]), await store.load([]), await store.known([])], [[], [], []], 'answers');
  }),

  testCase('every field of an entry comes back as it was written', async (store) => {
    const entries = ['', ...ODD_TEXTS].map((text, index) => fullEntry(index + 2, text));
    await commit(store, creation('42'));
    await commit(store, { actor: ACTOR, expected: 1, entries });
    same(await store.read(ACTOR, 2, 100), entries, 'entries');
    same(await store.head(ACTOR), entries.length + 1, 'head');
  }),

  testCase('entries of every kind are kept, with or without an input', async (store) => {
    const kinds = ['start', 'fork', 'migration'] as const;
    const entries = kinds.map((kind, index) => entry(index + 1, { kind, input: undefined }));
    const migrated = entry(4, { kind: 'migration', input: undefined, version: V2 });
    await commit(store, { ...creation('42'), entries });
    await commit(store, append(ACTOR, migrated, { version: V2 }));
    same(await store.read(ACTOR, 1, 10), [...entries, migrated], 'entries');
  }),

  testCase('a large payload and half a surrogate pair survive', async (store) => {
    const input = {
      messageId: 'big',
      name: 'half \ud800',
      payload: JSON.stringify('x\u00e9'.repeat(500_000)),
    };
    await commit(store, { ...creation('42'), entries: [entry(1, { input })] });
    same(await store.read(ACTOR, 1, 1), [entry(1, { input })], 'entry');
  }),

  testCase('read starts at a position and stops at the limit or the head', async (store) => {
    await commit(store, { ...creation('42'), entries: range(1, 12).map((position) => entry(position)) });
    const positions = async (from: number, limit: number) =>
      (await store.read(ACTOR, from, limit)).map(({ position }) => position);
    same(await positions(8, 4), [8, 9, 10, 11], 'a middle page');
    same(await positions(11, 100), [11, 12], 'the last page');
    same([await positions(13, 5), await positions(99, 1)], [[], []], 'pages past the head');
  }),

  testCase('odd keys are distinct actors', async (store) => {
    const first = (key: string) => entry(1, { input: { messageId: 'm1', name: key } });
    await commit(store, ...ODD_TEXTS.map((key) => ({ ...creation(key), entries: [first(key)] })));
    for (const key of ODD_TEXTS) same(await store.read(addressOf(key), 1, 5), [first(key)], 'journal');
  }),

  testCase('changing what was written or read does not change the store', async (store) => {
    const written = fullEntry(1, 'text');
    const putTasks = [task('send', 's', 1)];
    const snapshot = snapshotAt(1);
    await commit(store, { ...creation('42'), entries: [written], putTasks, snapshot });
    const [loaded] = (await store.load([ACTOR])) as StoredActor[];
    for (const held of [written, ...(await store.read(ACTOR, 1, 1))]) {
      for (const part of [held.input, held.sends[0], held.timers[0]]) Reflect.set(part!, 'name', 'changed');
    }
    for (const held of [putTasks[0], snapshot, loaded?.tasks[0], loaded?.snapshot])
      Reflect.set(held!, 'body', '0');
    same(await store.read(ACTOR, 1, 1), [fullEntry(1, 'text')], 'entries');
    same(await store.tasks(ACTOR, 'send'), [task('send', 's', 1)], 'tasks');
    same(await store.snapshot(ACTOR, 1), snapshotAt(1), 'snapshot');
  }),

  testCase('the two newest snapshots are kept', async (store) => {
    await commit(store, creation('42'));
    for (const position of range(2, 7)) {
      const snapshot = position % 2 === 0 ? snapshotAt(position) : undefined;
      await commit(store, { ...append(ACTOR, entry(position)), snapshot });
    }
    const found = await Promise.all([7, 6, 5, 4, 3].map((position) => store.snapshot(ACTOR, position)));
    same(found, [snapshotAt(6), snapshotAt(6), snapshotAt(4), snapshotAt(4), undefined], 'snapshots');
  }),

  testCase('a snapshot can be written after its entry, and written again', async (store) => {
    await commit(store, { ...creation('42'), entries: [entry(1), entry(2)], snapshot: snapshotAt(1) });
    await commit(store, { actor: ACTOR, snapshot: { position: 2, body: '"damaged"' } });
    await commit(store, { actor: ACTOR, snapshot: snapshotAt(2) });
    same(
      [await store.snapshot(ACTOR, 2), await store.snapshot(ACTOR, 1)],
      [snapshotAt(2), snapshotAt(1)],
      'snapshots',
    );
  }),

  testCase(
    'load gives the newest snapshot, the entries after it, and sends, mail and work that is never due, in order',
    async (store) => {
      const [, other, unknown] = keysOfOneShard(store, 3) as [string, string, string];
      const tasks = [
        task('send', 'z', 9),
        task('mail', 'y', null),
        task('work', 'mark', null),
        task('send', 'a', 1),
        task('mail', 'b', 5),
      ];
      const putTasks = [task('timer', 't', 1), ...tasks, task('work', 'w', 1)];
      await commit(store, { ...creation('42'), snapshot: snapshotAt(1), putTasks }, creation(other));
      await commit(store, {
        actor: ACTOR,
        expected: 1,
        entries: [entry(2), entry(3), entry(4)],
        snapshot: snapshotAt(2),
      });
      const expected = [
        { head: 1, entries: [entry(1)], tasks: [] },
        { head: 0, entries: [], tasks: [] },
        { head: 4, snapshot: snapshotAt(2), entries: [entry(3), entry(4)], tasks },
      ];
      same(await store.load([addressOf(other), addressOf(unknown), ACTOR]), expected, 'load');
    },
  ),

  testCase('read gives the rest of a journal that is too long to load', async (store) => {
    const entries = range(1, 1200).map((position) => entry(position));
    await commit(store, { ...creation('42'), entries });
    const [loaded] = (await store.load([ACTOR])) as [StoredActor];
    same([loaded.head, loaded.entries.length >= 1000], [1200, true], 'head, and whether 1,000 were loaded');
    same(
      [...loaded.entries, ...(await store.read(ACTOR, loaded.entries.length + 1, 1200))],
      entries,
      'entries',
    );
  }),

  testCase('a page of large entries stops at about 8 MB, and always has one', async (store) => {
    const entries = [3, 3, 3, 3, 10, 0].map((megabytes, index) =>
      entry(index + 1, {
        input: { messageId: `m${index}`, name: 'large', payload: '1'.repeat(megabytes * 1e6 + 1) },
      }),
    );
    await commit(store, { ...creation('42'), entries });
    const positionsOf = (page: readonly Entry[]): number[] => page.map(({ position }) => position);
    const [loaded] = (await store.load([ACTOR])) as [StoredActor];
    for (const page of [loaded.entries, await store.read(ACTOR, 1, 10)]) {
      same(page.length >= 1 && page.length <= 3, true, 'whether the first page has one to three entries');
      same(positionsOf(page), range(1, page.length), 'the first page');
    }
    same(positionsOf(await store.read(ACTOR, 5, 10)), [5], 'the page of an entry that fills one');
    same(positionsOf(await store.read(ACTOR, 6, 10)), [6], 'the last page');
  }),
];
