import type { Lease } from '@vertep/store';

/** Why an actor is placed, which means that it has a lease of its own. It is kept as the lease's note. */
export type Note =
  /** It was spawned on the holder. */
  | { kind: 'spawned'; resume: boolean; spawner?: string | undefined; member: string }
  /** Version 0.1.0 moved it to the holder for a worker. Such a lease is only ever freed. */
  | { kind: 'adopted' }
  /** It opted out of resuming, and its member was lost. `isTold` is set once the spawner has its `vt:down`. */
  | { kind: 'down'; spawner?: string | undefined; member: string; isTold: boolean };

const notes = new WeakMap<Lease, Note>();

/** The note of a placed actor's lease. A shard's lease has none. */
export function noteOf(lease: Lease | undefined): Note | undefined {
  if (lease?.note === undefined) return undefined;
  let note = notes.get(lease);
  if (!note) notes.set(lease, (note = JSON.parse(lease.note) as Note));
  return note;
}

/** Whether the lease is that of an actor that must not run again. */
export function isDown(lease: Lease | undefined): boolean {
  return noteOf(lease)?.kind === 'down';
}
