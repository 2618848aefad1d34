import { changeTo, heldIn, idsOf, job, listed, MAILER, OFFER, put, WORKER, write } from './job-samples.js';
import {
  ACTOR,
  addressOf,
  commit,
  creation,
  keysOfOneShard,
  ODD_TEXTS,
  outcomes,
  range,
  START_MS,
} from './samples.js';
import { same, sameMembers, testCase } from './test-case.js';

const OTHER = addressOf('other');

/** What commits do to jobs, and how jobs are listed. */
export const jobWriteCases = [
  testCase('a job keeps all its fields, and putting it again changes nothing', async (store) => {
    const counts = { attempts: 1, crashes: 2, retries: 3, claims: 4 };
    const times = { createdAtMs: START_MS + 0.1, dueAtMs: START_MS + 1 / 3 };
    const full = job('a', { status: 'running', handle: 'h', key: 'k', outcome: 'o', ...counts, ...times });
    await commit(store, { ...creation('42'), jobs: [put('a', full, 'first'), put('b'), put('a')] });
    await write(store, put('a', {}, 'second'.repeat(1000)));
    same(await listed(store), [full, job('b')], 'jobs');
    same([await store.jobs.body('a'), await store.jobs.body('c')], ['first', undefined], 'bodies');
  }),

  testCase('a refused write puts and removes no job, and the others in its commit do', async (store) => {
    const [, second, third] = keysOfOneShard(store, 3).map((key) => addressOf(key));
    await commit(store, { ...creation('42'), jobs: [put('old')] });
    const results = await outcomes(
      store,
      { ...creation('42'), jobs: [{ kind: 'remove', id: 'old' }, put('refused')] },
      { actor: second!, expected: 5, jobs: [put('refused too')] },
      { actor: third!, jobs: [put('kept')] },
    );
    same(results, ['conflict', 'conflict', 'ok'], 'outcomes');
    same(await idsOf(listed(store)), ['old', 'kept'], 'jobs');
  }),

  testCase('a job with a time that is not finite makes its write invalid', async (store) => {
    const other = addressOf(keysOfOneShard(store, 2)[1]!);
    for (const times of [{ dueAtMs: Infinity }, { createdAtMs: NaN }]) {
      const results = await outcomes(
        store,
        { actor: ACTOR, jobs: [put('a', times)] },
        { actor: other, jobs: [put('b')] },
      );
      same(results, ['invalid-write', 'ok'], 'outcomes');
    }
    same(await idsOf(listed(store)), ['b'], 'jobs');
  }),

  testCase('an address that has only jobs is not an actor', async (store) => {
    await commit(store, { actor: WORKER, jobs: [put('a')] });
    same(await listed(store, { actor: WORKER }), [job('a', { actor: WORKER })], 'jobs');
    same(
      [await store.head(WORKER), await store.actors({ limit: 9 }), await store.counts()],
      [0, [], []],
      'actors',
    );
  }),

  testCase('the job writes of an actor apply in their order', async (store) => {
    await write(store, put('again', {}, 'old'), put('cancelled', { handle: 'h' }));
    await write(
      store,
      put('brief'),
      { kind: 'remove', id: 'brief' },
      { kind: 'remove', id: 'again' },
      put('again', {}, 'new'),
      { kind: 'cancel', handle: 'h' },
      put('late', { handle: 'h' }),
      { kind: 'pause', paused: false },
      { kind: 'pause', paused: true },
      put('last'),
    );
    const expected = [
      job('again', { paused: true }),
      job('late', { handle: 'h', paused: true }),
      job('last'),
    ];
    same(await listed(store), expected, 'jobs');
    same(await store.jobs.body('again'), 'new', 'the body');
  }),

  testCase('a failed job is neither due nor held, and has changed hands', async (store) => {
    await write(store, put('a', { status: 'running', attempts: 2, claims: 2 }), put('b', heldIn('g')));
    await write(store, ...['a', 'b', 'none'].map((id) => ({ kind: 'fail', id, outcome: id }) as const));
    const failed = { status: 'failed', dueAtMs: null } as const;
    same(
      await listed(store),
      [
        job('a', { ...failed, attempts: 2, claims: 3, outcome: 'a' }),
        job('b', { ...failed, claims: 1, outcome: 'b' }),
      ],
      'jobs',
    );
    same([await store.jobs.due(OFFER), await store.jobs.held(OFFER)], [[], []], 'offers');
    same(await store.jobs.body('a'), '{}', 'the body');
  }),

  testCase("a write reaches only its own actor's jobs, and a cancel those with its handle", async (store) => {
    const other = addressOf(keysOfOneShard(store, 2)[1]!);
    await commit(store, { actor: other, jobs: [put('theirs', { handle: '' })] });
    await write(
      store,
      put('a', { handle: '' }),
      put('b', { handle: 'h' }),
      put('c'),
      put('d', { handle: '' }),
    );
    await write(store, { kind: 'cancel', handle: '' });
    same(await idsOf(listed(store)), ['theirs', 'b', 'c'], 'after one handle');
    await write(
      store,
      { kind: 'fail', id: 'theirs', outcome: '' },
      { kind: 'remove', id: 'theirs' },
      { kind: 'pause', paused: true },
      { kind: 'cancel' },
    );
    same(await listed(store), [job('theirs', { actor: other, handle: '' })], 'after all');
  }),

  testCase(
    'a job that is done is cancelled only by its handle, or once it has been failed',
    async (store) => {
      const done = { status: 'done', dueAtMs: null } as const;
      await write(store, put('a', { ...done, handle: 'h' }, ''), put('b', done, ''), put('c', done, ''));
      await write(
        store,
        { kind: 'cancel', handle: 'h' },
        { kind: 'fail', id: 'b', outcome: '' },
        { kind: 'cancel' },
      );
      same([await idsOf(listed(store, { status: 'done' })), await listed(store)], [['c'], []], 'jobs');
    },
  ),

  testCase('any string survives in a job', async (store) => {
    const texts = [...ODD_TEXTS, '', '\ud800', '\ud801', '\x01\x10', '[1]'];
    const jobs = texts.map((text) =>
      job(text, { worker: text, handle: text, key: text, outcome: text, ...heldIn(text) }),
    );
    await store.jobs.declare(texts);
    await write(store, ...jobs.map((each) => put(each.id, each, each.id.repeat(2000))));
    same(await listed(store), jobs, 'jobs');
    for (const [index, text] of texts.entries()) {
      const offered = [{ ...jobs[index], body: text.repeat(2000), hasEarlier: false }];
      same(await store.jobs.held({ ...OFFER, worker: text, groups: texts }), offered, 'the held job');
      same(await listed(store, { id: text, worker: text }), [jobs[index]], 'the job by its id');
      const guard = { name: text, revision: 0, note: text };
      same(await store.jobs.change([changeTo(text, { key: text })], guard), [true], 'the change');
      same(await store.jobs.worker(text), { ...guard, revision: 1 }, 'the worker');
      await write(store, { kind: 'cancel', handle: text });
    }
    same(await listed(store), [], 'jobs at the end');
  }),

  testCase('long ids, handles and groups that differ only at the end are told apart', async (store) => {
    // It must not compress, or an index with a limit on its rows would take it.
    const stem = range(1, 1500)
      .map((n) => (Math.imul(n, n * 2_654_435_761) >>> 0).toString(36))
      .join('');
    const [a, b, c] = [`${stem}a`, `${stem}b`, `${stem}c`];
    await write(store, ...[a, b, c].map((id) => put(id, { handle: id, key: id, ...heldIn(id) })));
    sameMembers(await idsOf(store.jobs.held(OFFER)), [a, b, c], 'held jobs');
    await write(store, { kind: 'remove', id: a }, { kind: 'cancel', handle: b });
    same(await store.jobs.change([changeTo(b, {}), changeTo(c, {})]), [false, true], 'changes');
    same(await idsOf(store.jobs.due(OFFER)), [c], 'due jobs');
  }),

  testCase('jobs are listed as they were put, by any filter', async (store) => {
    const statuses = ['failed', 'running', 'done', 'waiting', 'waiting'] as const;
    const jobs = range(0, 29).map((n) =>
      job(`${99 - n}`, {
        worker: n % 2 ? WORKER : MAILER,
        status: statuses[n % 5]!,
        dueAtMs: n % 5 === 1 ? -n : null,
      }),
    );
    await write(store, ...jobs.map((each) => put(each.id, each, '')));
    for (const status of [undefined, ...new Set(statuses)])
      for (const worker of [undefined, WORKER]) {
        const expected = jobs.filter(
          (each) =>
            (status ? each.status === status : each.status !== 'done') &&
            each.worker === (worker ?? each.worker),
        );
        for (const actor of [undefined, ACTOR])
          same(
            await listed(store, { status, worker, actor }),
            expected,
            `the list of ${status}, ${worker}, ${actor}`,
          );
      }
    same(await listed(store, { id: '97' }), [jobs[2]], 'a job that is done, by its id');
    for (const query of [{ actor: OTHER }, { worker: WORKER }, { status: 'failed' as const }])
      same(await listed(store, { id: '97', ...query }), [], 'a job that another filter leaves out');
  }),

  testCase('a list goes on past jobs that have been removed', async (store) => {
    const ids = range(1, 20).map(String);
    await commit(store, ...ids.map((id) => ({ actor: addressOf(id), jobs: [put(id)] })));
    const seen: string[] = [];
    for (let page = await store.jobs.list({ limit: 3 }); page.length > 0;) {
      seen.push(...page.map(({ id }) => id));
      await store.jobs.change(page.map(({ id, actor }) => changeTo(id, null, { actor })));
      page = await store.jobs.list({ limit: 3, after: page.at(-1)!.cursor });
    }
    sameMembers(seen, ids, 'jobs seen');
  }),

  testCase('a job that is put after the newest has gone comes after its cursor', async (store) => {
    await write(store, put('a'));
    const [first] = await store.jobs.list({ limit: 1 });
    await write(store, { kind: 'remove', id: 'a' });
    await write(store, put('b'));
    same(await idsOf(listed(store, { after: first!.cursor })), ['b'], 'later jobs');
  }),

  testCase('jobs are counted by worker, with the time of the oldest live one', async (store) => {
    const ended = { dueAtMs: null, createdAtMs: 1 };
    await write(store, put('a'), put('b', heldIn('g')), put('c', { ...ended, status: 'failed' }));
    await commit(store, {
      actor: OTHER,
      jobs: [
        put('d', { status: 'running', createdAtMs: 5 }),
        put('e', { ...ended, status: 'failed', worker: MAILER }),
        put('f', { ...ended, status: 'done', worker: 'urn:example:idle' }, ''),
      ],
    });
    sameMembers(
      await store.jobs.counts(),
      [
        { worker: WORKER, waiting: 2, running: 1, failed: 1, oldestAtMs: 5 },
        { worker: MAILER, waiting: 0, running: 0, failed: 1 },
      ],
      'counts',
    );
  }),
];
