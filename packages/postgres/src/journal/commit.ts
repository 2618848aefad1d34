import type { VertepError } from '@vertep/core';
import {
  ConflictError,
  FencedError,
  InvalidWriteError,
  checkWrite,
  type ActorWrite,
  type JournalCapabilities,
} from '@vertep/store';
import type { Database } from '../connection/database.js';
import { CommitRows } from './commit-rows.js';

/** PostgreSQL enforces fencing, and the current state commits with the entry. */
export const CAPABILITIES: JournalCapabilities = { fencing: true, stateInAppend: true };

/** Makes the writes durable with one statement. */
export async function commit(
  database: Database,
  writes: readonly ActorWrite[],
): Promise<(VertepError | undefined)[]> {
  const rows = new CommitRows();
  const actors = new Set<string>();
  const refusals = writes.map((write, index) => {
    if (actors.has(write.actor)) {
      return new InvalidWriteError(`One commit has two writes to ${write.actor}. Merge them.`);
    }
    const refusal = checkWrite(write, CAPABILITIES);
    if (refusal) return refusal;
    actors.add(write.actor);
    rows.add(write, index);
    return undefined;
  });
  if (actors.size === 0) return refusals;
  const [verdict] = await database.rows<{ fenced: number[]; conflicts: number[] }>(
    `SELECT * FROM ${database.schema}.commit_writes($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
    rows.toArguments(),
  );
  for (const index of verdict!.fenced) {
    const { scope, epoch } = writes[index]!.fencing!;
    refusals[index] = new FencedError(scope, epoch);
  }
  for (const index of verdict!.conflicts) {
    refusals[index] = new ConflictError(writes[index]!.actor, writes[index]!.expected!);
  }
  return refusals;
}
