import { checkOptions, hasMethods, invalidArgument, option } from '@vertep/core';
import { namedNode } from '@vertep/rdf';
import type { GraphStore } from '../graph/graph-store.js';
import {
  copyCharts,
  copyEntries,
  copyStates,
  DEAD_LETTERS,
  quadsMatching,
  type ActorProgress,
  type ProjectionSource,
  type Route,
} from './copy.js';
import { readMarks, unlistedActors } from './marks.js';
import { pause } from './pause.js';

/** What one run of a projector copied. */
export interface ProjectionReport {
  entries: number;
  /** How many actors had their graph replaced. */
  actors: number;
}

/** Settings of `Projector.follow`. */
export interface FollowOptions {
  /** Ends the following. */
  signal: AbortSignal;
  /** The wait between runs. The default is 1,000. */
  intervalMs?: number | undefined;
  /** Is told of a run that failed, after which the following goes on. Without it, a failure ends it. */
  onError?: ((error: unknown) => void) | undefined;
}

const ACTORS_PER_PAGE = 100;

/**
 * Copies a store's graphs into a graph store. It keeps its progress in the target, so a run that was
 * interrupted anywhere is completed by the next, in this process or another. Run one at a time for a target.
 */
export class Projector {
  readonly #route: Route;
  /** Settles when the runs that were asked for so far have ended. */
  #idle: Promise<unknown> = Promise.resolve();

  constructor(source: ProjectionSource, target: GraphStore) {
    if (
      !hasMethods(source, 'actors', 'versions') ||
      !source.quads ||
      !hasMethods(target, 'insertQuads', 'query')
    ) {
      throw invalidArgument(
        'Graphs are copied from an open backend, such as `await TiramemsuBackend.open(dir)`, to a graph store, such as `new OxigraphStore()`. Pass both, in that order.',
      );
    }
    this.#route = { source, target };
  }

  /** Copies all that the target lacks. If the signal aborts, it stops early, after a page of actors. */
  async runOnce(options: { signal?: AbortSignal | undefined } = {}): Promise<ProjectionReport> {
    checkOptions('runOnce', options, { signal: option.signal });
    return this.#run(this.#allActors(options.signal));
  }

  /** Copies what the target lacks of some actors, without listing the others, or looking at charts. */
  async runFor(addresses: readonly string[]): Promise<ProjectionReport> {
    if (!Array.isArray(addresses)) throw invalidArgument('runFor takes an array of addresses.');
    return this.#run(this.#namedActors([...new Set(addresses)]));
  }

  /** Copies the charts that the target lacks. */
  runForCharts(): Promise<void> {
    return this.#inTurn(() => copyCharts(this.#route));
  }

  /** Runs again and again, until the signal aborts. */
  async follow(options: FollowOptions): Promise<void> {
    checkOptions('follow', options, {
      signal: option.required(option.signal),
      intervalMs: option.atLeast(0),
      onError: option.callback,
    });
    const { signal, intervalMs = 1000, onError } = options;
    while (!signal.aborted) {
      await this.runOnce({ signal }).catch(onError);
      await pause(intervalMs, signal);
    }
  }

  #run(pages: AsyncIterable<Omit<ActorProgress, 'marks'>[]>): Promise<ProjectionReport> {
    return this.#inTurn(async () => {
      const report = { entries: 0, actors: 0 };
      for await (const page of pages) {
        const marks = await readMarks(
          this.#route.target,
          page.map(({ address }) => address),
        );
        const actors = page.map((actor) => ({ ...actor, marks: marks.get(actor.address)! }));
        report.entries += await copyEntries(this.#route, actors);
        report.actors += await copyStates(this.#route, actors);
      }
      return report;
    });
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#idle.then(work);
    this.#idle = Promise.allSettled([result]).then(() => undefined);
    return result;
  }

  async *#allActors(signal: AbortSignal | undefined): AsyncIterable<Omit<ActorProgress, 'marks'>[]> {
    const { source, target } = this.#route;
    await copyCharts(this.#route);
    const deadLetters = await this.#deadLetters(undefined);
    const unlisted = new Set([...deadLetters.keys(), ...(await unlistedActors(target))]);
    for (let after: string | undefined; ;) {
      if (signal?.aborted) return;
      const page = await source.actors({ after, limit: ACTORS_PER_PAGE });
      if (page.length === 0) break;
      yield page.map(({ address, position }) => ({
        address,
        position,
        deadLetters: deadLetters.get(address) ?? [],
      }));
      for (const { address } of page) unlisted.delete(address);
      after = page.at(-1)?.address;
    }
    yield* this.#namedActors([...unlisted]);
  }

  async *#namedActors(addresses: readonly string[]): AsyncIterable<Omit<ActorProgress, 'marks'>[]> {
    for (let start = 0; start < addresses.length; start += ACTORS_PER_PAGE) {
      yield await Promise.all(
        addresses.slice(start, start + ACTORS_PER_PAGE).map(async (address) => ({
          address,
          position: await this.#route.source.head(address),
          deadLetters: (await this.#deadLetters(address)).get(address) ?? [],
        })),
      );
    }
  }

  /** The IRIs of the dead letters of one actor, or of all, by actor. */
  async #deadLetters(address: string | undefined): Promise<Map<string, string[]>> {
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
