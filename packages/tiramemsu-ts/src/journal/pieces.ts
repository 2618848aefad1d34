// A commit's rows travel as one string, and a string cannot be as long as a batch of large payloads can.
import { type ActorWrite, entryLength, type JobWrite } from '@vertep/store';

/** The most that one statement takes. */
export const PIECE_LENGTH = 16 * 1024 * 1024;

function jobLength(write: JobWrite): number {
  if (write.kind === 'put') return write.job.id.length + write.body.length;
  return write.kind === 'fail' ? write.outcome.length : 0;
}

function writeLength({ entries, putTasks, jobs, deadLetters, snapshot }: ActorWrite): number {
  let length = snapshot?.body.length ?? 0;
  if (entries) for (const entry of entries) length += entryLength(entry);
  if (putTasks) for (const task of putTasks) length += task.body.length;
  if (jobs) for (const job of jobs) length += jobLength(job);
  if (deadLetters) for (const letter of deadLetters) length += letter.message.payload?.length ?? 0;
  return length;
}

/** About how much text the writes hold. */
export function lengthOf(writes: readonly ActorWrite[]): number {
  return writes.reduce((length, write) => length + writeLength(write), 0);
}

/** Splits writes into groups that each fit one statement, to be run in order within one SQLite transaction. */
export function* piecesOf(writes: readonly ActorWrite[]): Iterable<ActorWrite[]> {
  let piece: ActorWrite[] = [];
  let pieceLength = 0;
  for (const write of writes) {
    const length = writeLength(write);
    if (piece.length > 0 && pieceLength + length > PIECE_LENGTH) {
      yield piece;
      [piece, pieceLength] = [[], 0];
    }
    if (length > PIECE_LENGTH) {
      for (const part of partsOf(write)) yield [part];
    } else {
      piece.push(write);
      pieceLength += length;
    }
  }
  if (piece.length > 0) yield piece;
}

function* partsOf(write: ActorWrite): Iterable<ActorWrite> {
  const { actor, fencing, entries = [], changes = [], putTasks = [], deadLetters = [] } = write;
  for (const [index, entry] of entries.entries()) {
    yield { actor, expected: entry.position - 1, entries: [entry], changes: [changes[index]] };
  }
  for (const task of putTasks) yield { actor, putTasks: [task] };
  for (const job of write.jobs ?? []) yield { actor, jobs: [job] };
  for (const letter of deadLetters) yield { actor, deadLetters: [letter] };
  const { removeTasks, retireDeadLetters, snapshot } = write;
  yield { actor, fencing, removeTasks, retireDeadLetters, snapshot };
}
