import { VertepError } from '@vertep/core';
import type { ActorInventory, ActorWrite, CopySource, Entry, StateChange } from '@vertep/store';
import type { PostgresBackend } from '../backend/postgres-backend.js';
import type { CopiedWrite } from '../journal/commit-rows.js';
import { copyJobs } from './copy-jobs.js';
import { actorGroups, entryPages, snapshotsOf, tasksOf } from './records.js';
import { verifyCopy, type CopyReport } from './verify-copy.js';

const CHARACTERS_PER_COMMIT = 32 * 1024 * 1024;

/** Settings of `copyStore`. */
export interface CopyOptions {
  /** Called now and then, with how many actors each pass has done. */
  onProgress?: ((progress: { copied: number; compared: number }) => void) | undefined;
}

/**
 * Copies a tiramemsu directory into an empty PostgreSQL schema, then reads both again and compares them.
 * Stop the nodes on the directory first. Tiramemsu's own history of statements is not copied; journals are.
 *
 * @example
 * await using from = await TiramemsuBackend.open('./data', { readOnly: true });
 * await using to = await PostgresBackend.open('postgres://localhost/app');
 * await copyStore(from, to);
 * @throws VertepError with the code `target-not-empty` or `copy-differs`.
 */
export async function copyStore(
  from: CopySource,
  to: PostgresBackend,
  { onProgress }: CopyOptions = {},
): Promise<CopyReport> {
  const held = await Promise.all([to.versions(), to.actors({ limit: 1 }), to.jobs.workers()]);
  if (held.flat().length > 0) {
    throw new VertepError(
      'target-not-empty',
      'The target already holds charts, actors or workers. Copy into a new schema.',
    );
  }
  for (const version of await from.versions()) await to.putVersion(version);
  let copied = 0;
  for await (const group of actorGroups(from)) {
    await commitAll(
      to,
      group.map((actor) => writesOf(from, actor)),
    );
    copied += group.length;
    onProgress?.({ copied, compared: 0 });
  }
  await copyJobs(from.jobs, to);
  return verifyCopy(from, to, (compared) => onProgress?.({ copied, compared }));
}

/** Takes the next write of each actor, until none has more. */
async function commitAll(to: PostgresBackend, actors: AsyncGenerator<ActorWrite>[]): Promise<void> {
  for (;;) {
    const next = await Promise.all(actors.map((actor) => actor.next()));
    const writes = next.flatMap((result) => (result.done ? [] : [result.value]));
    if (writes.length === 0) return;
    const isLarge =
      writes.reduce((sum, write) => sum + JSON.stringify(write).length, 0) > CHARACTERS_PER_COMMIT;
    for (const batch of isLarge ? writes.map((write) => [write]) : [writes]) {
      for (const refusal of await to.commit(batch)) if (refusal) throw refusal;
    }
  }
}

async function* writesOf(from: CopySource, inventory: ActorInventory): AsyncGenerator<CopiedWrite> {
  const { address: actor, retiredDeadLetters } = inventory;
  for await (const entries of entryPages(from, actor)) {
    const changes = entries.map((entry) => changeAt(entry, inventory));
    yield { actor, expected: entries[0]!.position - 1, entries, changes, isCopy: true };
  }
  for (const snapshot of await snapshotsOf(from, actor)) yield { actor, snapshot };
  yield {
    actor,
    putTasks: await tasksOf(from, actor),
    deadLetters: [...retiredDeadLetters, ...(await from.deadLetters(actor))],
    retireDeadLetters: retiredDeadLetters.map(({ message }) => message.messageId),
  };
}

/** PostgreSQL keeps only the present state. Each active state is entered at an entry of the right time. */
function changeAt(
  { position, time }: Entry,
  { summary, variables }: ActorInventory,
): StateChange | undefined {
  if (!summary) return undefined;
  const { type: chartType, key, version, status, states } = summary;
  const entered = states.filter(({ enteredAtMs }) => enteredAtMs === time).map(({ id }) => id);
  const change = { entered, exited: [], variables: [] };
  const start = position === 1 ? { identity: { chartType, key }, version, variables } : {};
  return { ...change, ...start, status: position === summary.position ? status : undefined };
}
