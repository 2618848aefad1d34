import type { Condition, Place, SearchFilter, SearchPage, SearchRow } from './actor-search.js';

/**
 * The part of an index that a filter selects: by its field of that name, by `inState` (`state`), by that and
 * `enteredBefore` (`age`), or by one of its conditions. All but `age` and conditions are in the order of ranks.
 */
export type Span = 'all' | 'address' | 'type' | 'version' | 'status' | 'state' | 'age' | Condition;

/** A filter whose variables all have indexes. */
export interface IndexedFilter extends SearchFilter {
  indexIds: ReadonlyMap<string, number>;
}

/** What one statement reads of a span. */
export interface Stretch {
  span: Span;
  descending?: boolean | undefined;
  /** In the span's own order. It has a sort key if, and only if, the span is a condition. */
  after?: Place | undefined;
  /** The most index entries to read, in the span's own order. */
  budget?: number | undefined;
}

/** A set of actors with indexes of its own: a database, or one shard of one. Each call reads at one moment. */
export interface SearchPartition {
  /** The spans, besides `all`, `address` and conditions, that it has indexes for. `status` is for the rare ones. */
  readonly spans: readonly Span[];
  /** Builds the indexes that are missing. Gives undefined if it may not. */
  indexIds(
    type: string,
    names: readonly string[],
    signal?: AbortSignal,
  ): Promise<ReadonlyMap<string, number> | undefined>;
  /** How many index entries the stretch has. */
  size(stretch: Stretch, filter: IndexedFilter): Promise<number>;
  /** The page that the stretch's matching actors come to. With `orderBy`, the filter has a condition on it. */
  select(stretch: Stretch, filter: IndexedFilter, page: SearchPage): Promise<SearchRow[]>;
  /** How many of the stretch's actors match. */
  count(stretch: Stretch, filter: IndexedFilter, atMost: number): Promise<number>;
}

/** A condition's bounds, with `after` in place of the one where the walk begins, so that an index can seek to it. */
export function endsOf(
  condition: Condition,
  { after, descending }: Stretch,
): { from?: string; below?: string; after?: Place | undefined } {
  if (condition.keys) return { after };
  const { from, below } = condition;
  if (after?.sortKey === undefined) return { from, below };
  if (descending) return after.sortKey < below ? { from, after } : { from, below };
  return after.sortKey >= from ? { below, after } : { from, below };
}
