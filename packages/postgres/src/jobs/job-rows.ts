import type { JobState, JobWrite, StoredJob } from '@vertep/store';
import { cachedKeyOf, fromText, keyOf, messageKeyOf } from '../connection/text.js';

type Encode = (value: string) => string;
type Round = Partial<Record<JobWrite['kind'] | 'cancel_all', object[]>>;

/** A job's state, as the SQL functions take it. What is left out is null. */
export function stateColumns(state: JobState, text: Encode): object {
  const { status, dueAtMs: due, attempts, crashes, retries, claims, key, heldIn, outcome } = state;
  return {
    status,
    due,
    attempts,
    crashes,
    retries,
    claims,
    key: key === null ? undefined : text(key),
    group_key: heldIn === null ? undefined : keyOf(heldIn),
    held_in: heldIn === null ? undefined : text(heldIn),
    outcome: outcome === null ? undefined : text(outcome),
  };
}

/** Reverses `toText` on a job's fields, in place. */
export function decodeJob<Job extends StoredJob & { body?: string }>(job: Job): Job {
  for (const name of ['id', 'worker', 'actor', 'handle', 'key', 'heldIn', 'outcome', 'body'] as const) {
    const text = job[name];
    if (text) job[name] = fromText(text);
  }
  return job;
}

/**
 * Sorts the job writes of a commit into rounds. A round takes one statement for each kind of write, with its puts
 * last. An actor's write moves on to the next round only where that order would change its result.
 */
export class JobRounds {
  readonly rounds: Round[] = [];
  readonly #text: Encode;

  /** @param text Does what `toText` does. */
  constructor(text: Encode) {
    this.#text = text;
  }

  /** Adds the jobs of the write that has index `w` in the commit, and whose actor has the key `actor`. */
  add(address: string, writes: readonly JobWrite[], { w, actor }: { w: number; actor: string }): void {
    let index = 0;
    let hasPause = false;
    const putOrFailed = new Set<string>();
    for (const write of writes) {
      const mustWait =
        'id' in write
          ? putOrFailed.has(write.id)
          : write.kind !== 'put' && (putOrFailed.size > 0 || (hasPause && write.kind === 'pause'));
      if (mustWait) {
        index++;
        hasPause = false;
        putOrFailed.clear();
      }
      const round = (this.rounds[index] ??= {});
      if (write.kind === 'put') {
        putOrFailed.add(write.job.id);
        (round.put ??= []).push({ w, actor, ...this.#putColumns(address, write.job, write.body) });
      } else if (write.kind === 'remove') {
        (round.remove ??= []).push({ w, actor, job: keyOf(write.id) });
      } else if (write.kind === 'fail') {
        putOrFailed.add(write.id);
        (round.fail ??= []).push({ w, actor, job: keyOf(write.id), outcome: this.#text(write.outcome) });
      } else if (write.kind === 'pause') {
        hasPause = true;
        (round.pause ??= []).push({ w, actor, paused: write.paused });
      } else if (write.handle === undefined) {
        (round.cancel_all ??= []).push({ w, actor });
      } else {
        (round.cancel ??= []).push({ w, handle_key: messageKeyOf(address, write.handle) });
      }
    }
  }

  #putColumns(address: string, job: Omit<StoredJob, 'actor'>, body: string): object {
    const { id, worker, handle, createdAtMs: created, paused } = job;
    return {
      job: keyOf(id),
      worker: cachedKeyOf(worker),
      handle_key: handle === null ? undefined : messageKeyOf(address, handle),
      created,
      paused,
      id: this.#text(id),
      address: this.#text(address),
      name: this.#text(worker),
      handle: handle === null ? undefined : this.#text(handle),
      body: this.#text(body),
      ...stateColumns(job, this.#text),
    };
  }
}
