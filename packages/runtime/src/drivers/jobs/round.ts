import { VertepError, decodeValue } from '@vertep/core';
import type { JobChange, OfferedJob, StoredJob } from '@vertep/store';
import type { JobBody, RetryOptions } from '../../actor/state/job.js';
import { claimed, crashesOf, held, isDue, isSuspect, isUsedUp } from './attempts.js';
import type { Policy } from './policy.js';
import type { RateWindow } from './rate-window.js';

/** The group of the jobs that wait to run one at a time, because they may be what crashes the node. */
export const SUSPECTS = 'suspects';

/** A job that a runner holds. With `doom`, its handler is not called: that is its failure. */
export interface Claim {
  job: StoredJob;
  body: JobBody;
  doom?: { error: unknown } | undefined;
}

/** The group of the jobs that wait behind an earlier one of their sender's. */
export function senderGroup(actor: string): string {
  return `sender ${actor}`;
}

export function keyGroup(key: string): string {
  return `key ${key}`;
}

/** An `<invoke>` may have a retry policy of its own. */
export function retryOf(body: JobBody, policy: Policy): RetryOptions | undefined {
  return (body.kind === 'invocation' ? body.retry : undefined) ?? policy.retry;
}

/** What a round starts from. */
export interface Room {
  nowMs: number;
  slots: number;
  takesSuspect: boolean;
  /** With a limit by key: the worker's jobs that are running, on any node. */
  running: readonly StoredJob[];
  rate: RateWindow | undefined;
}

/** Decides which of a worker's jobs to start now, and which to set aside so that they hold up no others. It does no I/O. */
export class Round {
  /** What to change in the store and, for a job that is to start, its claim. */
  readonly steps: { change: JobChange; claim?: Claim }[] = [];
  /** When the first job that cannot start yet may. */
  nextAtMs = Infinity;
  readonly #policy: Policy;
  readonly #room: Room;
  readonly #runningByKey = new Map<string | null, number>();
  readonly #seen = new Set<string>();
  #slots: number;
  #takesSuspect: boolean;

  constructor(policy: Policy, room: Room) {
    this.#policy = policy;
    this.#room = room;
    this.#slots = room.slots;
    this.#takesSuspect = room.takesSuspect;
    for (const job of room.running) if (!isDue(job, room.nowMs)) this.#countRunning(job.key);
  }

  /** Whether it could start another job. */
  get hasRoom(): boolean {
    return this.#slots > 0 && !this.#room.rate?.isFull;
  }

  /** Considers one job, and says whether that was left waiting for room. */
  offer({ body: text, hasEarlier, ...job }: OfferedJob): boolean {
    const { nowMs, rate } = this.#room;
    const { concurrency } = this.#policy;
    if (this.#seen.has(job.id)) return false;
    this.#seen.add(job.id);
    if (!isDue(job, nowMs)) {
      this.nextAtMs = Math.min(this.nextAtMs, job.dueAtMs!);
      return false;
    }
    if (rate?.isFull) this.nextAtMs = Math.min(this.nextAtMs, rate.freesAtMs);
    if (!this.hasRoom && (!concurrency || job.heldIn !== null)) return true;

    const body = JSON.parse(text) as JobBody;
    const { key, doom } = this.#examine(job, body);
    const suspect = isSuspect(crashesOf(job));
    let group: string | undefined;
    if (doom) group = undefined;
    else if (hasEarlier) group = senderGroup(job.actor);
    else if (suspect && !this.#takesSuspect) group = SUSPECTS;
    // Even a job that only lacks room joins its key's group, since groups take turns and the queue does not.
    else if (concurrency && (!this.hasRoom || (this.#runningByKey.get(key) ?? 0) + 1 > concurrency.limit))
      group = keyGroup(key!);

    const expected = { id: job.id, actor: job.actor, ifClaims: job.claims, ifDueAtMs: job.dueAtMs };
    if (group !== undefined) {
      if (group !== job.heldIn) this.steps.push({ change: { ...expected, to: held(job, key, group) } });
      return false;
    }
    const to = claimed(job, key, doom !== undefined, nowMs);
    this.steps.push({ change: { ...expected, to }, claim: { job: { ...job, ...to }, body, doom } });
    this.#slots--;
    this.#countRunning(key);
    if (!doom) rate?.count();
    if (!doom && suspect) this.#takesSuspect = false;
    return false;
  }

  #examine(job: StoredJob, body: JobBody): { key: string | null; doom?: Claim['doom'] } {
    const { concurrency } = this.#policy;
    if (isUsedUp(job, retryOf(body, this.#policy))) return { key: job.key, doom: { error: crashError(job) } };
    if (!concurrency || job.key !== null) return { key: job.key };
    try {
      const data = body.payload === undefined ? undefined : decodeValue(body.payload);
      const key = concurrency.key?.({ name: body.kind === 'invocation' ? body.invokeId : body.name, data });
      return { key: typeof key === 'string' ? key : (JSON.stringify(key) ?? '') };
    } catch (error) {
      return { key: null, doom: { error } };
    }
  }

  #countRunning(key: string | null): void {
    this.#runningByKey.set(key, (this.#runningByKey.get(key) ?? 0) + 1);
  }
}

function crashError(job: StoredJob): Error {
  return new VertepError(
    'crashed',
    `The job has had ${job.attempts} attempts, and its node stopped during ${crashesOf(job)} of them.`,
  );
}
