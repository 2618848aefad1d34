import type { SearchFilter, SearchRow } from './actor-search.js';
import type { IndexedFilter, SearchPartition, Stretch } from './partition.js';
import { matcherOf, pageOf } from './rows.js';
import { indexText } from './sort-key.js';

/** The reading half of a partition, for a store that has no query language and only lists a stretch's actors. */
export function listedPartition(
  list: (stretch: Stretch, filter: IndexedFilter) => Promise<SearchRow[]>,
): Pick<SearchPartition, 'select' | 'count'> {
  const matches = async (stretch: Stretch, filter: IndexedFilter): Promise<SearchRow[]> =>
    (await list(stretch, filter)).filter(matcherOf(filter));
  return {
    select: async (stretch, filter, page) => pageOf(await matches(stretch, filter), page),
    count: async (stretch, filter, atMost) => Math.min((await matches(stretch, filter)).length, atMost),
  };
}

/** For an index of labels: the one that a span's actors have. */
export function labelOf(span: Exclude<Stretch['span'], object>, filter: SearchFilter): string {
  if (span === 'state' || span === 'age') return `state ${filter.inState}`;
  return span === 'all' ? span : `${span} ${filter[span]}`;
}

/**
 * For an index of texts: the ranges that a stretch of a condition covers, in the order in which to read them. Each
 * excludes both its ends. An actor's text is `indexText` of its key and its rank.
 */
export function textRanges({ span, after, descending }: Stretch): [lower: string, upper: string][] {
  if (typeof span !== 'object') return [];
  const all: [string, string][] = span.keys
    ? span.keys.toSorted().map((key) => [key, `${key}\x01`])
    : [[span.from, span.below]];
  const start = after && indexText(after.sortKey!, after.rank);
  return (descending ? all.toReversed() : all)
    .map(([lower, upper]): [string, string] => {
      if (start === undefined) return [lower, upper];
      return descending ? [lower, start < upper ? start : upper] : [start > lower ? start : lower, upper];
    })
    .filter(([lower, upper]) => lower < upper);
}
