import type { Storage } from '@vertep/store';
import { asSet, show } from './answers.js';
import { Difference, type Operation, type Twin } from './twin.js';

/** A call that gives its rows a page at a time. */
export interface Listing<Row> {
  name: string;
  query: unknown;
  /** The rows after the last one of the page before. */
  page(store: Storage, last: Row | undefined, limit: number): Promise<Row[]>;
  /** What all stores must agree on in a row. By default, that is all but its `cursor`. */
  content?(row: Row): unknown;
  /** Settles what the interface leaves open in the order. By default all of it is open. */
  order?(rows: Row[]): Row[];
  /** With these, something may happen to the last actor of a page before the next page is read. */
  between?: { actorOf(row: Row): string; operations: readonly Operation[] };
}

const MOST_PAGES = 200;

/** Reads all the pages of a listing from both stores, and compares the rows. */
export async function sameListing<Row>(twin: Twin, listing: Listing<Row>): Promise<void> {
  const total = (await listing.page(twin.model, undefined, 1000)).length;
  const limit = twin.random.pick([1, 2, 3, 1000]) + Math.floor(total / 6);
  if (listing.between && total > limit && twin.random.chance(0.3))
    await readWhileChanging(twin, listing, limit);
  await twin.same(listing.name, [listing.query, { limit }], async (store) => {
    const rows = await readAll(store, listing, limit);
    const content = (row: Row): unknown => contentOf(listing, row);
    return listing.order ? listing.order(rows).map(content) : asSet(rows.map(content));
  });
}

/** A row that is the same before and after a change between two pages must come exactly once. */
async function readWhileChanging<Row>(twin: Twin, listing: Listing<Row>, limit: number): Promise<void> {
  const { name, query, between } = listing;
  const texts = (rows: Row[]): string[] => rows.map((row) => show(contentOf(listing, row)));
  const before = texts(await readAll(twin.model, listing, 1000));
  const firstPage = await listing.page(twin.real, undefined, limit);
  if (firstPage.length === 0) return;
  await twin.random.pick(between!.operations)(twin, between!.actorOf(firstPage.at(-1)!));
  const seen = texts(await readAll(twin.real, listing, limit, firstPage));
  for (const row of texts(await readAll(twin.model, listing, 1000))) {
    const times = seen.filter((each) => each === row).length;
    if (times !== 1 && before.includes(row))
      throw new Difference(
        name,
        [query, { limit }],
        `a change after page 1 made this come ${times} times: ${row}`,
      );
  }
  twin.count('changes between pages');
}

async function readAll<Row>(
  store: Storage,
  listing: Listing<Row>,
  limit: number,
  rows: Row[] = [],
): Promise<Row[]> {
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const page = await listing.page(store, rows.at(-1), limit);
    if (page.length > limit) throw new Error(`A page has ${page.length} rows.`);
    rows.push(...page);
    if (page.length < limit) return rows;
  }
  throw new Error('The pages never end.');
}

function contentOf<Row>(listing: Listing<Row>, row: Row): unknown {
  return listing.content ? listing.content(row) : { ...row, cursor: undefined };
}
