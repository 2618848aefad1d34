import { UnsupportedError } from '../journal/errors.js';
import type { ActorSearch, SearchFilter, SearchPage, SearchRow } from './actor-search.js';
import type { IndexedFilter, SearchPartition } from './partition.js';
import { countIn, findIn } from './plan.js';
import { comparePlaces, searchedNames } from './rows.js';
import { scanningSearch } from './scanning.js';

/** What a store gives its search. */
export interface SearchSources {
  partitions: readonly SearchPartition[];
  /** As in `ActorSearch`. By default an actor's rank is its address. */
  rankOf?(address: string): Promise<string | undefined> | string;
  /** Every type that has actors. */
  types(): Promise<string[]>;
  /** Whether some actor's last entry may be of format 1. */
  hasFormat1(): Promise<boolean>;
  /** For a store that keeps past states: turns rows into what they were at a time, less those that were not yet. */
  pastAt?(timeMs: number, signal?: AbortSignal): Promise<(rows: SearchRow[]) => Promise<SearchRow[]>>;
}

/** `ActorSearch`, for a store that has partitions. */
export class IndexedSearch implements ActorSearch {
  readonly #sources: SearchSources;
  readonly #withoutIndexes = scanningSearch(this, { narrow: (filter) => ({ ...filter, where: undefined }) });

  constructor(sources: SearchSources) {
    this.#sources = sources;
  }

  async find(filter: SearchFilter, page: SearchPage): Promise<SearchRow[]> {
    const shares = await this.#sharesOf(filter, searchedNames(filter, page.orderBy));
    if (!Array.isArray(shares)) return shares.find(filter, page);
    if (page.limit < 1) return [];
    const rows: SearchRow[][] = [];
    for (const [partition, indexed] of shares) rows.push(await findIn(partition, indexed, page));
    return rows
      .flat()
      .sort((a, b) => comparePlaces(a, b, page.descending))
      .slice(0, page.limit);
  }

  async count(filter: SearchFilter, atMost: number): Promise<number> {
    const shares = await this.#sharesOf(filter, searchedNames(filter));
    if (!Array.isArray(shares)) return shares.count(filter, atMost);
    let count = 0;
    for (const [partition, indexed] of shares) {
      if (count < atMost) count += await countIn(partition, indexed, atMost - count);
    }
    return count;
  }

  async rankOf(address: string): Promise<string | undefined> {
    return this.#sources.rankOf ? this.#sources.rankOf(address) : address;
  }

  /** Splits a search by partition and, since indexes are for one type, by type. Or gives a scan that must do it. */
  async #sharesOf(
    filter: SearchFilter,
    names: string[],
  ): Promise<[SearchPartition, IndexedFilter][] | ActorSearch> {
    filter.signal?.throwIfAborted();
    if (filter.asOfMs !== undefined) return this.#past(filter.asOfMs, filter.signal);
    const sources = this.#sources;
    if (filter.fromFormat1 && !(await sources.hasFormat1())) return [];
    if (names.length === 0)
      return sources.partitions.map((each) => [each, { ...filter, indexIds: new Map() }]);
    // One actor is not worth an index.
    if (filter.address !== undefined) return this.#withoutIndexes;
    const shares: [SearchPartition, IndexedFilter][] = [];
    for (const type of await sources.types()) {
      if (type !== (filter.type ?? type)) continue;
      for (const partition of sources.partitions) {
        const indexIds = await partition.indexIds(type, names, filter.signal);
        if (!indexIds) return this.#withoutIndexes;
        shares.push([partition, { ...filter, type, indexIds }]);
      }
    }
    return shares;
  }

  async #past(timeMs: number, signal: AbortSignal | undefined): Promise<ActorSearch> {
    const revise = await this.#sources.pastAt?.(timeMs, signal);
    if (!revise) {
      throw new UnsupportedError(
        'This store keeps only the present state of its actors, so it cannot search at a past time. Only tiramemsu can.',
      );
    }
    return scanningSearch(this, {
      narrow: ({ type, address, keyContains, keyLike }) => ({ type, address, keyContains, keyLike }),
      revise,
    });
  }
}
