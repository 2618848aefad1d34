import { messageOf } from '@vertep/core';
import type { DueTask, Task } from '@vertep/store';
import type { Activation } from '../activation/activation.js';
import { refreshMail } from '../activation/load.js';
import { isRelease } from '../messaging/mail-sync.js';
import type { Parts } from '../parts.js';

const PAGE = 512;

/**
 * Reads the store's wake index, and wakes the actors that have something due. The node keeps no list of timers:
 * it sleeps until the first, and polls for what other processes write.
 */
export class Wake {
  readonly #parts: Parts;
  #scanning = false;
  #wanted: 'timers' | 'all' | undefined;
  /** The last timer that was granted. Scans for timers go on from here. */
  #cursor: DueTask | undefined;
  /** The earliest timer committed during the present scan, which the scan may have passed. */
  #earliestNewMs = Infinity;
  #alarm: { atMs: number; cancel: () => void } | undefined;
  #cancelPoll: (() => void) | undefined;
  #nextSync: Promise<void> | undefined;
  #lastSync: Promise<unknown> = Promise.resolve();
  readonly #hurried = new Set<Activation>();
  #failing = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Scans now, and again at each poll interval. */
  poll(): void {
    const { shell, settings, activations } = this.#parts;
    this.#cancelPoll = shell.setTimer(settings.pollIntervalMs, () => this.poll(), { background: true });
    activations.sweep();
    this.scanAll();
  }

  stop(): void {
    this.#cancelPoll?.();
    this.#alarm?.cancel();
  }

  scanAll(): void {
    this.#want('all');
  }

  /** A timer has been committed. */
  expect(dueAtMs: number): void {
    if (this.#cursor && dueAtMs <= this.#cursor.dueAtMs) this.#cursor = undefined;
    if (this.#scanning) this.#earliestNewMs = Math.min(this.#earliestNewMs, dueAtMs);
    this.#setAlarm(dueAtMs);
  }

  #setAlarm(atMs: number): void {
    const { shell, status } = this.#parts;
    if (status !== 'started' || (this.#alarm && this.#alarm.atMs <= atMs)) return;
    this.#alarm?.cancel();
    this.#alarm = undefined;
    if (atMs <= shell.now()) return this.#want('timers');
    const cancel = shell.setTimer(atMs - shell.now(), () => {
      this.#alarm = undefined;
      this.#want('timers');
    });
    this.#alarm = { atMs, cancel };
  }

  /** Lets an actor's due timers fire ahead of the scan, since something else waits behind them. */
  hurry(activation: Activation): void {
    if (this.#hurried.has(activation)) return;
    this.#hurried.add(activation);
    const untilMs = Math.max(this.#parts.shell.now(), activation.state!.time);
    const synced = this.syncMail().finally(() => this.#hurried.delete(activation));
    this.#parts.work.run(
      synced.then(
        () => grant(activation, untilMs),
        (error: unknown) => activation.state && activation.storageFailed(error),
      ),
    );
  }

  /** Resolves once the active actors know of all mail that was stored before the call. */
  syncMail(): Promise<void> {
    this.#nextSync ??= this.#lastSync.then(() => {
      this.#nextSync = undefined;
      return this.#parts.work.track(this.#findMail());
    });
    // Each caller handles the failure. The next sync only waits its turn.
    this.#lastSync = Promise.allSettled([this.#nextSync]);
    return this.#nextSync;
  }

  async #findMail(): Promise<void> {
    const stale = new Set<Activation>();
    for await (const page of this.#pages('mail', Number.MAX_SAFE_INTEGER, undefined)) {
      for (const task of page) {
        const activation = this.#parts.activations.find(task.actor);
        if (activation && !activation.guest && !activation.mailbox.find(task.id)?.stored)
          stale.add(activation);
      }
    }
    await Promise.all(Array.from(stale, refreshMail));
  }

  async *#pages(
    kind: Task['kind'] | undefined,
    untilMs: number,
    after: DueTask | undefined,
  ): AsyncGenerator<DueTask[]> {
    while (this.#parts.status === 'started') {
      const page = await this.#parts.storage.due({ untilMs, kind, after, limit: PAGE });
      if (page.length > 0 && this.#parts.status === 'started') yield page;
      if (page.length < PAGE) return;
      after = page.at(-1);
    }
  }

  #want(what: 'timers' | 'all'): void {
    if (this.#parts.status !== 'started' || this.#parts.activations.fenced) return;
    if (this.#wanted !== 'all') this.#wanted = what;
    if (!this.#scanning) this.#parts.work.run(this.#scanWhileWanted());
  }

  async #scanWhileWanted(): Promise<void> {
    const { shell, settings, logger } = this.#parts;
    this.#scanning = true;
    try {
      for (let what; (what = this.#wanted) && this.#parts.status === 'started'; this.#failing = false) {
        this.#wanted = undefined;
        await this.#scan(what);
      }
    } catch (error) {
      if (!this.#failing && !this.#parts.stopped)
        logger.warn(`Reading the wake index failed: ${messageOf(error)}`);
      this.#failing = true;
      this.#wanted = 'all';
      this.#alarm?.cancel();
      this.#alarm = undefined;
      this.#setAlarm(shell.now() + Math.max(1, settings.failureBackoffMs));
    } finally {
      this.#scanning = false;
    }
  }

  async #scan(what: 'timers' | 'all'): Promise<void> {
    const { shell, storage, activations } = this.#parts;
    const untilMs = Math.floor(shell.now());
    this.#earliestNewMs = Infinity;
    let last =
      what === 'timers' && this.#cursor && this.#cursor.dueAtMs <= untilMs ? this.#cursor : undefined;
    let synced = false;
    let room = true;
    let firing: Activation[] = [];
    for await (const page of this.#pages(what === 'all' ? undefined : 'timer', untilMs, last)) {
      if (!synced && page.some(({ kind }) => kind === 'timer' || kind === 'mail')) {
        await this.syncMail();
        synced = true;
      }
      // An activation made after the node has closed would never be dropped.
      if (this.#parts.status !== 'started') return;
      // A send or a job may hold its actor in memory for long. Those that do not fit wait for a later scan.
      room &&= activations.makeRoom();
      const woken = await this.#wakeActors(
        room ? page : page.filter(({ kind, actor }) => kind === 'timer' || activations.find(actor)),
      );
      // Those were loaded while the page before was being committed. Two pages are in memory, however much is due.
      await this.#finishFiring(firing);
      const granted = await grantInOrder(woken);
      firing = page.length === PAGE ? granted : [];
      last = page.findLast(({ kind }) => kind === 'timer') ?? last;
    }
    await this.#finishFiring(firing);
    this.#cursor = last && last.dueAtMs < this.#earliestNewMs ? last : undefined;
    const [next] = await storage.due({
      untilMs: Number.MAX_SAFE_INTEGER,
      kind: 'timer',
      after: last,
      limit: 1,
    });
    // The wall clock may have jumped since the alarm was set.
    const alarmAtMs = Math.min(next?.dueAtMs ?? Infinity, this.#earliestNewMs);
    this.#alarm?.cancel();
    this.#alarm = undefined;
    if (alarmAtMs < Infinity) this.#setAlarm(alarmAtMs);
  }

  async #wakeActors(page: readonly DueTask[]): Promise<[DueTask, Activation][]> {
    const { activations } = this.#parts;
    const doubted = new Set<Activation>();
    const woken: [DueTask, Activation][] = [];
    for (const task of page) {
      if (activations.locate(task.actor).kind !== 'local') continue;
      const known = activations.find(task.actor);
      if (known?.state && known.clean && !isAwareOf(known, task)) doubted.add(known);
      woken.push([task, activations.activate(task.actor)]);
    }
    await Promise.all(Array.from(doubted, catchUp));
    await Promise.all(woken.flatMap(([, { loading }]) => loading ?? []));
    for (const [task, activation] of woken) if (isRelease(task)) activation.mailSync.retire(task.id);
    return woken;
  }

  /**
   * Waits for the turns of a full page of timers. The actors that were loaded only for those are dropped at once:
   * a backlog would otherwise fill the heap, and push out the actors that are in use.
   */
  async #finishFiring(granted: readonly Activation[]): Promise<void> {
    const { activations, shell } = this.#parts;
    await granted.at(-1)?.committed();
    const soonMs = shell.now() + this.#parts.settings.idleTimeoutMs;
    for (const activation of granted) {
      const nextDueAtMs = activation.state?.agenda?.first?.dueAtMs ?? Infinity;
      if (activation.idle && activation.arrivals === 0 && nextDueAtMs > soonMs) activations.drop(activation);
    }
  }
}

/** Lets the timers fire, and gives their actors in that order. */
async function grantInOrder(woken: readonly [DueTask, Activation][]): Promise<Activation[]> {
  const order: Activation[] = [];
  const granted = new Set<Activation>();
  for (const [task, activation] of woken) {
    if (task.kind !== 'timer') continue;
    if (activation !== order.at(-1)) {
      // An actor's turns commit together, so its next timer waits, or it would overtake those of others.
      if (granted.has(activation)) await activation.committed();
      granted.add(activation);
      order.push(activation);
    }
    grant(activation, task.dueAtMs);
  }
  return order;
}

function grant(activation: Activation, untilMs: number): void {
  activation.firesUntilMs = Math.max(activation.firesUntilMs, untilMs);
  activation.lastUsedMs = activation.parts.shell.now();
  activation.pump();
}

function isAwareOf({ state, outbox, jobs, mailbox }: Activation, { kind, id }: Task): boolean {
  if (kind === 'mail') return mailbox.find(id) !== undefined;
  return Boolean(kind === 'send' ? outbox?.has(id) : (state!.agenda?.get(id) ?? jobs?.has(id)));
}

/** Another process may have extended the journal, or an outbox mark may have been lost. */
async function catchUp(activation: Activation): Promise<void> {
  const { parts, address, generation } = activation;
  const [head, sends] = await Promise.all([
    parts.storage.head(address),
    parts.storage.tasks(address, 'send'),
  ]);
  if (activation.generation !== generation || !activation.state || !activation.clean) return;
  if (head > activation.state.position || sends.some(({ id }) => !activation.outbox?.has(id)))
    activation.reload(0);
}
