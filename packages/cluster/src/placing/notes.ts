import type { Lease } from '@vertep/store';

/** Why an actor has a lease of its own. It is kept as the lease's note. */
export type Note =
  /** It was spawned on the holder. */
  | { kind: 'spawned'; resume: boolean; spawner?: string | undefined; member: string }
  /** It went to the holder for a worker or an actor kind. */
  | { kind: 'adopted'; ability: string }
  /** It opted out of resuming, and its member was lost. `isTold` is set once the spawner has its event. */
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
