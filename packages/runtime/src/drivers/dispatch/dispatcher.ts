import { messageOf } from '@vertep/core';
import type { StoredTrouble } from '@vertep/store';
import type { Write } from '../../activation/write.js';
import { refusalOf } from '../../actor/turn/rollback.js';
import type { CommitNumber } from '../../common/commit-number.js';
import { ReplayDivergenceError } from '../../common/errors.js';
import type { Logger } from '../../common/logger.js';
import type { Work } from '../../shell/work.js';
import { type Asks, isAskAddress } from '../delivery/asks.js';
import type { Courier } from '../delivery/courier.js';
import type { OpenFeeds } from '../feeds/open-feeds.js';
import type { Jobs } from '../jobs/jobs.js';
import type { OutwardEffect, Resident } from '../residents/resident.js';
import type { Timers } from '../wake/timers.js';
import type { Watchers } from '../watchers.js';
import { logWrite } from './log-write.js';

interface Ports {
  work: Work;
  logger: Logger;
  courier: Courier;
  jobs: Jobs;
  timers: Pick<Timers, 'expect'>;
  watchers: Watchers;
  feeds: Pick<OpenFeeds, 'look'>;
  asks: Asks;
  countRunaway(actor: string): void;
  noteTrouble(actor: string, kind: StoredTrouble['kind'], message: string): void;
  /** A journal has grown from one position to another. */
  grown(actor: string, from: number, to: number): void;
}

/**
 * Hands an actor's sends, timers, jobs and log lines to their drivers. Nothing of a turn leaves before its
 * commit.
 */
export class Dispatcher {
  readonly #ports: Ports;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  carryOut(resident: Resident, effect: OutwardEffect): void {
    const { courier, logger } = this.#ports;
    const actor = resident.address;
    if (effect.kind === 'deliver') courier.carry(resident, effect.batch);
    else if (effect.kind === 'log') this.#safely(() => logger[effect.level](effect.message, { actor }));
    else if (effect.kind === 'runaway') {
      this.#ports.countRunaway(actor);
      this.#ports.noteTrouble(actor, 'runaway', effect.message);
      this.#safely(() => logger.warn(effect.message, { actor }));
    } else if (effect.kind === 'broken') {
      const message = messageOf(effect.error);
      this.#ports.noteTrouble(
        actor,
        effect.error instanceof ReplayDivergenceError ? 'diverged' : 'damaged',
        message,
      );
      this.#safely(() => logger.error(`The actor cannot run: ${message}`, { actor }));
    }
  }

  beforeCommit({ jobs, adoptsJobs }: Write): void {
    if (jobs && !adoptsJobs) this.#ports.jobs.beforeCommit(jobs);
  }

  notCommitted({ jobs }: Write): void {
    if (jobs) this.#ports.jobs.commitFailed(jobs);
  }

  committed({ address }: Resident, write: Write, commit: CommitNumber): void {
    const { timers, watchers, asks, work, logger } = this.#ports;
    if (write.firstDueAtMs < Infinity) timers.expect(write.firstDueAtMs);
    if (write.jobs) this.#ports.jobs.committed(address, write.jobs, commit);
    if (write.entries.length > 0) {
      watchers.notify(address);
      this.#ports.feeds.look(false);
      this.#ports.grown(address, write.expected, write.expected + write.entries.length);
    }
    if (!write.notes && !write.deadLetters) return;
    for (const refusal of write.deadLetters?.map(refusalOf) ?? [])
      if (refusal && isAskAddress(refusal.to)) work.detach(asks.answer(refusal));
    this.#safely(() => logWrite(logger, address, write));
  }

  /** The logger is the user's. If it throws, the rest of the commit must still be dispatched. */
  #safely(log: () => void): void {
    try {
      log();
    } catch (error) {
      this.#ports.work.detach(Promise.reject(error));
    }
  }
}
