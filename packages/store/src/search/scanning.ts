import type { ActorSearch, Place, SearchFilter, SearchRow } from './actor-search.js';
import { matcherOf, pageOf, searchedNames } from './rows.js';

const SCAN_ROWS = 500;

/** How a scan sees the actors. */
export interface ScanView {
  /** The part of a filter that the store can apply before `revise`. */
  narrow(filter: SearchFilter): SearchFilter;
  /** What rows count as. It may leave some out. */
  revise?(rows: SearchRow[]): Promise<SearchRow[]> | SearchRow[];
}

/** A search that needs no index of a variable, because it reads every actor that the narrowed filter selects. */
export function scanningSearch(search: ActorSearch, view: ScanView): ActorSearch {
  async function* matches(
    filter: SearchFilter,
    select: string[],
    start?: Place,
  ): AsyncGenerator<SearchRow[]> {
    const isMatch = matcherOf(filter);
    const narrowed = { ...view.narrow(filter), signal: filter.signal };
    for (let after = start; ;) {
      const rows = await search.find(narrowed, { after, select, limit: SCAN_ROWS });
      const last = rows[SCAN_ROWS - 1];
      yield ((await view.revise?.(rows)) ?? rows).filter(isMatch);
      if (!last) return;
      after = { rank: last.rank };
    }
  }
  return {
    rankOf: (address) => search.rankOf(address),
    async find(filter, page) {
      const select = [...searchedNames(filter, page.orderBy), ...(page.select ?? [])];
      const isByRank = page.orderBy === undefined;
      let best: SearchRow[] = [];
      for await (const rows of matches(filter, select, isByRank ? page.after : undefined)) {
        for (const row of rows) best.push(row);
        if (isByRank && best.length >= page.limit) break;
        if (best.length > 2 * page.limit) best = pageOf(best, page);
      }
      return pageOf(best, page);
    },
    async count(filter, atMost) {
      let count = 0;
      for await (const rows of matches(filter, searchedNames(filter))) {
        if ((count += rows.length) >= atMost) return atMost;
      }
      return count;
    },
  };
}
