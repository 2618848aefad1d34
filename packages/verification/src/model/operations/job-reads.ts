import type { OfferedJob, StoredJob } from '@vertep/store';
import { asSet, sortedBy, withTiesSorted } from '../twin/answers.js';
import { type Listing, sameListing } from '../twin/listing.js';
import type { Operation, Twin } from '../twin/twin.js';
import { commit } from './commits.js';
import { erase } from './deletions.js';
import { GROUPS, JOB_STATUSES, WORKERS, changeJobs, randomJobId } from './job-writes.js';

type JobListing = Listing<StoredJob & { cursor: string }>;

/** Compares jobs in the order in which they were put, which holds within each shard. Those of one commit have one time. */
export function sameJobs(twin: Twin, listing: Pick<JobListing, 'name' | 'query' | 'page'>): Promise<void> {
  return sameListing(twin, {
    ...listing,
    order: (rows) =>
      withTiesSorted(
        sortedBy(rows, ({ actor }) => twin.shardOf(actor)),
        ({ createdAtMs }) => createdAtMs,
        ({ actor }) => actor,
      ),
    between: { actorOf: ({ actor }) => actor, operations: [commit, changeJobs, erase] },
  });
}

/** Lists jobs, as an operator does. */
export const listJobs: Operation = async (twin, actor) => {
  const query = { worker: twin.maybe(WORKERS), actor: twin.maybe([actor]), status: twin.maybe(JOB_STATUSES) };
  await sameJobs(twin, {
    name: 'jobs.list',
    query,
    page: ({ jobs }, last, limit) => jobs.list({ ...query, after: last?.cursor, limit }),
  });
  const id = randomJobId(twin, actor);
  await twin.same('jobs.list', { id, ...query }, async ({ jobs }) =>
    (await jobs.list({ id, ...query, limit: 5 })).map((job) => ({ ...job, cursor: undefined })),
  );
  await twin.same('jobs.body', id, ({ jobs }) => jobs.body(id));
  await twin.same('jobs.counts', [], async ({ jobs }) => asSet(await jobs.counts()));
};

/** Asks what a runner asks. */
export const offerJobs: Operation = async (twin) => {
  const query = { worker: twin.random.pick(WORKERS), ordered: twin.random.chance(0.7) };
  await twin.same('jobs.workers', [], async ({ jobs }) => asSet(await jobs.workers()));
  await twin.same('jobs.worker', query.worker, ({ jobs }) => jobs.worker(query.worker));

  const limit = twin.random.between(0, 4);
  await twin.same('jobs.due', { ...query, limit }, async ({ jobs }) => {
    const [all, page] = [await jobs.due({ ...query, limit: 1000 }), await jobs.due({ ...query, limit })];
    return {
      all: withTiesSorted(
        all,
        ({ dueAtMs }) => dueAtMs,
        ({ actor }) => twin.shardOf(actor),
      ),
      placesOfPage: page.map((job) => all.findIndex(({ id }) => id === job.id)),
    };
  });

  await sameListing<OfferedJob>(twin, {
    name: 'jobs.held',
    query,
    page: ({ jobs }, last, most) => jobs.held({ ...query, after: last?.heldIn ?? undefined, limit: most }),
  });
  const named = { ...query, groups: twin.some([...GROUPS, 'none'], 4), limit: twin.random.between(1, 4) };
  await twin.same('jobs.held', named, ({ jobs }) => jobs.held(named));
};
