import type { Origin } from '../machine/custom-actions.js';
import type { Fields, XEvent } from '../machine/internals.js';
import type { StoredRef } from './marks.js';

/** What code that runs after the commit knows of the actor that it runs for. */
export interface Surroundings {
  self: StoredRef;
  parent: StoredRef | undefined;
}

/** A custom action, in stored form. */
export interface Call extends Surroundings {
  /** The `Prepared.name` of its machine. */
  machine: string;
  origin: Origin;
  context: Fields;
  event: XEvent;
  params: unknown;
  /** What `self.getSnapshot()` gives. */
  snapshot: unknown;
}

/** The actors that have a `systemId`. */
export type SystemIds = Record<string, StoredRef>;

/** What one turn leaves for after its commit, in order. */
export interface Calls {
  calls: (Call | { emit: Fields })[];
  systemIds: SystemIds;
}

/** The input of the job of a promise, a callback or an observable. */
export interface JobInput extends Surroundings {
  input: unknown;
  systemIds: SystemIds;
}
