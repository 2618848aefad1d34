import type { VertepError } from '@vertep/core';
import { type ActorWrite, ConflictError, FencedError, type StoredVersion, encodeEntry } from '@vertep/store';
import { advanceRow } from './actor-state.js';
import type { ActorRow, Writing } from './schema.js';

/**
 * Checks a write and applies it. IndexedDB runs overlapping write transactions one after another, across tabs,
 * so nothing comes between the check and the write.
 */
export async function applyWrite(tx: Writing, write: ActorWrite): Promise<VertepError | undefined> {
  const { actor, expected, fencing } = write;
  const epochs = tx.objectStore('epochs');
  if (fencing && fencing.epoch < ((await epochs.get(fencing.scope)) ?? -Infinity)) {
    return new FencedError(fencing.scope, fencing.epoch);
  }
  const row = await tx.objectStore('actors').get(actor);
  if (expected !== undefined && expected !== (row?.position ?? 0)) return new ConflictError(actor, expected);
  if (fencing) await epochs.put(fencing.epoch, fencing.scope);
  await appendEntries(tx, write, row);
  await changeTasks(tx, write);
  await changeDeadLetters(tx, write);
  await keepSnapshot(tx, write);
  return undefined;
}

async function appendEntries(tx: Writing, write: ActorWrite, before: ActorRow | undefined): Promise<void> {
  const { actor, entries = [], changes = [] } = write;
  if (entries.length === 0) return;
  const rows = entries.map((entry) => {
    const { position, time, version, input } = entry;
    return { actor, position, time, version, messageId: input?.messageId, body: encodeEntry(entry) };
  });
  await Promise.all([
    tx.objectStore('actors').put(advanceRow(actor, before, entries, changes)),
    ...rows.map((row) => tx.objectStore('entries').add(row)),
  ]);
}

async function changeTasks(
  tx: Writing,
  { actor, putTasks = [], removeTasks = [] }: ActorWrite,
): Promise<void> {
  const tasks = tx.objectStore('tasks');
  for (const { kind, id, dueAtMs, body } of putTasks) {
    const old = await tasks.index('name').get([actor, kind, id]);
    await tasks.put({ actor, kind, id, body, ...old, dueAtMs });
  }
  for (const { kind, id } of removeTasks) {
    const order = await tasks.index('name').getKey([actor, kind, id]);
    if (order !== undefined) await tasks.delete(order);
  }
}

async function changeDeadLetters(tx: Writing, write: ActorWrite): Promise<void> {
  const { actor, deadLetters = [], retireDeadLetters = [] } = write;
  const letters = tx.objectStore('letters');
  for (const letter of deadLetters) {
    const { messageId } = letter.message;
    if ((await letters.index('name').getKey([actor, messageId])) !== undefined) continue;
    await letters.add({ actor, messageId, listedFor: actor, letter });
  }
  for (const messageId of retireDeadLetters) {
    const order = await letters.index('name').getKey([actor, messageId]);
    if (order !== undefined) await letters.put({ order, actor, messageId });
  }
}

async function keepSnapshot(tx: Writing, { actor, snapshot }: ActorWrite): Promise<void> {
  if (!snapshot) return;
  const snapshots = tx.objectStore('snapshots');
  await snapshots.put({ actor, position: snapshot.position, body: snapshot.body });
  const kept = await snapshots.getAllKeys(IDBKeyRange.bound([actor], [actor, Infinity]));
  for (const key of kept.slice(0, -2)) await snapshots.delete(key);
}

/** `JournalStore.putVersion`. */
export async function putVersion(
  tx: Writing,
  { type, version, chart, retired }: StoredVersion,
): Promise<void> {
  const versions = tx.objectStore('versions');
  const old = await versions.index('name').get([type, version]);
  const keepsPlace = old && (retired || old.retired);
  if (old && !keepsPlace) await versions.delete(old.order!);
  await versions.put({ ...(keepsPlace ? old : {}), type, version, chart, retired });
}
