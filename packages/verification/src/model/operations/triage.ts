import { type ClusterEvent, type LetterPage, type ListedTrouble, triageOf } from '@vertep/store';
import { asSet, withTiesSorted } from '../twin/answers.js';
import { sameListing } from '../twin/listing.js';
import type { Operation } from '../twin/twin.js';
import { REASONS, commit } from './commits.js';
import { eraseWhole, purge } from './deletions.js';
import { sameJobs } from './job-reads.js';
import { WORKERS } from './job-writes.js';

const KINDS = ['diverged', 'runaway'] as const;

/** Pages through the dead letters of all actors, and counts them. */
export const triageLetters: Operation = async (twin, actor) => {
  // They go at some point of an actor's erasure.
  await purge(twin, actor);
  const query = { actor: twin.maybe([actor]), reason: twin.maybe(REASONS) };
  await sameListing<LetterPage['letters'][number] & { cursor: string | undefined }>(twin, {
    name: 'triage.deadLetters',
    query,
    async page(store, last, limit) {
      if (last && last.cursor === undefined) return [];
      const { letters, next } = await (
        await triageOf(store)
      ).deadLetters({ ...query, after: last?.cursor, limit });
      return letters.map((each) => ({ ...each, cursor: next }));
    },
    order: (rows) =>
      withTiesSorted(
        rows,
        ({ letter }) => letter.time,
        (row) => row.actor,
      ),
    between: { actorOf: (row) => row.actor, operations: [commit, eraseWhole] },
  });
  const most = twin.random.pick([2, 1000]);
  await twin.same('triage.deadLetterCounts', most, async (store) =>
    asSet(await (await triageOf(store)).deadLetterCounts(most)),
  );
};

/** Asks which jobs are in trouble. */
export const triageJobs: Operation = async (twin, actor) => {
  const query = { worker: twin.maybe(WORKERS), actor: twin.maybe([actor]) };
  await sameJobs(twin, {
    name: 'triage.retryingJobs',
    query,
    page: async (store, last, limit) =>
      (await triageOf(store)).retryingJobs({ ...query, after: last?.cursor, limit }),
  });
  const most = twin.random.pick([2, 1000]);
  await twin.same('triage.backlogs', most, async (store) =>
    asSet(await (await triageOf(store)).backlogs(most)),
  );
};

/** Notes some troubles, removes some, and lists them. */
export const triageTroubles: Operation = async (twin, actor) => {
  const kind = twin.random.pick(KINDS);
  const troubles = (most: number) =>
    twin
      .some(twin.actors, most)
      .map((each) => ({ actor: each, kind, foundAtMs: twin.random.pick([1, 1.5]) }));
  const found = troubles(4).map((each) => ({
    ...each,
    message: twin.text(),
    untilMs: twin.maybe([9]) ?? null,
  }));
  await twin.same('triage.putTroubles', found, async (store) => (await triageOf(store)).putTroubles(found));
  const over = troubles(2);
  await twin.same('triage.removeTroubles', over, async (store) =>
    (await triageOf(store)).removeTroubles(over),
  );
  // They go at some point of an actor's erasure.
  await purge(twin, actor);
  const query = { kind, actor: twin.maybe([actor], 0.5) };
  await sameListing<ListedTrouble>(twin, {
    name: 'triage.troubles',
    query,
    page: async (store, last, limit) =>
      (await triageOf(store)).troubles({ ...query, after: last?.actor, limit }),
    between: { actorOf: (row) => row.actor, operations: [commit, eraseWhole] },
  });
};

/** Adds events of a cluster, some of them again, and lists the newest. */
export const triageCluster: Operation = async (twin) => {
  const events = twin.some(['a', 'b', 'c', 'd', 'e', 'f', 'é'], 3).map((id): ClusterEvent => ({
    id,
    kind: twin.random.pick(['joined', 'took-shards']),
    timeMs: twin.random.between(0, 9),
    member: { id, name: twin.text() },
    shards: twin.maybe([[1, 2]]),
  }));
  const limit = twin.random.pick([2, 1000]);
  await twin.same('triage.clusterEvents', [events, limit], async (store) => {
    const triage = await triageOf(store);
    await triage.addClusterEvents(events);
    return triage.clusterEvents(limit);
  });
};
