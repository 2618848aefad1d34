import { VertepError, messageOf } from '@vertep/core';
import { CompactedError, ErasedError, StorageError } from '@vertep/store';
import { follow } from '../../shell/abort.js';
import { type RetainOptions, durationMsOf } from '../charts/type-options.js';
import { compactSome } from './compaction.js';
import { ERASURES_AT_ONCE, letGo, purge } from './erasures.js';
import { HoldBacks } from './hold-backs.js';
import type { DeletionPorts } from './ports.js';

/** Once this many entries could be dropped, that does not wait for the next poll. */
const URGENT_ENTRIES = 1024;
const ACTORS_PER_PAGE = 256;
/** Beyond this many, long journals are not listed in memory, but searched for again. */
const MOST_NOTED = 10_000;
/** Ended actors that cannot go yet are read again and again. Each poll reads about this many of them. */
const WAITING_PER_POLL = 512;
/** After this many pages of ended actors, other types and compaction have their turn. */
const PAGES_PER_PASS = 16;
/** A journal that a subscription holds back, or that cannot be compacted, is tried again only at every so many polls. */
const POLLS_PER_RETRY = 30;

/** Where the work on one type stands. */
interface Progress {
  type: string;
  doneMs: number | undefined;
  entries: number | undefined;
  /** The actors whose journals may be due for compaction. */
  long: Set<string>;
  /** Those that could not be compacted when last tried. */
  stuck: Set<string>;
  /** Set while the type's actors are yet to be searched for long journals. */
  search: { after: string | undefined } | undefined;
  /** Set while the ended actors are part read: the cursor to go on from. */
  endedAfter: string | undefined;
}

/** How many entries a journal may have beyond those that it must keep, so that one compaction drops many. */
function slackOf(entries: number): number {
  return Math.max(8, Math.min(Math.ceil(entries / 2), 1000));
}

/** Erases ended actors and compacts journals, a bounded part at a time, as each type's `retain` says. */
export class Retention {
  readonly #ports: DeletionPorts;
  readonly #holdBacks: HoldBacks;
  readonly #progressByType = new Map<string, Progress>();
  /** The actors that cannot be compacted, and have had their warning. */
  readonly #warnedOf = new Set<string>();
  #cancelPoll: (() => void) | undefined;
  /** How often a journal has come due since the last look. */
  #noted = 0;
  #polls = 0;
  #isWanted = false;
  #isRunning = false;
  #isFailing = false;

  constructor(ports: DeletionPorts) {
    this.#ports = ports;
    this.#holdBacks = new HoldBacks(ports);
    follow(ports.life.signal, () => this.#cancelPoll?.());
  }

  set(type: string, options: RetainOptions | undefined): void {
    if (!options) return void this.#progressByType.delete(type);
    const search = { after: undefined };
    this.#progressByType.set(type, {
      type,
      doneMs: durationMsOf(options.done),
      entries: options.entries,
      long: new Set(),
      stuck: new Set(),
      search,
      endedAfter: undefined,
    });
    this.look();
  }

  /** Looks at everything now, and again at each poll interval. */
  look(): void {
    for (const { long, stuck } of this.#progressByType.values()) {
      for (const actor of stuck) long.add(actor);
      stuck.clear();
    }
    this.#polls = 0;
    this.#poll();
  }

  #poll(): void {
    const { life, shell, pollIntervalMs } = this.#ports;
    if (!life.isStarted) return;
    const next = (): void => (++this.#polls < POLLS_PER_RETRY ? this.#poll() : this.look());
    this.#cancelPoll?.();
    this.#cancelPoll = shell.setTimer(pollIntervalMs, next, { background: true });
    this.#want();
  }

  #want(): void {
    this.#noted = 0;
    this.#isWanted = true;
    if (!this.#isRunning) this.#ports.work.run(this.#run());
  }

  grown(actor: string, from: number, to: number): void {
    const progress = this.#progressByType.get(actor.slice(0, actor.lastIndexOf('/')));
    if (progress?.entries === undefined || progress.stuck.has(actor)) return;
    const slack = slackOf(progress.entries);
    if (
      to < progress.entries + slack ||
      Math.floor((to - progress.entries) / slack) === Math.floor((from - progress.entries) / slack)
    )
      return;
    if (progress.long.size < MOST_NOTED) progress.long.add(actor);
    else progress.search ??= { after: undefined };
    if (++this.#noted * slack >= URGENT_ENTRIES) this.#want();
  }

  async #run(): Promise<void> {
    const { life, logger } = this.#ports;
    this.#isRunning = true;
    try {
      for (; this.#isWanted && life.isStarted; this.#isFailing = false) {
        this.#isWanted = false;
        for (const progress of Array.from(this.#progressByType.values())) {
          if (progress.doneMs !== undefined) await this.#eraseEnded(progress, progress.doneMs);
          if (progress.entries !== undefined) await this.#compactLong(progress, progress.entries);
        }
      }
    } catch (error) {
      if (life.isStarted && !this.#isFailing) logger.warn(`Retention will try again: ${messageOf(error)}`);
      this.#isFailing = true;
    } finally {
      this.#isRunning = false;
    }
  }

  /** An actor stays for as long as it has something to send, or a subscription has yet to read it. */
  async #eraseEnded(progress: Progress, doneMs: number): Promise<void> {
    const { storage, shell, life } = this.#ports;
    const untilMs = shell.now() - doneMs;
    for (let pages = 0, waiting = 0; waiting < WAITING_PER_POLL && life.isStarted; pages++) {
      if (pages === PAGES_PER_PASS) return void (this.#isWanted = true);
      const { type, endedAfter: after } = progress;
      const page = await storage.deletion.ended({ type, untilMs, after, limit: ERASURES_AT_ONCE });
      const idle = page.filter(({ isBusy }) => !isBusy);
      const due = await this.#holdBacks.passEnded(type, idle, untilMs);
      if (due.length > 0) {
        const erasures = due.map(({ actor, endedAtMs }) => ({
          actor,
          reusable: false,
          ifEndedAtMs: endedAtMs,
        }));
        const begun = await storage.deletion.beginErasures(erasures, shell.now());
        const actors = due.filter((_, index) => begun[index]).map(({ actor }) => actor);
        letGo(this.#ports, actors);
        await purge(this.#ports, actors);
      }
      waiting += page.length - due.length;
      progress.endedAfter = page.length < ERASURES_AT_ONCE ? undefined : page.at(-1)!.cursor;
      if (progress.endedAfter === undefined) return;
    }
  }

  async #compactLong(progress: Progress, entries: number): Promise<void> {
    const { storage, life } = this.#ports;
    if (progress.search && progress.long.size < MOST_NOTED) {
      const page = await storage.actors({
        type: progress.type,
        after: progress.search.after,
        limit: ACTORS_PER_PAGE,
      });
      for (const { address, position } of page)
        if (position >= entries + slackOf(entries)) progress.long.add(address);
      progress.search = page.length < ACTORS_PER_PAGE ? undefined : { after: page.at(-1)!.address };
      this.#isWanted ||= progress.search !== undefined;
    }
    for (const actor of Array.from(progress.long)) {
      if (!life.isStarted || this.#progressByType.get(progress.type) !== progress) return;
      progress.long.delete(actor);
      try {
        const next = await this.#compact(progress.type, actor, entries);
        if (next && progress[next].size < MOST_NOTED) progress[next].add(actor);
      } catch (error) {
        if (error instanceof StorageError) progress.long.add(actor);
        if (this.#isStuck(actor, error) && progress.stuck.size < MOST_NOTED) progress.stuck.add(actor);
      }
    }
  }

  /** Says among which journals this one should be looked at again, if any. */
  async #compact(type: string, actor: string, entries: number): Promise<'long' | 'stuck' | undefined> {
    const extent = await this.#ports.storage.deletion.extent(actor);
    const wanted = extent.head - entries + 1;
    if (extent.erased || wanted - extent.first < slackOf(entries) / 2) return undefined;
    const { keepFrom, isLate } = await this.#holdBacks.passEntries(type, actor, wanted);
    if (keepFrom <= extent.first) return isLate ? 'stuck' : 'long';
    const isShorter = await compactSome(this.#ports, actor, extent, keepFrom);
    this.#isWanted ||= isShorter && wanted - extent.first > URGENT_ENTRIES;
    return isShorter ? 'long' : undefined;
  }

  /** Whether an error is the journal's own fault. One of the store's is thrown again. */
  #isStuck(actor: string, error: unknown): boolean {
    if (error instanceof CompactedError || error instanceof ErasedError) return false;
    if (error instanceof StorageError || !(error instanceof VertepError)) throw error;
    if (this.#warnedOf.has(actor) || this.#warnedOf.size >= MOST_NOTED) return true;
    this.#warnedOf.add(actor);
    this.#ports.logger.warn(`The journal is not compacted: ${error.message}`, { actor });
    return true;
  }
}
