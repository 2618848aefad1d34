import type { JobState, JobWrite, StoredJob } from '@vertep/store';
import type { Operation, Twin } from '../twin/twin.js';
import { TEXTS } from '../twin/values.js';

/** The workers of a run. */
export const WORKERS: readonly string[] = ['w', 'w\0\ud800', 'x'];
/** What jobs have as handles, keys and groups. */
export const GROUPS: readonly string[] = ['', 'g', 'h\0', '\uffff', '\u{1F600}'];
/** Every status, with the commonest twice. */
export const JOB_STATUSES = ['waiting', 'waiting', 'running', 'failed', 'done'] as const;

/** One of the few ids that an actor gives its jobs. */
export function randomJobId(twin: Twin, actor: string): string {
  return `${actor}/${twin.random.pick(TEXTS.slice(-7))}`;
}

/** Something that a commit does to an actor's jobs. It may name another actor's job, which must be passed over. */
export function randomJobWrite(
  twin: Twin,
  actor: string,
  fields: Pick<StoredJob, 'worker' | 'createdAtMs'>,
): JobWrite {
  const id = randomJobId(twin, twin.maybe(twin.actors, 0.2) ?? actor);
  const kind = twin.maybe(['remove', 'fail', 'cancel', 'pause']) ?? 'put';
  if (kind === 'remove') return { kind, id };
  if (kind === 'fail') return { kind, id, outcome: twin.text() };
  if (kind === 'cancel') return { kind, handle: twin.maybe(GROUPS, 0.8) };
  if (kind === 'pause') return { kind, paused: twin.random.chance(0.3) };
  const fixed = { ...fields, id: randomJobId(twin, actor), handle: twin.maybe(GROUPS) ?? null };
  const job = { ...fixed, paused: twin.random.chance(0.1), ...randomJobState(twin) };
  return { kind, job, body: job.status === 'done' ? '' : twin.text() };
}

/** Changes some jobs as a runner does, which may have seen an old state of them or of their worker. */
export const changeJobs: Operation = async (twin, actor) => {
  const { model, random } = twin;
  const jobs = await model.jobs.list({
    actor: twin.maybe([actor]),
    status: twin.maybe(JOB_STATUSES),
    limit: 100,
  });
  const changes = twin.some(jobs, 4).map(({ id, actor: owner, claims, dueAtMs }) => ({
    id,
    actor: owner,
    ifClaims: claims + +random.chance(0.2),
    ifDueAtMs: twin.maybe([dueAtMs, dueAtMs, null, 1.5]),
    to: random.chance(0.8) ? randomJobState(twin) : null,
  }));
  const name = random.pick(WORKERS);
  const revision = ((await model.jobs.worker(name))?.revision ?? 0) + +random.chance(0.2);
  const guard = twin.maybe([{ name, revision, note: twin.maybe(TEXTS) ?? null }]);
  await twin.same('jobs.change', [changes, guard], (store) => store.jobs.change(changes, guard));
};

/** Declares workers, which may be known already. */
export const declareWorkers: Operation = (twin) => {
  const names = twin.some(WORKERS, 3);
  return twin.same('jobs.declare', names, (store) => store.jobs.declare(names));
};

function randomJobState(twin: Twin): JobState {
  const { random } = twin;
  const status = random.pick(JOB_STATUSES);
  const isLive = status === 'waiting' || status === 'running';
  const heldIn = (isLive ? twin.maybe(GROUPS) : undefined) ?? null;
  return {
    status,
    dueAtMs: isLive && heldIn === null ? random.between(0, 3) + 0.5 : null,
    attempts: random.between(0, 8),
    crashes: random.between(0, 8),
    retries: random.between(0, 8),
    claims: random.between(0, 1),
    key: twin.maybe(GROUPS) ?? null,
    heldIn,
    outcome: twin.maybe(TEXTS) ?? null,
  };
}
