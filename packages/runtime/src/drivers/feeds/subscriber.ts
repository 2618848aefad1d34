import { VertepError } from '@vertep/core';
import type { Storage } from '@vertep/store';
import type { Logger } from '../../common/logger.js';
import { follow } from '../../shell/abort.js';
import { type Shell, sleep } from '../../shell/shell.js';
import type { Work } from '../../shell/work.js';
import type { Life } from '../life.js';
import { ChangeReader, type ReaderPorts, type Selection } from './change-reader.js';
import { SubscriptionLease, LEASE_MS } from './subscription-lease.js';
import { callHandler } from './handler-call.js';
import type { OpenFeed } from './open-feeds.js';
import { Rest } from './rest.js';
import { Standby } from './standby.js';
import type { Change, SubscriptionHandler } from './subscription.js';

/** After a batch, it waits this long for the next to grow. Each batch costs the store a commit. */
const GATHER_MS = 15;
const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 30_000;
const RENEW_EVERY_MS = LEASE_MS / 3;

interface Ports extends ReaderPorts {
  storage: Pick<Storage, 'deletion' | 'feeds'>;
  shell: Shell;
  work: Work;
  life: Life;
  logger: Logger;
  nodeId: string;
  pollIntervalMs: number;
  /** Describes an error, with no password in it. */
  describe: (thrown: unknown) => { message: string; name: string };
  onEnd: () => void;
}

/** A subscription's name, options and handler, checked. */
export interface SubscriberSettings {
  name: string;
  type: string | undefined;
  select: Selection;
  batchSize: number;
  timeoutMs: number;
  handler: SubscriptionHandler;
}

/** What to do after a round: go on, wait for a larger batch, wait for news, or wait out a failure. */
type Next = 'go-on' | 'gather' | 'idle' | 'back-off';

/** Runs one subscription on one node: takes its lease, reads a batch, calls the handler, and moves the cursor. */
export class Subscriber implements OpenFeed {
  readonly #ports: Ports;
  readonly #settings: SubscriberSettings;
  readonly #standby: Standby;
  readonly #rest: Rest;
  readonly #ended: Promise<void>;
  #held: { lease: SubscriptionLease; reader: ChangeReader } | undefined;
  /** Where the batch that failed ends, so that the handler gets the same one again. */
  #failedUntil: string | undefined;
  #call: AbortController | undefined;
  #next: Next = 'go-on';
  #hasNews = false;
  #isClosing = false;
  #failures = 0;
  #revisions = 0;
  #cancelRenewal: (() => void) | undefined;

  constructor(ports: Ports, settings: SubscriberSettings) {
    this.#ports = ports;
    this.#settings = settings;
    this.#standby = new Standby(ports.nodeId);
    this.#rest = new Rest(ports.shell);
    this.#ended = this.#run();
  }

  look(atOnce: boolean): void {
    if (!atOnce && !this.#held) return;
    this.#hasNews = true;
    if (this.#next === 'idle' || (atOnce && this.#next === 'gather')) this.#rest.end();
  }

  async close(drainMs: number): Promise<void> {
    this.#isClosing = true;
    this.#rest.end();
    const finished = new AbortController();
    await Promise.race([this.#ended, sleep(this.#ports.shell, drainMs, finished.signal)]);
    finished.abort();
    this.#abandon('it was closed');
    await this.#ended;
  }

  async #run(): Promise<void> {
    const { work, life, shell, pollIntervalMs, onEnd } = this.#ports;
    const stopFollowing = follow(life.signal, () => {
      this.#isClosing = true;
      this.#abandon('its node has stopped');
      this.#rest.end();
    });
    work.begin();
    for (let idleMs = GATHER_MS; !this.#isClosing;) {
      this.#hasNews = false;
      this.#next = 'go-on';
      let next = await this.#round().catch((error: unknown) => this.#fail(error));
      if (next === 'gather' && shell.clock) next = 'go-on';
      if (next === 'go-on' || this.#isClosing || (next === 'idle' && this.#hasNews)) continue;
      // Commits on other nodes are not announced, so it looks often while they come, and less often once they stop.
      idleMs = next === 'idle' ? Math.min(idleMs * 2, pollIntervalMs) : GATHER_MS;
      this.#next = next;
      work.end();
      await this.#rest.take(next === 'back-off' ? this.#backoffMs() : idleMs, next === 'back-off');
      work.begin();
    }
    stopFollowing();
    this.#cancelRenewal?.();
    if (!life.isStopped) await this.#held?.lease.release().catch((error: unknown) => this.#warn(error));
    onEnd();
    work.end();
  }

  async #round(): Promise<Next> {
    const { lease, reader } = (this.#held?.lease.isLost === false ? this.#held : await this.#take()) ?? {};
    if (!lease || !reader) return 'idle';
    const { type, batchSize: limit } = this.#settings;
    const until = this.#failedUntil;
    const page = await reader.read({ after: lease.cursor, until, type, limit });
    if (page.cursor === lease.cursor) {
      this.#failedUntil = undefined;
      if (until !== undefined) return 'go-on';
      if (lease.failure) await lease.advance(lease.cursor, undefined);
      this.#failures = 0;
      return 'idle';
    }
    this.#failedUntil = page.cursor;
    await this.#deliver(lease, page.changes, page.cursor);
    this.#failedUntil = undefined;
    this.#failures = 0;
    return page.hasMore || until !== undefined ? 'go-on' : 'gather';
  }

  async #take(): Promise<{ lease: SubscriptionLease; reader: ChangeReader } | undefined> {
    const { storage, shell, nodeId } = this.#ports;
    const { name, type, select } = this.#settings;
    this.#held = this.#failedUntil = undefined;
    const [row] = await storage.feeds.list(name);
    if (!row || row.type !== type) {
      this.#isClosing = true;
      this.#log('has been dropped, so this node no longer runs it.');
      return undefined;
    }
    if (!this.#standby.mayTake(row, shell.now())) return undefined;
    const prefix = shell.randomId();
    const newId = (): string => `${prefix}.${this.#revisions++}`;
    const lease = await SubscriptionLease.take({ store: storage.feeds, shell, nodeId, newId }, row);
    if (!lease) return undefined;
    this.#keepRenewing(lease);
    return (this.#held = { lease, reader: new ChangeReader(this.#ports, select) });
  }

  async #deliver(lease: SubscriptionLease, changes: Change[], cursor: string): Promise<void> {
    const { storage, shell, work, life } = this.#ports;
    if (lease.leftMs < LEASE_MS / 2) await lease.renew();
    if (lease.isLost || this.#isClosing) return;
    const transaction = changes.length > 0 ? storage.feeds.transaction?.() : undefined;
    try {
      if (changes.length > 0) {
        const aborter = (this.#call = new AbortController());
        // A handler may take any time, so the node does not count it as work in hand.
        work.end();
        await callHandler(shell, { ...this.#settings, changes, transaction, aborter }).finally(() =>
          work.begin(),
        );
      }
      if (!life.isStopped) await lease.advance(cursor, transaction);
    } finally {
      this.#call = undefined;
      await transaction?.rollBack();
    }
  }

  async #fail(error: unknown): Promise<Next> {
    if (error instanceof VertepError && error.code === 'abandoned') return 'go-on';
    const { shell, life, describe } = this.#ports;
    const lease = this.#held?.lease;
    this.#failures++;
    if (life.isStopped) return 'back-off';
    this.#warn(error);
    const time = shell.now();
    const attempts = (lease?.failure?.attempts ?? 0) + 1;
    const failure = { ...describe(error), time, attempts, nextAttemptAt: time + this.#backoffMs() };
    await lease?.noteFailure(failure).catch((cause: unknown) => this.#warn(cause));
    return 'back-off';
  }

  #backoffMs(): number {
    return Math.min(FIRST_BACKOFF_MS * 2 ** (this.#failures - 1), LONGEST_BACKOFF_MS);
  }

  /** Keeps the lease through a slow handler, a backoff or a quiet spell, and gives a batch up as the lease ends. */
  #keepRenewing(lease: SubscriptionLease): void {
    const { shell, work } = this.#ports;
    let isRenewed = true;
    const later = (): void => {
      this.#cancelRenewal = shell.setTimer(RENEW_EVERY_MS, () => work.run(renew()), { background: true });
    };
    const renew = async (): Promise<void> => {
      if (lease.isLost) return;
      // A timer that is only late, as after a handler that blocked the thread, first gets its try.
      if (!isRenewed && lease.leftMs <= RENEW_EVERY_MS / 2) this.#abandon('its lease could not be renewed');
      later();
      isRenewed = false;
      isRenewed = await lease.renew().catch((error: unknown) => (this.#warn(error), false));
      if (lease.isLost && lease === this.#held?.lease) this.#abandon('another node has taken it');
    };
    this.#cancelRenewal?.();
    later();
  }

  #abandon(why: string): void {
    this.#call?.abort(
      new VertepError('abandoned', `The subscription ${this.#settings.name} gave up its batch: ${why}.`),
    );
  }

  #warn(error: unknown): void {
    this.#log(`failed, and will try again: ${this.#ports.describe(error).message}`);
  }

  /** The logger is the user's. If it throws, the subscription must still go on. */
  #log(what: string): void {
    const { logger, life, work } = this.#ports;
    const { name } = this.#settings;
    try {
      if (!life.isStopped) logger.warn(`The subscription ${name} ${what}`, { subscription: name });
    } catch (error) {
      work.detach(Promise.reject(error));
    }
  }
}
