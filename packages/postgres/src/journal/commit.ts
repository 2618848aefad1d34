import type { VertepError } from '@vertep/core';
import {
  ConflictError,
  ErasedError,
  FencedError,
  InvalidWriteError,
  checkWrite,
  type ActorWrite,
  type JournalCapabilities,
} from '@vertep/store';
import { sqlStateOf, type Database } from '../connection/database.js';
import type { VariableIndexes } from '../search/variable-indexes.js';
import { CommitRows, MAX_COMMIT_BYTES } from './commit-rows.js';

/** PostgreSQL enforces fencing, and the current state commits with the entry. */
export const CAPABILITIES: JournalCapabilities = { fencing: true, stateInAppend: true };

/** The server's code for a value past one of its limits. */
const LIMIT_EXCEEDED = '54000';

type Refusal = VertepError | undefined;

/** What `apply_writes` returns. */
interface Verdict {
  fenced: number[] | null;
  conflicts: number[] | null;
  erased: number[] | null;
  must_rebase: boolean;
  must_read_searches: boolean;
}

/** Makes the writes durable, with one statement unless they are too large for one. */
export async function commit(
  database: Database,
  indexes: VariableIndexes,
  writes: readonly ActorWrite[],
): Promise<Refusal[]> {
  const actors = new Set<string>();
  const refusals = writes.map((write) => {
    if (actors.has(write.actor)) {
      return new InvalidWriteError(`One commit has two writes to ${write.actor}. Merge them.`);
    }
    const refusal = checkWrite(write, CAPABILITIES);
    if (!refusal) actors.add(write.actor);
    return refusal;
  });
  if (actors.size === 0) return refusals;
  const outcomes = await applyInParts(
    database,
    indexes,
    writes.filter((_, index) => !refusals[index]),
  );
  let next = 0;
  return refusals.map((refusal) => refusal ?? outcomes[next++]);
}

/** Halves what is too large until each part fits, or is one write. */
async function applyInParts(
  database: Database,
  indexes: VariableIndexes,
  writes: readonly ActorWrite[],
): Promise<Refusal[]> {
  try {
    return await apply(database, indexes, writes);
  } catch (error) {
    if (!(error instanceof RangeError) && sqlStateOf(error) !== LIMIT_EXCEEDED) throw error;
  }
  if (writes.length === 1) {
    const limit = `${MAX_COMMIT_BYTES / 2 ** 20} MB`;
    return [
      new InvalidWriteError(
        `The write to ${writes[0]!.actor} is too large for PostgreSQL, which takes about ${limit} at once. Write less in one turn.`,
      ),
    ];
  }
  const half = writes.length >> 1;
  const first = await applyInParts(database, indexes, writes.slice(0, half));
  return first.concat(await applyInParts(database, indexes, writes.slice(half)));
}

async function apply(
  database: Database,
  indexes: VariableIndexes,
  writes: readonly ActorWrite[],
): Promise<Refusal[]> {
  const rows = new CommitRows(indexes.known);
  writes.forEach((write, index) => rows.add(write, index));
  const parameters = rows.toArguments();
  const sql = `SELECT * FROM ${database.schema}.apply_writes(${parameters.map((_, index) => `$${index + 1}`).join()})`;
  let [verdict] = await database.rows<Verdict>(sql, parameters);
  while (verdict!.must_rebase) {
    await database.value(`${database.schema}.rebase_commit_order()`);
    [verdict] = await database.rows<Verdict>(sql, parameters);
  }
  if (verdict!.must_read_searches) {
    await indexes.read();
    return apply(database, indexes, writes);
  }
  const refusals: Refusal[] = writes.map(() => undefined);
  for (const index of verdict!.fenced ?? []) {
    const { scope, epoch } = writes[index]!.fencing!;
    refusals[index] = new FencedError(scope, epoch);
  }
  for (const index of verdict!.conflicts ?? []) {
    refusals[index] = new ConflictError(writes[index]!.actor, writes[index]!.expected ?? 0);
  }
  for (const index of verdict!.erased ?? []) refusals[index] = new ErasedError();
  return refusals;
}
