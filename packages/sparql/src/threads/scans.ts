import type { Quad } from '@rdfjs/types';
import type { QuadPattern, QuadSource } from '@vertep/rdf';
import { packQuads, unpackTerm } from './packing.js';
import type { PackedPattern, Page } from './protocol.js';
import { TimeSlice } from './time-slice.js';

/** About what can be posted in a millisecond. */
const QUADS_PER_PAGE = 2000;

interface Scan {
  pattern: QuadPattern;
  pages: AsyncIterator<readonly Quad[]>;
  /** The page after `quads`, which the database reads while this one is passed on. */
  upcoming: Promise<IteratorResult<readonly Quad[]>>;
  /** The source's latest page, and how much of it has been passed on. */
  quads: readonly Quad[];
  taken: number;
}

/** Reads a source for a query thread, a little at a time, so that the thread that owns the source stays free. */
export class Scans {
  readonly #source: QuadSource;
  readonly #open = new Map<number, Scan>();
  readonly #slice = new TimeSlice();

  constructor(source: QuadSource) {
    this.#source = source;
  }

  /** The next page of a scan, which may be empty. */
  async next(id: number, pattern: PackedPattern | undefined): Promise<Page> {
    const scan = this.#open.get(id) ?? this.#begin(id, pattern!);
    const quads: Quad[] = [];
    if (this.#slice.isOver) await this.#slice.next();
    do {
      if (scan.taken === scan.quads.length) {
        const next = await scan.upcoming;
        if (next.done) {
          this.#open.delete(id);
          return {
            ...packQuads(quads),
            isLast: true,
            warning: await this.#source.warningFor?.(scan.pattern),
          };
        }
        [scan.quads, scan.taken, scan.upcoming] = [next.value, 0, readAhead(scan.pages)];
      }
      while (scan.taken < scan.quads.length && quads.length < QUADS_PER_PAGE)
        quads.push(scan.quads[scan.taken++]!);
    } while (quads.length < QUADS_PER_PAGE && !this.#slice.isOver);
    return { ...packQuads(quads), isLast: false };
  }

  /** Ends a scan before its last page. */
  async stop(id: number): Promise<void> {
    const scan = this.#open.get(id);
    this.#open.delete(id);
    await scan?.pages.return?.();
  }

  async stopAll(): Promise<void> {
    for (const id of this.#open.keys()) await this.stop(id);
  }

  #begin(id: number, { terms, subjects }: PackedPattern): Scan {
    const [subject, predicate, object, graph] = terms.map((term) =>
      term === undefined ? undefined : unpackTerm(term),
    );
    const pattern = { subject, predicate, object, graph, subjects };
    const pages = this.#source.match(pattern)[Symbol.asyncIterator]();
    const scan: Scan = { pattern, pages, upcoming: readAhead(pages), quads: [], taken: 0 };
    this.#open.set(id, scan);
    return scan;
  }
}

/** A failure is thrown when the page is wanted. That of a page which is never wanted does not matter. */
function readAhead(pages: Scan['pages']): Scan['upcoming'] {
  const page = pages.next();
  page.catch(() => {});
  return page;
}
