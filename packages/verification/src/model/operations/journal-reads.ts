import type { DueTask, EndedActor, Tombstone } from '@vertep/store';
import { asSet, sortedBy, withTiesSorted } from '../twin/answers.js';
import { sameListing } from '../twin/listing.js';
import type { Operation } from '../twin/twin.js';
import { TEXTS, TYPES } from '../twin/values.js';
import { TASK_KINDS, commit } from './commits.js';
import { erase } from './deletions.js';
import { messageIdOf } from './entries.js';

/** Asks for all that a store holds of one actor. */
export const readActor: Operation = async (twin, actor) => {
  const { random } = twin;
  const actors = twin.withNeighbours(actor, 2);
  await twin.same('load', actors, (store) => store.load(actors));
  await twin.same('deletion.extent', actor, async ({ deletion }) => {
    const extent = await deletion.extent(actor);
    return { ...extent, generation: extent.erased ? undefined : extent.generation };
  });
  for (const kind of TASK_KINDS) await twin.same('tasks', [actor, kind], (store) => store.tasks(actor, kind));
  const { first, head, erased } = await twin.model.deletion.extent(actor);
  const [from, limit] = [
    random.between(erased ? first : Math.max(1, first - 1), head + 1),
    random.pick([1, 3, 1000]),
  ];
  await twin.same('read', [actor, from, limit], (store) => store.read(actor, from, limit));
  await twin.same('deletion.receivers', actor, async ({ deletion }) =>
    asSet(await deletion.receivers(actor)),
  );
  // The rest goes at some point of an erasure.
  if ((await twin.model.deletion.unfinished(1000)).includes(actor)) return;
  await twin.same('head', actor, (store) => store.head(actor));
  await twin.same('snapshot', [actor, from], (store) => store.snapshot(actor, from));
  const messageId = twin.maybe(TEXTS);
  await twin.same('deadLetters', [actor, messageId], (store) => store.deadLetters(actor, messageId));
  await twin.same('deletion.start', actor, ({ deletion }) => deletion.start(actor));
};

/** Looks up the odd ids, and a stretch of the numbered ones in every form. */
export const lookUpIds: Operation = async (twin, actor) => {
  const from = twin.random.between(0, twin.serial());
  const numbered = Array.from({ length: 180 }, (_, index) =>
    messageIdOf(from + Math.floor(index / 3), index),
  );
  const ids = twin
    .withNeighbours(actor, 1)
    .flatMap((each) => [...TEXTS, ...numbered].map((messageId) => ({ actor: each, messageId })));
  await twin.same('known', actor, async (store) =>
    (await store.known(ids)).flatMap((known, index) => (known ? [{ ...ids[index], ...known }] : [])),
  );
};

/** Pages through the wake index. */
export const readDue: Operation = (twin) => {
  const query = {
    untilMs: twin.random.pick([5, twin.nowMs, Number.MAX_SAFE_INTEGER]),
    kind: twin.maybe(TASK_KINDS),
  };
  return sameListing<DueTask>(twin, {
    name: 'due',
    query,
    page: (store, after, limit) => store.due({ ...query, after, limit }),
    order: (rows) => withTiesSorted(rows, ({ dueAtMs }) => dueAtMs),
    between: { actorOf: ({ actor }) => actor, operations: [commit, erase] },
  });
};

/** Asks for the versions, and for the counts and sizes of each type. */
export const readTotals: Operation = async (twin) => {
  await twin.same('versions', [], async (store) => sortedBy(await store.versions(), ({ type }) => type));
  await twin.same('counts', [], async (store) =>
    asSet((await store.counts()).map((counts) => ({ ...counts, states: asSet(counts.states) }))),
  );
  // Whether an actor counts while it is being erased is open.
  if ((await twin.model.deletion.unfinished(1)).length > 0) return;
  await twin.same('deletion.usage', [], async ({ deletion }) =>
    asSet((await deletion.usage()).types.map(({ type, actors, entries }) => ({ type, actors, entries }))),
  );
};

/** Asks what has been erased, and what retention could erase. */
export const readDeletions: Operation = async (twin) => {
  await twin.same('deletion.unfinished', [], async ({ deletion }) => asSet(await deletion.unfinished(1000)));
  await sameListing<Tombstone>(twin, {
    name: 'deletion.tombstones',
    query: {},
    page: ({ deletion }, last, limit) => deletion.tombstones(last?.hash, limit),
    order: (rows) => rows,
  });
  const query = { type: twin.random.pick(TYPES), untilMs: twin.nowMs - twin.random.pick([0, 50]) };
  await sameListing<EndedActor>(twin, {
    name: 'deletion.ended',
    query,
    page: ({ deletion }, last, limit) => deletion.ended({ ...query, after: last?.cursor, limit }),
    order: (rows) =>
      withTiesSorted(
        rows,
        ({ endedAtMs }) => endedAtMs,
        ({ actor }) => actor,
      ),
    between: { actorOf: ({ actor }) => actor, operations: [commit, erase] },
  });
};
