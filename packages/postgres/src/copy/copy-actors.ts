import {
  type ActorInventory,
  type ActorWrite,
  type CopySource,
  type StateChange,
  entryLength,
} from '@vertep/store';
import type { PostgresBackend } from '../backend/postgres-backend.js';
import type { CopiedWrite } from '../journal/commit-rows.js';
import { copyStart } from './copy-deletions.js';
import { entryPages, snapshotsOf, tasksOf } from './records.js';

const CHARACTERS_PER_COMMIT = 32 * 1024 * 1024;

/** Copies some actors together. Whatever part of them is there already is passed over, or written again without harm. */
export async function copyActors(
  from: CopySource,
  to: PostgresBackend,
  group: ActorInventory[],
): Promise<void> {
  const actors = group.map((actor) => writesOf(from, to, actor));
  for (;;) {
    const next = await Promise.all(actors.map((actor) => actor.next()));
    const writes = next.flatMap((result) => (result.done ? [] : [result.value]));
    if (writes.length === 0) return;
    const isLarge = writes.reduce((sum, write) => sum + lengthOf(write), 0) > CHARACTERS_PER_COMMIT;
    for (const batch of isLarge ? writes.map((write) => [write]) : [writes]) {
      for (const refusal of await to.commit(batch)) if (refusal) throw refusal;
    }
  }
}

async function* writesOf(
  from: CopySource,
  to: PostgresBackend,
  inventory: ActorInventory,
): AsyncGenerator<CopiedWrite> {
  const { address: actor, summary, retiredDeadLetters } = inventory;
  const enteredAtMs = new Map(summary?.states.map((state) => [state.id, state.enteredAtMs]));
  if (summary && (await from.deletion.extent(actor)).first > 1) {
    // The empty write gives the actor its row.
    yield { actor };
    await copyStart(from.deletion, to.deletion, actor);
  }
  for await (const entries of entryPages(from, actor, (await to.head(actor)) + 1)) {
    const changes = entries.map(({ position }) =>
      position === summary?.position ? wholeState(inventory) : undefined,
    );
    yield { actor, expected: entries[0]!.position - 1, entries, changes, copy: { enteredAtMs } };
  }
  for (const snapshot of await snapshotsOf(from, actor)) yield { actor, snapshot };
  yield {
    actor,
    putTasks: await tasksOf(from, actor),
    deadLetters: [...retiredDeadLetters, ...(await from.deadLetters(actor))],
    retireDeadLetters: retiredDeadLetters.map(({ message }) => message.messageId),
  };
}

/** PostgreSQL keeps only the present state, so the last entry brings all of it. */
function wholeState({ summary, variables }: ActorInventory): StateChange {
  const { type: chartType, key, version, status, states } = summary!;
  return {
    identity: { chartType, key },
    version,
    status,
    entered: states.map(({ id }) => id),
    exited: [],
    variables,
  };
}

/** About the size of a write. */
function lengthOf({ entries = [], snapshot, putTasks = [], deadLetters = [] }: ActorWrite): number {
  const lengths = [
    ...entries.map(entryLength),
    ...putTasks.map(({ body }) => body.length),
    ...deadLetters.map(({ message }) => message.payload?.length ?? 0),
  ];
  return lengths.reduce((sum, length) => sum + length, snapshot?.body.length ?? 0);
}
