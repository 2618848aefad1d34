// Which index is best depends on the data, and no store has statistics to trust. So the candidates take turns, each
// with a budget that grows, and the first to finish gives the answer. That costs a small multiple of the best one.
import type { Condition, SearchPage, SearchRow } from './actor-search.js';
import type { IndexedFilter, SearchPartition, Span, Stretch } from './partition.js';

/** The first budget is for this many entries for each row that is wanted. */
const ENTRIES_PER_ROW = 20;
const GROWTH = 4;

/** One partition's share of a page. */
export async function findIn(
  partition: SearchPartition,
  filter: IndexedFilter,
  page: SearchPage,
): Promise<SearchRow[]> {
  const { orderBy: name, after, limit } = page;
  if (name === undefined) return race(partition, filter, { ...page, descending: false });
  const own = filter.where?.find((condition) => condition.name === name);
  const withOwn = (condition: Condition): IndexedFilter => ({
    ...filter,
    where: [condition, ...(filter.where ?? []).filter((other) => other !== own)],
  });
  const isPastKeys = after !== undefined && after.sortKey === undefined;
  const keyed: Condition = own?.keys ? { name, keys: own.keys } : (own ?? { name, from: '', below: '~' });
  const rows = isPastKeys ? [] : await race(partition, withOwn(keyed), page);
  if (rows.length === limit || (own && !own.orAbsent)) return rows;
  const rest = { select: page.select, after: isPastKeys ? after : undefined, limit: limit - rows.length };
  return rows.concat(await race(partition, withOwn({ name, keys: [], orAbsent: true }), rest));
}

/** Walks an index that has the page's order until the page is full, unless another index has few entries to sort. */
async function race(
  partition: SearchPartition,
  filter: IndexedFilter,
  page: SearchPage,
): Promise<SearchRow[]> {
  const { orderBy, descending, after, limit } = page;
  const spans = spansOf(partition, filter);
  const inOrder = (span: Span): boolean =>
    orderBy === undefined ? isByRank(span) : typeof span === 'object' && span.name === orderBy;
  const span = spans[0] === 'address' ? 'address' : (spans.find(inOrder) ?? 'all');
  const others = spans.filter((other) => other !== span && other !== 'all');
  const sortKey = typeof span === 'object' ? (after?.sortKey ?? span.keys?.[0]) : undefined;
  const walk: Stretch = { span, descending, after: after && { sortKey, rank: after.rank } };
  if (span === 'address') return partition.select({ span }, filter, page);
  for (let budget = others.length > 0 ? ENTRIES_PER_ROW * limit : limit; ; budget *= GROWTH) {
    // With no rival, a further round would only read the same entries again.
    if (others.length === 0 && budget > ENTRIES_PER_ROW * limit) return partition.select(walk, filter, page);
    filter.signal?.throwIfAborted();
    const few = await smallestBelow(partition, others, filter, budget);
    if (few) return partition.select({ span: few }, filter, page);
    const rows = await partition.select({ ...walk, budget }, filter, page);
    if (rows.length === limit) return rows;
    const isLast = (await partition.size({ ...walk, budget }, filter)) < budget;
    if (isLast) return partition.select(walk, filter, page);
  }
}

/** How many of one partition's actors match. */
export async function countIn(
  partition: SearchPartition,
  filter: IndexedFilter,
  atMost: number,
): Promise<number> {
  const spans = spansOf(partition, filter);
  const first = spans[0]!;
  if (spans.length === 1) return partition.count({ span: first }, filter, atMost);
  for (let budget = 1000; ; budget *= GROWTH) {
    filter.signal?.throwIfAborted();
    const few = await smallestBelow(partition, spans, filter, budget);
    if (few) return partition.count({ span: few }, filter, atMost);
    if (atMost <= budget && (await partition.count({ span: first, budget }, filter, atMost)) === atMost)
      return atMost;
  }
}

/** The spans that each hold every match, with the likely smallest first. There is at least one. */
function spansOf(partition: SearchPartition, filter: IndexedFilter): Span[] {
  if (filter.address !== undefined) return ['address'];
  const conditions = (filter.where ?? []).filter(({ orAbsent }) => !orAbsent);
  const offer = (span: Span, applies: boolean): Span[] =>
    applies && partition.spans.includes(span) ? [span] : [];
  const spans = [
    ...offer('status', filter.status === 'paused' || filter.status === 'terminated'),
    ...conditions.filter(({ keys }) => keys),
    ...offer('age', filter.inState !== undefined && filter.enteredBefore !== undefined),
    ...conditions.filter(({ keys }) => !keys),
    ...offer('state', filter.inState !== undefined),
    ...offer('version', filter.version !== undefined),
  ];
  // A variable's index has the actors of one type, so the type's own index adds only its order.
  const needsType = conditions.length === 0 || !spans.some(isByRank);
  spans.push(...offer('type', filter.type !== undefined && needsType));
  return spans.length > 0 ? spans : ['all'];
}

function isByRank(span: Span): boolean {
  return typeof span === 'object' ? span.keys?.length === 1 : span !== 'age';
}

async function smallestBelow(
  partition: SearchPartition,
  spans: readonly Span[],
  filter: IndexedFilter,
  bound: number,
): Promise<Span | undefined> {
  let smallest: Span | undefined;
  for (const span of spans) {
    const size = bound > 0 ? await partition.size({ span, budget: bound }, filter) : 0;
    if (size < bound) [smallest, bound] = [span, size];
  }
  return smallest;
}
