import { join } from 'node:path';
import { type JobState, type JobStore, type JobWrite, MemoryStore } from '@vertep/store';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addressOf, open, runSql, scratchDirectory } from './support.js';

const WORKERS = ['w', 'v\0'];
const GROUPS = ['', 'a', 'b\0', 'c'];
const STATUSES = ['waiting', 'running', 'failed', 'done'] as const;
const WAITING: JobState = {
  status: 'waiting',
  dueAtMs: 1,
  attempts: 0,
  crashes: 0,
  retries: 0,
  claims: 0,
  key: null,
  heldIn: null,
  outcome: null,
};

const put = (id: string, fields = {}, body = '{}'): JobWrite => ({
  kind: 'put',
  job: { ...WAITING, id, worker: 'w', handle: null, createdAtMs: 1, paused: false, ...fields },
  body,
});

const oneOf = fc.constantFrom;
const optional = <T>(values: fc.Arbitrary<T>) => fc.option(values, { nil: undefined, freq: 2 });
const text = oneOf(null, '', 'x', '\ud800');
const dueAtMs = oneOf(null, 0, 5, 1_700_000_000_000.1 + 1 / 3);
const state = fc
  .record({
    status: oneOf(...STATUSES),
    dueAtMs,
    attempts: fc.nat(3),
    crashes: fc.nat(3),
    retries: fc.nat(3),
    claims: fc.nat(1),
    key: text,
    heldIn: fc.option(oneOf(...GROUPS), { freq: 2 }),
    outcome: text,
  })
  .map((s) => (s.status === 'failed' || s.status === 'done' ? { ...s, dueAtMs: null, heldIn: null } : s));
const name = oneOf('1', '2', '3', '4', '5\0');
const actor = fc.nat(3).map(addressOf);
const worker = oneOf(...WORKERS);
const jobWrite = fc.record({
  kind: oneOf('put', 'put', 'put', 'put', 'put', 'remove', 'fail', 'cancel', 'pause'),
  name,
  state,
  worker,
  handle: text,
  paused: oneOf(false, false, true),
  body: oneOf('', '17', 'short\0', 'long\0'.repeat(300)),
});
const step = fc.record({
  writes: fc.uniqueArray(fc.record({ actor, jobs: fc.array(jobWrite, { maxLength: 6 }) }), {
    selector: (write) => write.actor,
  }),
  changes: fc.uniqueArray(
    fc.record({ actor, name, ifClaims: fc.nat(1), ifDueAtMs: optional(dueAtMs), to: fc.option(state) }),
    { selector: (change) => change.actor + change.name },
  ),
  guard: optional(fc.record({ name: worker, revision: fc.nat(3), note: text })),
  offer: fc.record({ worker, limit: fc.nat(8), ordered: fc.boolean() }),
  groups: fc.shuffledSubarray(GROUPS),
  after: optional(oneOf(...GROUPS)),
  filter: fc.record({
    worker: optional(worker),
    actor: optional(actor),
    status: optional(oneOf(...STATUSES)),
  }),
  id: fc.tuple(actor, name).map((parts) => parts.join('')),
});

async function listAll(jobs: JobStore, filter: object, after?: string): Promise<{ id: string }[]> {
  const page = await jobs.list({ ...filter, after, limit: 3 });
  const rest = page.length < 3 ? [] : await listAll(jobs, filter, page.at(-1)!.cursor);
  return [...page.map(({ cursor: _cursor, ...job }) => job), ...rest];
}

test.each([1, 3])(
  'with %i shards, random writes and changes give what the memory store gives',
  async (shards) => {
    const stores = [await open(undefined, { shards, synchronous: 'normal' }), new MemoryStore()];
    const sorted = <T>(items: T[], key: keyof T) => items.sort((a, b) => (a[key] < b[key] ? -1 : 1));
    // Between shards, neither lists nor equal due times have an order.
    const inOrder = <T extends { id: string }>(jobs: T[]) => (shards === 1 ? jobs : sorted(jobs, 'id'));
    const agree = async (call: (store: (typeof stores)[number]) => Promise<unknown>) =>
      expect(await call(stores[0]!)).toEqual(await call(stores[1]!));
    await agree(({ jobs }) => jobs.declare(WORKERS));
    let createdAtMs = 0.1;
    for (const { writes, changes, guard, offer, groups, after, filter, id } of fc.sample(step, {
      seed: 18,
      numRuns: 100,
    })) {
      const batch = writes.map((write) => ({
        actor: write.actor,
        jobs: write.jobs.map((job): JobWrite => {
          const { kind, handle, paused } = job;
          const jobId = write.actor + job.name;
          if (kind === 'cancel') return { kind, handle: handle ?? undefined };
          if (kind === 'pause') return { kind, paused };
          if (kind !== 'put') return { kind, id: jobId, outcome: job.body };
          return put(
            jobId,
            { ...job.state, worker: job.worker, handle, paused, createdAtMs: ++createdAtMs },
            job.state.status === 'done' ? '' : job.body,
          );
        }),
      }));
      await agree((store) => store.commit(batch));
      await agree(({ jobs }) =>
        jobs.change(
          changes.map((c) => ({ ...c, id: c.actor + c.name })),
          guard,
        ),
      );
      await agree(async ({ jobs }) => [
        inOrder(await jobs.due(shards === 1 ? offer : { ...offer, limit: 99 })),
        (await jobs.due(offer)).map((job) => job.dueAtMs),
        await jobs.held({ ...offer, groups }),
        await jobs.held({ ...offer, after }),
        inOrder(await listAll(jobs, filter)),
        await listAll(jobs, { ...filter, id }),
        await jobs.body(id),
        sorted(await jobs.workers(), 'name'),
        sorted(await jobs.counts(), 'worker'),
      ]);
    }
  },
);

test('a due time comes back to the last bit, so that a change can name it', async () => {
  const store = await open();
  const times = fc.sample(fc.nat(), { seed: 1, numRuns: 2000, unbiased: true }).map((n) => 1.7e12 + n / 7);
  await store.commit([{ actor: 'w', jobs: times.map((time, i) => put(`${i}`, { dueAtMs: time })) }]);
  expect((await store.jobs.list({ limit: 2000 })).map((job) => job.dueAtMs)).toEqual(times);
  const changes = times.map((ifDueAtMs, i) => ({ id: `${i}`, actor: 'w', ifClaims: 0, ifDueAtMs, to: null }));
  expect(await store.jobs.change(changes)).not.toContain(false);
});

test('a long body goes when its job is done or removed', async () => {
  const directory = scratchDirectory();
  const store = await open(directory);
  await store.commit([{ actor: 'w', jobs: ['a', 'b', 'c'].map((id) => put(id, {}, id.repeat(5000))) }]);
  await store.commit([{ actor: 'w', jobs: [{ kind: 'remove', id: 'a' }] }]);
  await store.jobs.change([
    { id: 'b', actor: 'w', ifClaims: 0, to: { ...WAITING, status: 'done', dueAtMs: null } },
  ]);
  expect(await runSql(join(directory, 'shard-0.db'), 'SELECT body FROM job_bodies')).toEqual([
    { body: 'c'.repeat(5000) },
  ]);
});

async function twoOpenings() {
  const directory = scratchDirectory();
  const stores = [await open(directory, { shards: 3 }), await open(directory)] as const;
  const actors = Array.from({ length: 12 }, (_, i) => addressOf(i));
  await stores[0].jobs.declare(['w']);
  await stores[0].commit(actors.map((address) => ({ actor: address, jobs: [put(address)] })));
  const claims = actors.map((id) => ({ id, actor: id, ifClaims: 0, to: { ...WAITING, claims: 1 } }));
  return { directory, stores, claims };
}

test('of two guarded changes from different connections, one happens, in all shards', async () => {
  const { stores, claims } = await twoOpenings();
  const outcomes = await Promise.all(
    stores.map(({ jobs }, i) =>
      jobs.change(claims.slice(i * 6, i * 6 + 6), { name: 'w', revision: 0, note: `${i}` }),
    ),
  );
  expect(outcomes.map((did) => did.filter(Boolean).length).sort((a, b) => a - b)).toEqual([0, 6]);
  expect(await stores[1].jobs.worker('w')).toEqual({
    name: 'w',
    revision: 1,
    note: outcomes[0]![0] ? '0' : '1',
  });
});

test('a guarded change that reached only some shards still shuts out those who saw the old revision', async () => {
  const { directory, stores, claims } = await twoOpenings();
  const [store, other] = stores;
  const inShard = (index: number) => claims.filter((claim) => store.shardIndex(claim.actor) === index);
  await runSql(
    join(directory, 'shard-2.db'),
    "CREATE TRIGGER broken BEFORE UPDATE ON jobs BEGIN SELECT RAISE(ABORT, 'broken'); END",
  );
  await expect(store.jobs.change(claims, { name: 'w', revision: 0, note: 'cut off' })).rejects.toThrow();
  expect(await other.jobs.change(inShard(0), { name: 'w', revision: 0, note: 'late' })).not.toContain(true);
  expect(await other.jobs.worker('w')).toEqual({ name: 'w', revision: 1, note: 'cut off' });
  expect(await other.jobs.change(inShard(0), { name: 'w', revision: 1, note: null })).toContain(true);
});
