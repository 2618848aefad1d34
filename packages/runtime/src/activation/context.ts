import type { Limits } from '@vertep/core';
import type { Entry, Message } from '@vertep/store';
import type { Migration } from '../actor/migration/migration.js';
import type { ChartSource, ChartVersion } from '../actor/state/chart-version.js';
import type { Surroundings } from '../actor/state/state.js';
import type { Applied } from '../actor/turn/apply.js';
import type { Draft } from '../actor/turn/draft.js';
import type { Unsent } from '../actor/state/unsent.js';

/** Where a send goes: an address, and the transport that takes it if it is not for a local actor. */
export interface Destination {
  address: string;
  transport: string | undefined;
}

/** The charts and migrations that a node has at hand. */
export interface Charts extends ChartSource {
  /** The version that an actor with no entries starts on. */
  latestFor(actor: string): ChartVersion;
  isRetired(iri: string): boolean;
  migration(iri: string): Migration;
  /** The migration that a deploy has for the actors of a version. */
  dueMigration(actor: string, version: ChartVersion): Migration | undefined;
  /** A message that is `unchecked`, as its schema gives it, or else why it is refused. It may throw `ChartNotLoaded`. */
  checkLate(actor: string, message: Message): Message | Error;
  /** The functions of a typed chart that this node lacks. */
  missingFunctions(actor: string, version: ChartVersion): readonly string[];
}

/** What the activations of one node share. Nothing here waits, stores or reads a clock. */
export interface Context {
  readonly limits: Limits;
  readonly maxAttempts: number;
  readonly failureBackoffMs: number;
  readonly snapshotInterval: number;
  /** How many entries one write may hold, and so how far an actor may run ahead of its commit. */
  readonly entriesPerWrite: number;
  readonly charts: Charts;
  /** What a live turn runs under. It is the same object until it changes. */
  surroundings(): Surroundings;
  /** Throws if a resolver does. */
  destinationOf(to: string, type: string | undefined): Destination;
  /** The worker that a send is for, if it is for one that the node knows of. */
  readonly workerOf: (unsent: Unsent) => string | undefined;
  /** `applyEntry`, which telemetry may wrap. */
  apply(draft: Draft, kind: Entry['kind'], input: Message | undefined, arrivedAtMs?: number): Applied;
  /** Text that no other call gives, in any process. */
  readonly newId: () => string;
}
