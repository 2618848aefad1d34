import type { VertepError } from '@vertep/core';
import { InvalidWriteError, UnsupportedError } from './errors.js';
import type { JournalCapabilities } from './journal-store.js';
import type { ActorWrite } from './write.js';

/** Says why a store must refuse a write whatever it holds, or gives undefined. */
export function checkWrite(write: ActorWrite, capabilities: JournalCapabilities): VertepError | undefined {
  if (write.fencing && !capabilities.fencing) {
    return new UnsupportedError(
      `The write to ${write.actor} carries a fencing token, which this store cannot enforce. Use a store with fencing.`,
    );
  }
  const fault = journalFault(write) ?? numberFault(write) ?? jobFault(write);
  return fault === undefined ? undefined : new InvalidWriteError(`The write to ${write.actor} ${fault}.`);
}

function journalFault({ expected, entries = [], changes = [] }: ActorWrite): string | undefined {
  if (changes.length > entries.length) return 'has more state changes than entries';
  if (expected === undefined) return entries.length > 0 ? 'has entries but no expected position' : undefined;
  if (!Number.isSafeInteger(expected) || expected < 0) return `expects ${expected}, which is not a position`;
  let position = expected;
  for (const entry of entries) {
    if (entry.position !== ++position) return `has entry ${entry.position} where ${position} comes next`;
    if (!Number.isFinite(entry.time)) return `gives entry ${position} the time ${entry.time}`;
  }
  return undefined;
}

function numberFault({ fencing, putTasks, snapshot, deadLetters }: ActorWrite): string | undefined {
  if (fencing && !Number.isSafeInteger(fencing.epoch)) return `has the epoch ${fencing.epoch}`;
  if (snapshot && !Number.isSafeInteger(snapshot.position)) return `has a snapshot at ${snapshot.position}`;
  const task = putTasks?.find(({ dueAtMs }) => dueAtMs !== null && !Number.isFinite(dueAtMs));
  if (task) return `gives ${task.kind} ${task.id} the due time ${task.dueAtMs}`;
  const letter = deadLetters?.find(({ time }) => !Number.isFinite(time));
  return letter && `gives dead letter ${letter.message.messageId} the time ${letter.time}`;
}

function jobFault({ jobs }: ActorWrite): string | undefined {
  if (!jobs) return undefined;
  for (const write of jobs) {
    if (write.kind !== 'put') continue;
    const { id, createdAtMs, dueAtMs } = write.job;
    if (!Number.isFinite(createdAtMs)) return `gives job ${id} the time ${createdAtMs}`;
    if (dueAtMs !== null && !Number.isFinite(dueAtMs)) return `gives job ${id} the due time ${dueAtMs}`;
  }
  return undefined;
}
