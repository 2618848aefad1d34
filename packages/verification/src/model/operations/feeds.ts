import type { FeedQuery, FeedRecord, Storage, StoredSubscription } from '@vertep/store';
import { asSet, sortedBy } from '../twin/answers.js';
import type { Operation, Side, Twin } from '../twin/twin.js';
import { TYPES } from '../twin/values.js';
import { purge } from './deletions.js';

const NAMES = ['a', 'B', 'b', 'é x'];
const MOST_PAGES = 2000;

/** Makes or drops a subscription. */
export const changeSubscriptions: Operation = async (twin, actor) => {
  const name = twin.random.pick(NAMES);
  if (twin.random.chance(0.3)) return twin.same('feeds.drop', name, ({ feeds }) => feeds.drop(name));
  // Whether it hears of an erasure that has begun already is open.
  await purge(twin, actor);
  const [type, from] = [twin.maybe(TYPES), twin.random.pick(['start', 'now'])];
  return twin.same('feeds.create', [name, type, from], async ({ feeds }) =>
    withoutCursor(await feeds.create(name, type, from)),
  );
};

/** Has a subscription read all that it has not, and mostly save its progress. Some saves are out of date. */
export const followFeed: Operation = async (twin) => {
  const subscriptions = await twin.same('feeds.list', [], async ({ feeds }) =>
    (await feeds.list()).map(withoutCursor),
  );
  if (!subscriptions?.length) return;
  const { name, type, revision } = twin.random.pick(subscriptions);
  const [limit, most] = [await pageSize(twin), twin.random.pick([2, 10_000])];
  const reached = { real: '', model: '' };
  await twin.same('feeds.read', { name, type, limit }, async (store, side) => {
    const after = (await store.feeds.list(name))[0]!.cursor;
    const { records, cursor } = await readAll(store, { after, type, limit });
    reached[side] = cursor;
    const count = await store.feeds.count({ after, type }, most);
    // Which actor's record comes first is open.
    const firstTime = count.firstTime && records.some((record) => timeOf(record) === count.firstTime);
    return { records, count: count.records, firstTime };
  });
  twin.cursors.push(reached);
  if (twin.random.chance(0.3)) return;
  const given = twin.random.chance(0.15) ? 'old' : revision;
  const next = { revision: `${twin.serial()}`, note: JSON.stringify(twin.text()) };
  await twin.same('feeds.save', [name, given, next], ({ feeds }, side) =>
    feeds.save(name, given, { ...next, cursor: reached[side] }),
  );
};

/** Reads the entries between two cursors from earlier in the run. An erasure is kept only for subscriptions. */
export const readFeed: Operation = async (twin) => {
  const end = { real: await twin.real.feeds.end(), model: await twin.model.feeds.end() };
  const from = twin.random.between(Math.max(0, twin.cursors.length - 5), twin.cursors.length - 1);
  const after = twin.cursors[from]!;
  twin.cursors.push(end);
  const until = twin.random.pick(twin.cursors.slice(from + 1));
  const [type, limit] = [twin.maybe(TYPES), await pageSize(twin)];
  await twin.same('feeds.read', { after, until, type, limit }, async (store, side: Side) => {
    const { records } = await readAll(store, { after: after[side], until: until[side], type, limit });
    return records.filter(({ kind }) => kind === 'entry');
  });
  await twin.same('feeds.read', 'a foreign cursor', ({ feeds }) => feeds.read({ after: '?', limit }));
};

/** Asks which entries retention must keep for subscriptions. */
export const readUnread: Operation = async (twin, actor) => {
  const unfinished = await twin.model.deletion.unfinished(1000);
  const actors = [actor, ...twin.some(twin.actors, 5)].filter((each) => !unfinished.includes(each));
  await twin.same('feeds.firstUnread', actors, async (store) => {
    const unread = await store.feeds.firstUnread(actors);
    const named = unread[0] && (await store.feeds.list(unread[0].subscription))[0]!;
    const behind = named && (await readAll(store, { after: named.cursor, type: named.type, limit: 1000 }));
    // Of several subscriptions that have yet to read an entry, any may be named.
    const first = behind?.records.find((record) => record.kind === 'entry' && record.actor === actors[0]);
    return { positions: unread.map((each) => each?.position), first };
  });
};

/** A store may know the states after more entries than the model does, but not after fewer. */
export const readStatesAfter: Operation = async (twin, actor) => {
  const { first, erased } = await twin.model.deletion.extent(actor);
  const entries = erased ? [] : twin.some(await twin.model.read(actor, first, 1000), 4);
  const places = entries.map(({ position }) => ({ actor, position }));
  const known = await twin.model.feeds.statesAfter(places);
  const replayed = entries.map(({ digest }, index) =>
    known[index] ? undefined : twin.statesAfter.get(digest),
  );
  await twin.same('feeds.statesAfter', places, async ({ feeds }) =>
    (await feeds.statesAfter(places)).map((states, index) => asSet(states ?? replayed[index] ?? ['unknown'])),
  );
};

/** The records are in order for each actor. */
async function readAll(
  { feeds }: Storage,
  query: FeedQuery,
): Promise<{ records: FeedRecord[]; cursor: string }> {
  const records: FeedRecord[] = [];
  for (let pages = 0, { after } = query; pages < MOST_PAGES; pages++) {
    const page = await feeds.read({ ...query, after });
    if (page.records.length > query.limit) throw new Error(`A page has ${page.records.length} records.`);
    records.push(...page.records);
    after = page.cursor;
    if (!page.hasMore) return { records: sortedBy(records, ({ actor }) => actor), cursor: after };
  }
  throw new Error('The pages never end.');
}

async function pageSize({ model, random }: Twin): Promise<number> {
  const { records } = await model.feeds.count({ after: '' }, Infinity);
  return random.pick([1, 2, 1000]) + Math.floor(records / 20);
}

function timeOf(record: FeedRecord): number {
  return record.kind === 'entry' ? record.entry.time : record.time;
}

function withoutCursor({
  name,
  type,
  revision,
  note,
}: StoredSubscription): Omit<StoredSubscription, 'cursor'> {
  return { name, type, revision, note };
}
