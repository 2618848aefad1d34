import { checkOptions, hasMethods, invalidArgument, option } from '@vertep/core';
import type { GraphStore } from '../graph/graph-store.js';
import type { ProjectionSource } from './copy.js';
import { pause } from './pause.js';
import { Projection, type ProjectionReport } from './projection.js';

/** Settings of a `Projector`. */
export interface ProjectorOptions {
  /**
   * The name of its subscription in the source, `urn:vertep:projection` by default. Give each target of one source its
   * own: projectors that share one start again from the beginning whenever the other has run.
   */
  subscription?: string | undefined;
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

/** Checks the two ends of a projection, and joins them. */
export function projectionOf(
  source: ProjectionSource,
  target: GraphStore,
  options: ProjectorOptions,
): Projection {
  if (!hasMethods(source?.feeds, 'read') || !source.quads || !hasMethods(target, 'insertQuads', 'query')) {
    throw invalidArgument(
      'Graphs are copied from an open backend, such as `await TiramemsuBackend.open(dir)`, to a graph store, such as `new OxigraphStore()`. Pass both, in that order.',
    );
  }
  return new Projection({ source, target }, options.subscription ?? 'urn:vertep:projection');
}

/**
 * Copies a store's graphs into a graph store, and removes those of erased actors. It follows the store's feed, so a run
 * costs what has changed. One that was interrupted anywhere is completed by the next, in this process or another.
 * Run one at a time for a target.
 */
export class Projector {
  readonly #projection: Projection;

  constructor(source: ProjectionSource, target: GraphStore, options: ProjectorOptions = {}) {
    checkOptions('Projector', options, { subscription: option.text });
    this.#projection = projectionOf(source, target, options);
  }

  /** Copies all that the target lacks. If the signal aborts, it stops early, after a page of actors. */
  async runOnce(options: { signal?: AbortSignal | undefined } = {}): Promise<ProjectionReport> {
    checkOptions('runOnce', options, { signal: option.signal });
    return this.#projection.run({ feed: true, letters: true, charts: true, signal: options.signal });
  }

  /** Copies what the target lacks of some actors, without looking at the others, or at charts. */
  async runFor(addresses: readonly string[]): Promise<ProjectionReport> {
    if (!Array.isArray(addresses)) throw invalidArgument('runFor takes an array of addresses.');
    return this.#projection.run({ actors: addresses });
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
}
