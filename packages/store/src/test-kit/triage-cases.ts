import { ENTRY_PAGE_BYTES } from '../journal/page-size.js';
import {
  type ClusterEvent,
  KEPT_CLUSTER_EVENTS,
  type LetterQuery,
  type TriageStore,
} from '../journal/triage-store.js';
import type { Storage } from '../storage.js';
import { MAILER, WORKER, put, write } from './job-samples.js';
import {
  ACTOR,
  ODD_TEXTS,
  START_MS,
  addressOf,
  append,
  commit,
  creation,
  entry,
  keysOfOneShard,
  letter,
  range,
  task,
} from './samples.js';
import { type StoreTestCase, same, sameMembers, testCase } from './test-case.js';

function triageCase(
  name: string,
  check: (triage: TriageStore, store: Storage) => Promise<void>,
): StoreTestCase {
  return testCase(name, async (store) => check(await store.triage!(), store));
}

async function letterIds(triage: TriageStore, query: Partial<LetterQuery> = {}): Promise<string[]> {
  const ids: string[] = [];
  let after: string | undefined;
  do {
    const page = await triage.deadLetters({ limit: 3, ...query, after });
    ids.push(...page.letters.map((each) => each.letter.message.messageId));
    after = page.next;
  } while (after !== undefined);
  return ids;
}

/** The contract of `TriageStore`, for a backend that has `triage`. */
export const triageTestCases: StoreTestCase[] = [
  triageCase(
    'dead letters are listed newest first, across actors and by reason, and counted',
    async (triage, store) => {
      for (const n of range(1, 10)) {
        const fields = { time: START_MS + n, reason: n % 2 ? 'unhandled' : 'error' };
        const message = { messageId: String(n), name: ',"reason":"poison"', payload: ODD_TEXTS.join() };
        await commit(store, {
          actor: addressOf(String(n % 4)),
          deadLetters: [letter('', { ...fields, message })],
        });
      }
      await commit(store, { actor: addressOf('1'), retireDeadLetters: ['9'] });
      same(await letterIds(triage), ['10', '8', '7', '6', '5', '4', '3', '2', '1'], 'all');
      same(await letterIds(triage, { reason: 'unhandled' }), ['7', '5', '3', '1'], 'of one reason');
      same(await letterIds(triage, { actor: addressOf('2') }), ['10', '6', '2'], 'of one actor');
      same(await letterIds(triage, { actor: addressOf('2'), reason: 'unhandled' }), [], 'of both');
      same((await triage.deadLetters({ limit: 1 })).letters[0]?.actor, addressOf('2'), 'the actor');
      const counts = (error: number, unhandled: number): unknown[] => [
        { reason: 'error', letters: error },
        { reason: 'unhandled', letters: unhandled },
      ];
      sameMembers(await triage.deadLetterCounts(100), counts(5, 4), 'the counts');
      sameMembers(await triage.deadLetterCounts(2), counts(2, 2), 'the counts up to a bound');
    },
  ),

  triageCase(
    'a page of large dead letters stops early, and the next goes on from there',
    async (triage, store) => {
      const payload = 'x'.repeat(ENTRY_PAGE_BYTES / 2);
      for (const messageId of ['a', 'b', 'c'])
        await commit(store, {
          actor: ACTOR,
          deadLetters: [letter('', { message: { messageId, name: 'large', payload } })],
        });
      same((await triage.deadLetters({ limit: 3 })).letters.length, 2, 'the first page');
      same(await letterIds(triage), ['c', 'b', 'a'], 'all');
    },
  ),

  triageCase(
    'jobs that are tried again are listed and counted apart from the rest of a backlog',
    async (triage, store) => {
      const again = { attempts: 1, outcome: '{}' };
      await write(
        store,
        put('first', { createdAtMs: START_MS - 5 }),
        put('waits again', again),
        put('runs again', { ...again, status: 'running' }),
        put('failed', { ...again, status: 'failed', dueAtMs: null, createdAtMs: 0 }),
        put('mail', { ...again, worker: MAILER }),
      );
      const page = await triage.retryingJobs({ limit: 2 });
      const rest = await triage.retryingJobs({ limit: 2, after: page.at(-1)?.cursor });
      same(
        [...page, ...rest].map(({ id }) => id),
        ['waits again', 'runs again', 'mail'],
        'the jobs',
      );
      same((await triage.retryingJobs({ worker: MAILER, limit: 9 })).length, 1, 'of one worker');
      same((await triage.retryingJobs({ actor: ACTOR, limit: 9 })).length, 3, 'of one actor');
      same(await triage.retryingJobs({ actor: addressOf('other'), limit: 9 }), [], 'of another actor');
      const mail = { worker: MAILER, waiting: 1, running: 0, failed: 0, retrying: 1, oldestAtMs: START_MS };
      const payments = { worker: WORKER, running: 1, failed: 1, oldestAtMs: START_MS - 5 };
      sameMembers(await triage.backlogs(9), [mail, { ...payments, waiting: 2, retrying: 2 }], 'the backlogs');
      sameMembers(
        await triage.backlogs(1),
        [mail, { ...payments, waiting: 1, retrying: 1 }],
        'up to a bound',
      );
    },
  ),

  triageCase(
    'a trouble keeps the position at which it was found, and goes unless it is found again',
    async (triage, store) => {
      const found = {
        kind: 'diverged',
        message: ODD_TEXTS.join(),
        foundAtMs: START_MS,
        untilMs: null,
      } as const;
      await commit(store, creation('42'), creation('43'));
      await triage.putTroubles(['42', '43', 'none'].map((key) => ({ ...found, actor: addressOf(key) })));
      await commit(store, append(ACTOR, entry(2), { status: 'paused' }));
      const listed = { ...found, actor: ACTOR, position: 1, head: 2, status: 'paused' };
      same(await triage.troubles({ kind: 'diverged', actor: ACTOR, limit: 9 }), [listed], 'of one actor');
      same(await triage.troubles({ kind: 'runaway', limit: 9 }), [], 'of another kind');
      const next = await triage.troubles({ kind: 'diverged', actor: ACTOR, after: ACTOR, limit: 9 });
      same(next, [], 'the second page of one actor');
      const [first] = await triage.troubles({ kind: 'diverged', limit: 1 });
      const rest = await triage.troubles({ kind: 'diverged', after: first!.actor, limit: 9 });
      sameMembers(
        [first!, ...rest].map(({ actor }) => actor),
        [ACTOR, addressOf('43')],
        'two pages',
      );

      await triage.putTroubles([{ ...found, actor: ACTOR, foundAtMs: START_MS + 1 }]);
      await triage.removeTroubles([first!, ...rest]);
      const again = { ...listed, position: 2, foundAtMs: START_MS + 1 };
      same(await triage.troubles({ kind: 'diverged', limit: 9 }), [again], 'after a removal');
    },
  ),

  triageCase('troubles go with an erased actor, and a page goes on from one', async (triage, store) => {
    const found = { kind: 'diverged', message: 'secret', foundAtMs: START_MS, untilMs: null } as const;
    const keys = keysOfOneShard(store, 4);
    await commit(store, ...keys.slice(1).map((key) => creation(key)));
    await commit(store, { actor: ACTOR, putTasks: [task('mail', 'm', null)] });
    await triage.putTroubles(keys.map((key) => ({ ...found, actor: addressOf(key) })));
    const listed = async (after?: string): Promise<string[]> =>
      (await triage.troubles({ kind: 'diverged', after, limit: 9 })).map(({ actor }) => actor);
    const [first, second, third, ...rest] = await listed();
    same(rest, [], 'that of an actor with only mail');
    await store.deletion.beginErasures([{ actor: second!, reusable: true }], START_MS);
    while (!(await store.deletion.purge([second!])));
    same(await listed(second), [third], 'the page after the erased actor');
    await commit(store, { ...creation(keys.find((key) => addressOf(key) === second)!), generation: 1 });
    same(await listed(), [first, third], 'after its address is used again');
  }),

  triageCase('a cluster event is kept once, and the oldest make room', async (triage) => {
    const event = (n: number): ClusterEvent => ({
      id: `e${n}`,
      kind: 'joined',
      timeMs: n,
      member: { id: 'm', name: 'nul\0' },
    });
    same(await triage.clusterEvents(9), [], 'at first');
    await triage.addClusterEvents([event(1), event(2)]);
    await triage.addClusterEvents([{ ...event(1), timeMs: 9 }, event(3)]);
    same(await triage.clusterEvents(9), [3, 2, 1].map(event), 'the events');
    await triage.addClusterEvents(range(4, KEPT_CLUSTER_EVENTS + 1).map(event));
    same((await triage.clusterEvents(2 * KEPT_CLUSTER_EVENTS)).at(-1), event(2), 'the oldest that is kept');
  }),

  triageCase("an erased actor does not have the next actor's troubles", async (triage, store) => {
    const next = keysOfOneShard(store, 2)[1]!;
    await commit(store, creation('42'));
    await store.deletion.beginErasures([{ actor: ACTOR, reusable: false }], START_MS);
    await store.deletion.purge([ACTOR]);
    await commit(store, creation(next));
    await triage.putTroubles([
      { actor: addressOf(next), kind: 'damaged', message: '', foundAtMs: 1, untilMs: null },
    ]);
    same(await triage.troubles({ kind: 'damaged', actor: ACTOR, limit: 9 }), [], 'its troubles');
  }),
];
