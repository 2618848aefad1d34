import { StorageError, type Task } from '@vertep/store';
import type { Parts } from '../parts.js';

// A grant fences only its own scope. So the owner of a placed actor's shard could run the actor too until it next
// reads the tables, and each node's sends could pass the mail that the other has stored. A task that is never due
// tells whoever loads the actor to look first.
const MARK: Task = { kind: 'work', id: 'placed', dueAtMs: null, body: '{}' };

/** Call it before taking the actor's lease. */
export async function markAsPlaced({ host }: Parts, actor: string): Promise<void> {
  const [refusal] = await host.storage.commit([{ actor, putTasks: [MARK] }]);
  if (refusal) throw refusal;
}

/** Brings the lease table up to date if a loaded actor may have a lease that the table lacks. */
export function confirmPlace(parts: Parts, actor: string, tasks: readonly Task[]): Promise<void> | undefined {
  const isMarked = tasks.some(({ kind, id }) => kind === MARK.kind && id === MARK.id);
  return isMarked && !parts.ownership.table.placed.has(actor) ? catchUp(parts) : undefined;
}

async function catchUp({ leases, ownership }: Parts): Promise<void> {
  const { revision } = await leases.view(ownership.table.revision);
  if (revision > ownership.table.revision) await ownership.refresh();
  if (revision > ownership.table.revision) throw new StorageError('The leases could not be read.');
}
