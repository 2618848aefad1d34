import type { ActorWrite, Entry, Storage } from '@vertep/store';
import type { PlantedBug } from '../world/planted-bug.js';

/** A bug to plant, and the check that must catch it. */
export interface Mutant extends PlantedBug {
  name: string;
  check: string;
}

/** Replaces a method with one that is made from the original. */
export function wrap<Target extends object, Name extends keyof Target>(
  target: Target,
  name: Name,
  replace: (original: Target[Name]) => Target[Name],
): void {
  target[name] = replace((target[name] as () => unknown).bind(target) as Target[Name]);
}

/** Changes each write on its way into a store. */
export function changeWrites(storage: Storage, change: (write: ActorWrite) => Partial<ActorWrite>): void {
  wrap(
    storage,
    'commit',
    (commit) => (writes) => commit(writes.map((write) => ({ ...write, ...change(write) }))),
  );
}

/** Changes each entry on its way into a store. */
export function changeEntries(storage: Storage, change: (entry: Entry) => Partial<Entry>): void {
  changeWrites(storage, ({ entries }) => ({
    entries: entries?.map((entry) => ({ ...entry, ...change(entry) })),
  }));
}
