import type { VertepError } from '@vertep/core';
import {
  type ActorWrite,
  ConflictError,
  ErasedError,
  FencedError,
  InvalidWriteError,
  type JournalCapabilities,
  type StoredVersion,
  type VariableIndex,
  checkWrite,
  encodeEntry,
  entryLength,
} from '@vertep/store';
import { advanceRow } from './actor-state.js';
import { extentOf } from './extent.js';
import type { writeJobs } from './job-rows.js';
import type { ActorRow, Writing } from './schema.js';

/** IndexedDB enforces fencing, and the current state commits with the entry. */
export const CAPABILITIES: JournalCapabilities = { fencing: true, stateInAppend: true };

/** The longest text in one row. With its escapes, a longer one could pass what a browser can hold as a string. */
const MAX_ROW_LENGTH = 120 * 2 ** 20;

/**
 * `JournalStore.commit`. Write transactions run one after another, so commits become visible in the order of their numbers.
 * @param jobWriter Needed if a write has jobs. It comes loaded, since a transaction cannot wait for an import.
 */
export async function applyWrites(
  tx: Writing,
  writes: readonly ActorWrite[],
  jobWriter: typeof writeJobs | undefined,
): Promise<(VertepError | undefined)[]> {
  const meta = tx.objectStore('meta');
  const [given = 0, indexes] = await Promise.all([meta.get('commit'), tx.objectStore('searches').getAll()]);
  let last = Number(given);
  const refusals: (VertepError | undefined)[] = [];
  for (const write of writes) {
    refusals.push(
      checkWrite(write, CAPABILITIES) ??
        checkSize(write) ??
        (await applyWrite(tx, write, last + 1, indexes, jobWriter)),
    );
    last += write.entries?.length ?? 0;
  }
  if (writes.some(({ entries }) => entries?.length)) await meta.put(last, 'commit');
  return refusals;
}

function checkSize(write: ActorWrite): VertepError | undefined {
  const { entries = [], putTasks = [], jobs = [], deadLetters = [], snapshot } = write;
  const lengths = [
    ...entries.map(entryLength),
    ...putTasks.map(({ body }) => body.length),
    ...jobs.map((job) => (job.kind === 'put' ? job.body.length : 0)),
    ...deadLetters.map(({ message }) => message.payload?.length ?? 0),
    snapshot?.body.length ?? 0,
  ];
  if (lengths.every((length) => length <= MAX_ROW_LENGTH)) return undefined;
  return new InvalidWriteError(
    `The write to ${write.actor} has a record of over ${MAX_ROW_LENGTH / 2 ** 20} MB, which is too large for IndexedDB. Write less in one turn.`,
  );
}

/**
 * Checks a write and applies it. IndexedDB runs overlapping write transactions one after another, across tabs,
 * so nothing comes between the check and the write.
 */
async function applyWrite(
  tx: Writing,
  write: ActorWrite,
  commit: number,
  indexes: readonly VariableIndex[],
  jobWriter: typeof writeJobs | undefined,
): Promise<VertepError | undefined> {
  const { actor, expected, fencing } = write;
  const epochs = tx.objectStore('epochs');
  if (fencing && fencing.epoch < ((await epochs.get(fencing.scope)) ?? -Infinity)) {
    return new FencedError(fencing.scope, fencing.epoch);
  }
  const letterCounts = tx.objectStore('letterCounts');
  const [row, letterCount = 0] = await Promise.all([
    tx.objectStore('actors').get(actor),
    letterCounts.get([actor]),
  ]);
  const { first, head, generation, erased } = await extentOf(tx, actor, row);
  if (erased) return new ErasedError();
  if (
    (expected ?? head) !== head ||
    (write.generation ?? generation) !== generation ||
    (write.letterCount ?? letterCount) !== letterCount
  )
    return new ConflictError(actor, expected ?? 0);
  if (fencing) await epochs.put(fencing.epoch, fencing.scope);
  await appendEntries(tx, { ...write, generation }, row, commit, indexes);
  await changeTasks(tx, write);
  if (write.jobs) await jobWriter!(tx, actor, write.jobs);
  await changeDeadLetters(tx, write);
  if (write.deadLetters?.length) await letterCounts.put(letterCount + write.deadLetters.length, [actor]);
  await keepSnapshot(tx, write, first);
  return undefined;
}

async function appendEntries(
  tx: Writing,
  write: ActorWrite,
  before: ActorRow | undefined,
  commit: number,
  indexes: readonly VariableIndex[],
): Promise<void> {
  const { actor, generation, entries = [], changes = [] } = write;
  if (entries.length === 0) return;
  const rows = entries.map((entry, index) => {
    const { position, time, version, input } = entry;
    const [body, change] = [encodeEntry(entry), changes[index] ?? null];
    return {
      actor,
      position,
      time,
      version,
      messageId: input?.messageId,
      body,
      commit: commit + index,
      change,
    };
  });
  await Promise.all([
    tx
      .objectStore('actors')
      .put(Object.assign(advanceRow(actor, before, entries, changes, indexes), generation && { generation })),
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

async function keepSnapshot(tx: Writing, { actor, snapshot }: ActorWrite, first: number): Promise<void> {
  if (!snapshot || (first > 1 && snapshot.position < first)) return;
  const snapshots = tx.objectStore('snapshots');
  await snapshots.put({ actor, position: snapshot.position, body: snapshot.body });
  const kept = await snapshots.getAllKeys(IDBKeyRange.bound([actor], [actor, Infinity]));
  for (const key of kept.slice(first > 1 ? 1 : 0, -2)) await snapshots.delete(key);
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
