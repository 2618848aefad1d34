import * as Store from '@vertep/store';
import { asSet, withTiesSorted } from '../twin/answers.js';
import { sameListing } from '../twin/listing.js';
import type { Operation, Twin } from '../twin/twin.js';
import { SCALARS, STATES, TYPES, VARIABLES, VERSIONS, identityOf } from '../twin/values.js';
import { commit } from './commits.js';
import { erase } from './deletions.js';

const NAMES = [...VARIABLES, Store.LAST_ENTRY];

/** Pages through actors by their state. */
export const listActors: Operation = (twin, actor) => {
  const query = randomQuery(twin, actor);
  return sameListing<Store.ActorSummary>(twin, {
    name: 'actors',
    query,
    page: (store, last, limit) => store.actors({ ...query, after: last?.address, limit }),
    content: (row) => ({ ...row, states: asSet(row.states) }),
    between: { actorOf: ({ address }) => address, operations: [commit, erase] },
  });
};

/** Finds and counts actors by their variables. The first search by a variable builds its index, which commits then keep. */
export const search: Operation = async (twin, actor) => {
  const filter: Store.SearchFilter = {
    ...randomQuery(twin, actor),
    address: twin.maybe([actor], 0.05),
    keyLike: twin.maybe([partOfKey(twin, actor).toUpperCase()], 0.1),
    where: twin.some(NAMES, 2).map((name) => randomCondition(twin, name)),
  };
  const view = {
    orderBy: twin.maybe(NAMES, 0.7),
    descending: twin.random.chance(0.5),
    select: twin.some(VARIABLES, 4),
  };
  await sameListing<Store.SearchRow>(twin, {
    name: 'search.find',
    query: [filter, view],
    page: (store, after, limit) => store.search.find(filter, { ...view, after, limit }),
    content: (row) => contentOf(row, view.select),
    order: (rows) =>
      withTiesSorted(
        rows,
        ({ sortKey }) => sortKey,
        ({ address }) => address,
      ),
    between: { actorOf: ({ address }) => address, operations: [commit, erase] },
  });
  const atMost = twin.random.pick([1, 3, 1000]);
  await twin.same('search.count', [filter, atMost], (store) => store.search.count(filter, atMost));
  await twin.same('search.rankOf', actor, async (store) => {
    const rank = await store.search.rankOf(actor);
    return (await store.search.find({ address: actor }, { limit: 1 })).map((row) => row.rank === rank);
  });
};

/** The model keeps no past states. So a store that does is held to what the model said at the time. */
export const searchPast: Operation = async (twin, actor) => {
  const page = { limit: 1, select: VARIABLES };
  const [row] = await twin.model.search.find({ address: actor }, page);
  if (!row) return;
  const { first, generation } = await twin.model.deletion.extent(actor);
  // A store goes by the real time of its commits, so the next must come in a later millisecond.
  const atMs = Date.now();
  while (Date.now() <= atMs) await new Promise((resolve) => setTimeout(resolve, 1));
  twin.pasts.push({ atMs, generation, row });
  const past = twin.random.pick(
    twin.pasts.filter(
      (each) => each.row.address === actor && each.generation === generation && each.row.position >= first,
    ),
  );
  const filter = { address: actor, asOfMs: past.atMs };
  const rows = await twin.real.search.find(filter, page).catch((error: Error) => {
    if (!(error instanceof Store.UnsupportedError)) throw error;
  });
  if (!rows) return;
  await twin.same('search.find', filter, async (_store, side) =>
    (side === 'real' ? rows : [past.row]).map((each) => contentOf(each, VARIABLES)),
  );
};

/** A rank is the store's own, and a row may have more variables than were asked for. */
function contentOf(row: Store.SearchRow, select: readonly string[]): object {
  const variables = select.map((name) => row.variables.get(name));
  return { ...row, rank: undefined, states: asSet(row.states), variables };
}

function randomQuery(twin: Twin, actor: string): Omit<Store.ActorQuery, 'limit'> {
  const inState = twin.maybe(STATES, 0.3);
  return {
    type: twin.maybe(TYPES),
    version: twin.maybe(VERSIONS, 0.15),
    status: twin.maybe(Store.ACTOR_STATUSES, 0.2),
    inState,
    enteredBefore: inState === undefined ? undefined : twin.maybe([twin.nowMs, twin.nowMs - 100]),
    keyContains: twin.maybe([partOfKey(twin, actor)], 0.15),
  };
}

function partOfKey(twin: Twin, actor: string): string {
  const characters = Array.from(identityOf(actor).key);
  const from = twin.random.between(0, characters.length - 1);
  return characters.slice(from, from + twin.random.between(1, 3)).join('');
}

function randomCondition(twin: Twin, name: string): Store.Condition {
  const values =
    name === Store.LAST_ENTRY ? [twin.nowMs, twin.nowMs - 100] : [0, 1, 2, twin.random.pick(SCALARS)];
  const keys = [...twin.some(values, 3), ...twin.some(SCALARS, 8)].flatMap(
    (value) => Store.sortKey(value) ?? [],
  );
  if (twin.random.chance(0.4))
    return { name, keys: Array.from(new Set(keys)), orAbsent: twin.random.chance(0.3) };
  const [from = 'b', below = 't'] = [twin.maybe(keys), twin.maybe(keys.map(Store.justAbove))];
  return { name, from, below };
}
