import { MemoryStore } from '@vertep/store';

const WORKERS = ['w', 'w\0\ud800', 'x'];
const ACTORS = ['urn:a', 'urn:b', 'urn:c'];
const NAMES = [null, null, '', 'g', 'h\0'];
const STATUSES = ['waiting', 'waiting', 'running', 'failed', 'done'];
const IDS = Array.from({ length: 12 }, (_, n) => `${n}\0${'é'.repeat(n * 400)}`);

const byId = (jobs) => jobs.toSorted((a, b) => (a.id < b.id ? -1 : 1));
const byName = (rows, name) => rows.toSorted((a, b) => (a[name] < b[name] ? -1 : 1));
const sortedJson = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(byName(Object.entries(part), 0)) : part,
  );

/** Does the same random things to a store's jobs and to a memory store's, and throws at the first answer that differs. */
export async function compareJobsWithMemory(store, seed, steps) {
  const model = new MemoryStore();
  const below = (bound) => (seed = (seed * 48_271) % 0x7fffffff) % bound;
  const pick = (values) => values[below(values.length)];
  const maybe = (values) => (below(2) ? pick(values) : undefined);

  async function same(what, call) {
    const [actual, expected] = [await call(store), await call(model)].map(sortedJson);
    if (actual !== expected) throw new Error(`${JSON.stringify(what)} gave ${actual}, not ${expected}`);
  }

  function state() {
    const status = pick(STATUSES);
    const isLive = status === 'waiting' || status === 'running';
    const heldIn = isLive ? pick(NAMES) : null;
    const dueAtMs = isLive && heldIn === null ? below(4) + 0.5 : null;
    const counts = { attempts: below(9), crashes: below(9), retries: below(9), claims: below(2) };
    return { status, dueAtMs, heldIn, key: pick(NAMES), outcome: pick(NAMES), ...counts };
  }

  function write() {
    const id = pick(IDS);
    const kind = pick(['put', 'put', 'put', 'put', 'put', 'put', 'remove', 'fail', 'cancel', 'pause']);
    if (kind === 'remove') return { kind, id };
    if (kind === 'fail') return { kind, id, outcome: `no\0 ${below(9)}` };
    if (kind === 'cancel') return { kind, handle: pick(NAMES.slice(1)) ?? undefined };
    if (kind === 'pause') return { kind, paused: below(3) === 0 };
    const fixed = { worker: pick(WORKERS), handle: pick(NAMES), createdAtMs: below(99), paused: false };
    const job = { id, ...fixed, ...state() };
    return { kind, job, body: job.status === 'done' ? '' : `body\0 ${below(99)}` };
  }

  async function listAll({ jobs }, query) {
    const all = [];
    for (let page, after; page?.length !== 0;) {
      page = await jobs.list({ ...query, after, limit: 3 });
      all.push(...page.map((job) => ({ ...job, cursor: undefined })));
      after = page.at(-1)?.cursor;
      if (query.id) break;
    }
    return all;
  }

  async function heldAll({ jobs }, query) {
    const all = [];
    for (let page; page?.length !== 0;) {
      page = await jobs.held({ ...query, after: all.at(-1)?.heldIn, limit: 2 });
      all.push(...page);
    }
    return byId(all);
  }

  await same('declare', ({ jobs }) => jobs.declare(WORKERS.slice(0, 2)));
  for (let step = 0; step < steps; step++) {
    const jobs = Array.from({ length: 1 + below(8) }, write);
    const commit = [{ actor: pick(ACTORS), expected: pick([0, 0, 0, 0, 7]), jobs }];
    await same(commit, async (each) => (await each.commit(commit)).map((refusal) => refusal?.code));

    const changes = (await model.jobs.list({ limit: below(4) })).map(({ id, actor, dueAtMs }) => ({
      id,
      actor,
      ifClaims: below(2),
      ifDueAtMs: maybe([dueAtMs, dueAtMs, null]),
      to: below(5) ? state() : null,
    }));
    const name = pick(WORKERS);
    const revision = ((await model.jobs.worker(name))?.revision ?? 0) + pick([0, 0, 1]);
    const guard = maybe([{ name, revision, note: pick(NAMES) }]);
    await same([changes, guard], (each) => each.jobs.change(changes, guard));

    const offer = { worker: pick(WORKERS), limit: below(6), ordered: below(3) > 0 };
    const id = pick(IDS);
    const filter = { worker: maybe(WORKERS), actor: maybe(ACTORS), status: maybe(STATUSES) };
    await same('all', (each) => listAll(each, {}));
    await same(filter, (each) => listAll(each, filter));
    await same([id, filter], (each) => listAll(each, { id, ...filter }));
    await same(id, (each) => each.jobs.body(id));
    await same(['due', offer], (each) => each.jobs.due(offer));
    await same(['held', offer], (each) => heldAll(each, offer));
    await same(['groups', offer], (each) => each.jobs.held({ ...offer, groups: ['h\0', 'none', '', 'g'] }));
    await same('workers', async (each) => byName(await each.jobs.workers(), 'name'));
    await same(name, (each) => each.jobs.worker(name));
    await same('counts', async (each) => byName(await each.jobs.counts(), 'worker'));
  }
}
