import type { ActorQuery, ActorSummary, JournalStore } from '../journal/journal-store.js';
import {
  ACTOR,
  addressOf,
  append,
  change,
  commit,
  creation,
  entry,
  INVOICE,
  letter,
  ODD_TEXTS,
  ORDER,
  range,
  START_MS,
  task,
  V1,
  V2,
} from './samples.js';
import { same, sameMembers, testCase } from './test-case.js';

const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : 1);

async function allActors(store: JournalStore, query: Partial<ActorQuery> = {}): Promise<ActorSummary[]> {
  const { limit = 100 } = query;
  const page = await store.actors({ ...query, limit });
  same(page.length <= limit, true, 'whether a page is within its limit');
  const rest = page.length < limit ? [] : await allActors(store, { ...query, after: page.at(-1)?.address });
  return [...page.map((actor) => ({ ...actor, states: actor.states.toSorted(byId) })), ...rest];
}

async function selects(store: JournalStore, query: Partial<ActorQuery>, keys: string[]): Promise<void> {
  sameMembers(
    (await allActors(store, query)).map(({ key }) => key),
    keys,
    JSON.stringify(query),
  );
}

async function populate(store: JournalStore): Promise<void> {
  await commit(
    store,
    creation('a'),
    creation('b'),
    creation('c'),
    creation('d', { version: V2 }),
    creation('e', {}, INVOICE),
  );
  await commit(store, append(addressOf('b'), entry(2), { exited: ['open'], entered: ['paid'] }));
  await commit(
    store,
    append(addressOf('c'), entry(2, { time: START_MS + 50 }), {
      exited: ['open'],
      entered: ['paid'],
      status: 'done',
    }),
  );
}

/** The current state of actors. */
export const actorCases = [
  testCase('a summary follows each change, and tells when each state was entered', async (store) => {
    await commit(store, creation('42', { entered: ['outer', 'open'] }));
    const changes = [
      change({ exited: ['open'], entered: ['paid'] }),
      undefined,
      change({ exited: ['paid'], entered: ['open'] }),
    ];
    await commit(store, { actor: ACTOR, expected: 1, entries: [entry(2), entry(3), entry(4)], changes });
    await commit(store, append(ACTOR, entry(5), { status: 'done' }));
    await commit(store, append(ACTOR, entry(6)));
    const states = [
      { id: 'open', enteredAtMs: START_MS + 4 },
      { id: 'outer', enteredAtMs: START_MS + 1 },
    ];
    const summary = {
      address: ACTOR,
      type: ORDER,
      key: '42',
      version: V1,
      status: 'done',
      position: 6,
      states,
    };
    same(await allActors(store), [summary], 'actors');
  }),

  testCase('a state that is kept through changes of version keeps its time', async (store) => {
    const timesNow = async (): Promise<unknown> =>
      (await allActors(store))[0]?.states.map(({ id, enteredAtMs }) => [id, enteredAtMs - START_MS]);
    const toVersion = (version: string, formerIds: Record<string, string>, ...others: string[]) => {
      return { version, entered: [...Object.keys(formerIds), ...others], kept: Object.entries(formerIds) };
    };
    await commit(store, creation('42', { entered: ['a', 'same', 'dropped'] }));
    await commit(store, append(ACTOR, entry(2), { entered: ['b'] }));
    await commit(
      store,
      append(ACTOR, entry(3, { version: V2 }), toVersion(V2, { a: 'b', b: 'a', same: 'same' }, 'new')),
    );
    same(
      await timesNow(),
      [
        ['a', 2],
        ['b', 1],
        ['new', 3],
        ['same', 1],
      ],
      'times after a swap',
    );
    await selects(store, { inState: 'b', enteredBefore: START_MS + 2 }, ['42']);

    const changes = [
      change({ exited: ['new'], entered: ['late'] }),
      change(toVersion(V1, { c: 'a', b: 'b', later: 'late', same: 'same' })),
      change(toVersion(V2, { d: 'c', b: 'b', latest: 'later', same: 'same' })),
      change({ exited: ['b', 'same'] }),
      change({ entered: ['b'] }),
    ];
    const entries = changes.map((_, index) => entry(4 + index, { version: index === 1 ? V1 : V2 }));
    await commit(store, { actor: ACTOR, expected: 3, entries, changes });
    same(
      await timesNow(),
      [
        ['b', 8],
        ['d', 2],
        ['latest', 4],
      ],
      'times after several changes in one write',
    );
  }),

  testCase('a change of version leaves every state first', async (store) => {
    await commit(store, creation('42', { entered: ['kept', 'dropped'] }));
    await commit(store, append(ACTOR, entry(2, { version: V2 }), { version: V2, entered: ['kept', 'new'] }));
    const [actor] = await allActors(store);
    const states = ['kept', 'new'].map((id) => ({ id, enteredAtMs: START_MS + 2 }));
    same([actor?.version, actor?.states], [V2, states], 'version and states');
    await selects(store, { version: V1 }, []);
    await selects(store, { inState: 'dropped' }, []);
    await selects(store, { inState: 'kept', version: V2 }, ['42']);
  }),

  testCase('an actor without entries is not listed or counted', async (store) => {
    await commit(store, { actor: ACTOR, putTasks: [task('mail', 'm', 1)], deadLetters: [letter('d')] });
    same([await allActors(store), await store.counts()], [[], []], 'actors and counts');
  }),

  testCase('actors are selected by type, version, status and state', async (store) => {
    await populate(store);
    await selects(store, { type: ORDER }, ['a', 'b', 'c', 'd']);
    await selects(store, { type: 'https://example.org/charts' }, []);
    await selects(store, { version: V2 }, ['d']);
    await selects(store, { status: 'done' }, ['c']);
    await selects(store, { inState: 'open' }, ['a', 'd', 'e']);
    await selects(store, { inState: 'open', type: ORDER, version: V1, status: 'running' }, ['a']);
    await selects(store, { inState: 'paid', enteredBefore: START_MS + 50 }, ['b']);
    await selects(store, { inState: 'paid', enteredBefore: START_MS + 51 }, ['b', 'c']);
    await selects(store, { inState: 'missing' }, []);
  }),

  testCase('odd keys and state ids are matched as plain text', async (store) => {
    const stateOf = (key: string) => key.replace('\0', '');
    await commit(store, ...ODD_TEXTS.map((key) => creation(key, { entered: [stateOf(key)] })));
    await selects(store, { limit: 4 }, ODD_TEXTS);
    for (const text of ['a', 'A', '%', '_', '/', '\\', "'", '\u00e9']) {
      await selects(
        store,
        { keyContains: text },
        ODD_TEXTS.filter((key) => key.includes(text)),
      );
    }
    for (const key of ODD_TEXTS) await selects(store, { inState: stateOf(key) }, [key]);
  }),

  testCase('pages of actors neither skip nor repeat', async (store) => {
    const keys = range(1, 40).map(String);
    await commit(store, ...keys.map((key) => creation(key)));
    for (const query of [{}, { type: ORDER }, { inState: 'open' }, { version: V1 }]) {
      await selects(store, { ...query, limit: 7 }, keys);
    }
  }),

  testCase('paging goes on after an actor that no longer matches', async (store) => {
    await commit(store, ...range(1, 9).map((key) => creation(String(key))));
    const all = await allActors(store, { inState: 'open' });
    const page = await store.actors({ inState: 'open', limit: 4 });
    await commit(
      store,
      ...page.map(({ address }) => append(address, entry(2), { exited: ['open'], entered: ['paid'] })),
    );
    same(await allActors(store, { inState: 'open', after: page.at(-1)?.address }), all.slice(4), 'the rest');
  }),

  testCase('actors are counted by type, active state and status', async (store) => {
    await populate(store);
    await commit(store, append(addressOf('e', INVOICE), entry(2), { exited: ['open'], entered: ['sent'] }));
    const counts = (await store.counts()).map((type) => ({ ...type, states: type.states.toSorted(byId) }));
    const orders = ['open', 'paid'].map((id) => ({ id, actors: 2 }));
    const expected = [
      { type: ORDER, actors: 4, states: orders, statuses: { running: 3, paused: 0, done: 1, terminated: 0 } },
      {
        type: INVOICE,
        actors: 1,
        states: [{ id: 'sent', actors: 1 }],
        statuses: { running: 1, paused: 0, done: 0, terminated: 0 },
      },
    ];
    sameMembers(counts, expected, 'counts');
  }),
];
