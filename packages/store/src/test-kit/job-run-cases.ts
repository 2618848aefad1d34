import { changeTo, heldIn, idsOf, job, listed, MAILER, OFFER, put, WORKER, write } from './job-samples.js';
import { addressOf, commit, range, START_MS } from './samples.js';
import { same, sameMembers, testCase } from './test-case.js';

/** How runners find jobs and change them. */
export const jobRunCases = [
  testCase('jobs with a due time are offered by it, and then as they were put', async (store) => {
    await write(
      store,
      put('far', { dueAtMs: 9e15 }),
      put('z', { dueAtMs: 2 }),
      put('y', { dueAtMs: 2, status: 'running' }),
      put('x', { dueAtMs: 2 }),
      put('held', heldIn('g')),
      put('mail', { dueAtMs: 0, worker: MAILER }),
    );
    await commit(
      store,
      ...range(3, 9).map((n) => ({ actor: addressOf(`${n}`), jobs: [put(`${n}`, { dueAtMs: 12 - n })] })),
    );
    same(await idsOf(store.jobs.due(OFFER)), 'z y x 9 8 7 6 5 4 3 far'.split(' '), 'due jobs');
    same(await idsOf(store.jobs.due({ ...OFFER, limit: 5 })), 'z y x 9 8'.split(' '), 'a page');
    const [mail] = await store.jobs.due({ ...OFFER, worker: MAILER });
    same(mail, { ...job('mail', { dueAtMs: 0, worker: MAILER }), body: '{}', hasEarlier: false }, 'an offer');
  }),

  testCase('an offer says whether its actor has an earlier live job for the same worker', async (store) => {
    await commit(store, { actor: addressOf('other'), jobs: [put('theirs', heldIn('h'))] });
    const failed = put('failed', { status: 'failed', dueAtMs: null });
    await write(store, failed, put('mail', { worker: MAILER }), put('a'), put('b'), put('c', heldIn('g')));
    const flags = async (ordered: boolean): Promise<boolean[]> =>
      [
        ...(await store.jobs.due({ ...OFFER, ordered })),
        ...(await store.jobs.held({ ...OFFER, ordered, groups: ['g'] })),
      ].map(({ hasEarlier }) => hasEarlier);
    same(await flags(true), [false, true, true], 'at first');
    same(await flags(false), [false, false, false], 'when not asked');
    await store.jobs.change([changeTo('a', { status: 'running' }), changeTo('b', null)]);
    same(await flags(true), [false, true], 'while the first runs');
    await store.jobs.change([changeTo('a', { status: 'done', dueAtMs: null })]);
    same(await flags(true), [false], 'once it is done');
  }),

  testCase('each group of held jobs offers its first, and the groups can be paged through', async (store) => {
    const groups = ['', 'B', 'a', '\uffff', '\u{1F600}', ...range(1, 6).map(String)];
    for (const round of [0, 1])
      for (const [index, group] of groups.entries()) {
        const fields = { ...heldIn(group), createdAtMs: START_MS + round };
        await commit(store, {
          actor: addressOf(`${index + round}`),
          jobs: [put(`${round}:${group}`, fields)],
        });
      }
    await write(store, put('mail', { ...heldIn('m'), worker: MAILER }));
    const all = await idsOf(store.jobs.held(OFFER));
    sameMembers(
      all,
      groups.map((group) => `0:${group}`),
      'the first of each group',
    );
    let after: string | undefined;
    for (const id of [...all, undefined]) {
      const page = await store.jobs.held({ ...OFFER, limit: 1, after });
      same(
        page.map((each) => each.id),
        id === undefined ? [] : [id],
        'a page',
      );
      after = page[0]?.heldIn ?? undefined;
    }
    sameMembers(
      await idsOf(store.jobs.held({ ...OFFER, groups: ['a', 'm', 'B'] })),
      ['0:a', '0:B'],
      'named groups',
    );
    same(
      await idsOf(store.jobs.held({ ...OFFER, groups: ['m', 'a'], limit: 1 })),
      ['0:a'],
      'past an empty group',
    );
    same(await store.jobs.held({ ...OFFER, groups: [] }), [], 'no groups');
  }),

  testCase("a paused actor's jobs are not offered, and cannot be claimed", async (store) => {
    await write(store, put('due'), put('running', { status: 'running' }), put('first', heldIn('g')));
    const second = put('second', { ...heldIn('g'), createdAtMs: START_MS + 1 });
    await commit(store, { actor: addressOf('other'), jobs: [second] });
    const offers = async (): Promise<string[]> => [
      ...(await idsOf(store.jobs.due(OFFER))),
      ...(await idsOf(store.jobs.held(OFFER))),
    ];
    await write(store, { kind: 'pause', paused: true });
    same(await offers(), ['second'], 'while paused');
    const changes = [
      changeTo('due', {}, { ifDueAtMs: START_MS }),
      changeTo('running', { status: 'running' }),
    ];
    same(await store.jobs.change(changes), [false, true], 'a claim and a renewal');
    same(await offers(), ['second'], 'after the renewal');
    await write(store, { kind: 'pause', paused: false });
    same(await offers(), ['due', 'running', 'first'], 'once resumed');
  }),

  testCase('a page of offers ends at about 8 MB, and has at least one job', async (store) => {
    const body = 'x'.repeat(3_000_000);
    const jobs = range(1, 5).map((n) => put(`${n}`, { heldIn: `${n}` }, n === 1 ? body.repeat(3) : body));
    await write(store, ...jobs);
    same(await idsOf(store.jobs.due(OFFER)), ['1'], 'a page with a larger job');
    await write(store, { kind: 'remove', id: '1' });
    for (const page of [await store.jobs.due(OFFER), await store.jobs.held(OFFER)]) {
      same(page.length >= 1 && page.length <= 3, true, `whether ${page.length} jobs are one to three`);
      same(
        page.every((each) => each.body === body),
        true,
        'whether the bodies are whole',
      );
    }
  }),

  testCase('a change happens only if the job is as its maker saw it', async (store) => {
    const dueAtMs = START_MS + 1 / 3;
    await write(store, ...['a', 'b', 'c', 'd', 'e'].map((id) => put(id, { dueAtMs })), put('f', heldIn('g')));
    const to = {
      status: 'running',
      dueAtMs: 7,
      attempts: 1,
      crashes: 2,
      retries: 3,
      claims: 4,
      key: 'k',
      outcome: 'o',
    } as const;
    const results = await store.jobs.change([
      changeTo('a', to, { ifDueAtMs: dueAtMs }),
      changeTo('b', to, { ifClaims: 1 }),
      changeTo('c', null, { ifDueAtMs: START_MS }),
      changeTo('d', to, { ifDueAtMs: null }),
      changeTo('e', null),
      changeTo('f', to, { ifDueAtMs: null }),
      changeTo('none', to),
    ]);
    same(results, [true, false, false, false, true, true, false], 'outcomes');
    const unchanged = ['b', 'c', 'd'].map((id) => job(id, { dueAtMs }));
    same(await listed(store), [job('a', to), ...unchanged, job('f', to)], 'jobs');
    same(await store.jobs.change([]), [], 'no changes');
  }),

  testCase('of several runners that claim the same jobs at once, one gets each', async (store) => {
    const ids = range(1, 8).map(String);
    await commit(store, ...ids.map((id) => ({ actor: addressOf(id), jobs: [put(id)] })));
    const claims = ids.map((id) => changeTo(id, { claims: 1 }, { actor: addressOf(id) }));
    const results = await Promise.all(range(1, 4).map(() => store.jobs.change(claims)));
    same(
      ids.map((_, index) => results.filter((each) => each[index]).length),
      ids.map(() => 1),
      'winners',
    );
  }),

  testCase('a job that is done keeps its result and loses its body', async (store) => {
    await write(store, put('a'), put('b', {}, 'x'.repeat(100_000)));
    const done = { status: 'done', dueAtMs: null, outcome: '7' } as const;
    await store.jobs.change([changeTo('a', done), changeTo('b', done)]);
    await write(store, put('a'));
    same(await listed(store, { status: 'done' }), [job('a', done), job('b', done)], 'jobs');
    same([await store.jobs.body('a'), await store.jobs.body('b')], [undefined, undefined], 'bodies');
  }),

  testCase(
    'workers are listed once declared, with whether they have a job with a due time',
    async (store) => {
      await write(store, put('a'), put('b', { ...heldIn('g'), worker: MAILER }));
      same([await store.jobs.workers(), await store.jobs.worker(WORKER)], [[], undefined], 'at first');
      await store.jobs.declare([WORKER, WORKER]);
      await store.jobs.change([], { name: WORKER, revision: 0, note: 'n' });
      await store.jobs.declare([MAILER, WORKER]);
      sameMembers(
        await store.jobs.workers(),
        [
          { name: WORKER, revision: 1, note: 'n', hasJobs: true },
          { name: MAILER, revision: 0, note: null, hasJobs: false },
        ],
        'workers',
      );
    },
  ),

  testCase('a guarded change does nothing unless its worker has that revision', async (store) => {
    await write(store, put('a'));
    const remove = (revision: number): Promise<boolean[]> =>
      store.jobs.change([changeTo('a', null)], { name: WORKER, revision, note: 'n' });
    same(await remove(0), [false], 'for a worker that is not declared');
    await store.jobs.declare([WORKER]);
    same(await remove(1), [false], 'with another revision');
    same(await store.jobs.worker(WORKER), { name: WORKER, revision: 0, note: null }, 'the worker');
    same(await idsOf(listed(store)), ['a'], 'jobs');
    same(await remove(0), [true], 'with its revision');
  }),

  testCase('of several guarded changes at once, one happens whole', async (store) => {
    const ids = range(0, 11).map(String);
    await store.jobs.declare([WORKER]);
    await commit(store, ...ids.map((id) => ({ actor: addressOf(id), jobs: [put(id)] })));
    const shares = range(0, 2).map((n) => ids.slice(4 * n, 4 * n + 4));
    const results = await Promise.all(
      shares.map((share, n) =>
        store.jobs.change(
          share.map((id) => changeTo(id, { status: 'running' }, { actor: addressOf(id) })),
          { name: WORKER, revision: 0, note: `${n}` },
        ),
      ),
    );
    const winner = results.findIndex((each) => each[0]);
    same(
      results,
      shares.map((share, n) => share.map(() => n === winner)),
      'outcomes',
    );
    same(await store.jobs.worker(WORKER), { name: WORKER, revision: 1, note: `${winner}` }, 'the worker');
    sameMembers(await idsOf(listed(store, { status: 'running' })), shares[winner]!, 'running jobs');
  }),
];
