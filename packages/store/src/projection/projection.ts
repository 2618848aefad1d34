import { namedNode } from '@vertep/rdf';
import { Bookmark } from './bookmark.js';
import { DEAD_LETTERS, type Route, copyActors, copyCharts, quadsMatching } from './copy.js';
import { removeErased } from './erase.js';
import { actorsWithLetters, projectedActors, readMarks } from './marks.js';
import { pause } from './pause.js';

/** What one run of a projector copied. */
export interface ProjectionReport {
  entries: number;
  /** How many actors had their graph replaced or removed. */
  actors: number;
}

/** What a run looks at. */
export interface Run {
  /** The actors that the source's feed names. */
  feed?: boolean;
  /** The actors that have or had dead letters, of which no feed tells. */
  letters?: boolean;
  charts?: boolean;
  actors?: readonly string[];
  /** Ends the run after a page. */
  signal?: AbortSignal | undefined;
}

const ACTORS_PER_PAGE = 100;
const RECORDS_PER_PAGE = 4096;
/** The wait for a commit in flight that the feed must not pass. */
const SETTLE_MS = 10;

/** Brings a graph store up to date with a source, one run at a time. */
export class Projection {
  readonly #route: Route;
  readonly #bookmark: Bookmark;
  /** The versions whose charts this has seen to. */
  readonly #versions = new Set<string>();
  /** Settles when the runs that were asked for so far have ended. */
  #idle: Promise<unknown> = Promise.resolve();

  constructor(route: Route, subscription: string) {
    this.#route = route;
    this.#bookmark = new Bookmark(route, subscription);
  }

  run({ feed, letters, charts, actors = [], signal }: Run): Promise<ProjectionReport> {
    const result = this.#idle.then(async () => {
      const report = { entries: 0, actors: 0 };
      if (charts) await copyCharts(this.#route);
      if (feed) await this.#follow(report, signal);
      const others = letters
        ? [...(await actorsWithLetters(this.#route.target)), ...(await this.#letters()).keys()]
        : [];
      await this.#copy([...actors, ...others], report, signal);
      return report;
    });
    this.#idle = Promise.allSettled([result]);
    return result;
  }

  /** Reads the feed up to its present end. It serves only to say which actors to look at. */
  async #follow(report: ProjectionReport, signal: AbortSignal | undefined): Promise<void> {
    const { source, target } = this.#route;
    const bookmark = this.#bookmark;
    if (!(await bookmark.open())) {
      if (!(await this.#copy([...(await projectedActors(target))], report, signal))) return;
      await bookmark.moveTo(bookmark.cursor);
    }
    const until = await source.feeds.end();
    for (let hasMore = true; hasMore && !signal?.aborted;) {
      const page = await source.feeds.read({ after: bookmark.cursor, until, limit: RECORDS_PER_PAGE });
      const versions = page.records.flatMap((record) =>
        record.kind === 'entry' ? record.entry.version : [],
      );
      if (versions.some((version) => !this.#versions.has(version))) await copyCharts(this.#route);
      for (const version of versions) this.#versions.add(version);
      if (
        !(await this.#copy(
          page.records.map(({ actor }) => actor),
          report,
          signal,
        ))
      )
        return;
      ({ hasMore } = page);
      if (page.cursor !== bookmark.cursor) await bookmark.moveTo(page.cursor);
      else if (hasMore) await pause(SETTLE_MS, signal);
    }
  }

  /** Makes the target show these actors as the source has them. Gives false if the signal cut that short. */
  async #copy(
    addresses: readonly string[],
    report: ProjectionReport,
    signal: AbortSignal | undefined,
  ): Promise<boolean> {
    const { source, target } = this.#route;
    const distinct = [...new Set(addresses)];
    for (let start = 0; start < distinct.length; start += ACTORS_PER_PAGE) {
      if (signal?.aborted) return false;
      const page = distinct.slice(start, start + ACTORS_PER_PAGE);
      const marks = await readMarks(target, page);
      const actors = await Promise.all(
        page.map(async (address) => {
          const { head: position, generation, erased: isErased } = await source.deletion.extent(address);
          const deadLetters = (await this.#letters(address)).get(address) ?? [];
          return { address, position, generation, isErased, deadLetters, marks: marks.get(address)! };
        }),
      );
      report.actors += await removeErased(target, actors);
      const copied = await copyActors(
        this.#route,
        actors.filter(({ isErased }) => !isErased),
      );
      report.entries += copied.entries;
      report.actors += copied.actors;
    }
    return true;
  }

  /** The IRIs of the dead letters of one actor, or of all, by actor. */
  async #letters(address?: string): Promise<Map<string, string[]>> {
    const pattern = { ...DEAD_LETTERS, graph: address === undefined ? undefined : namedNode(address) };
    const byActor = new Map<string, string[]>();
    for (const { subject, graph } of await quadsMatching(this.#route.source.quads, pattern)) {
      const letters = byActor.get(graph.value) ?? [];
      byActor.set(graph.value, letters);
      letters.push(subject.value);
    }
    return byActor;
  }
}
