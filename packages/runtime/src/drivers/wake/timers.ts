import type { DueTask } from '@vertep/store';
import type { Resident } from '../residents/resident.js';
import type { Residents } from '../residents/residents.js';
import { Scan, type ScanPorts } from './scan.js';
import { PAGE, type WakeIndex } from './wake-index.js';
import { follow } from '../../shell/abort.js';

interface Ports extends ScanPorts {
  index: WakeIndex;
  residents: Pick<Residents, 'drop'>;
  idleTimeoutMs: number;
}

/** Lets timers fire, in due order. The node keeps no list of them: it sleeps until the first in the wake index. */
export class Timers {
  readonly #ports: Ports;
  readonly #scan: Scan;
  /** The last timer that was allowed to fire. The next pass goes on from here. */
  #cursor: DueTask | undefined;
  /** The earliest timer committed during the present pass, which the pass may have missed. */
  #earliestNewMs = Infinity;
  #alarm: { atMs: number; cancel: () => void } | undefined;
  #rows = 0;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#scan = new Scan(ports, () => this.#fireDue());
    follow(ports.life.signal, () => this.#alarm?.cancel());
  }

  /** How many timers the last pass from the start found due. */
  get rows(): number {
    return this.#rows;
  }

  /** @param fromStart Whether another process may have set timers that are earlier than those seen so far. */
  look(fromStart: boolean): void {
    if (fromStart) this.#cursor = undefined;
    if (fromStart && this.#scan.isRunning) this.#earliestNewMs = -Infinity;
    this.#scan.want();
  }

  /** A timer has been committed. */
  expect(dueAtMs: number): void {
    if (this.#cursor && dueAtMs <= this.#cursor.dueAtMs) this.#cursor = undefined;
    if (this.#scan.isRunning) this.#earliestNewMs = Math.min(this.#earliestNewMs, dueAtMs);
    if (!this.#alarm || dueAtMs < this.#alarm.atMs) this.#setAlarm(dueAtMs);
  }

  #setAlarm(atMs: number): void {
    const { shell, life } = this.#ports;
    this.#alarm?.cancel();
    this.#alarm = undefined;
    if (!life.isStarted || atMs === Infinity) return;
    if (atMs <= shell.now()) return this.#scan.want();
    const cancel = shell.setTimer(atMs - shell.now(), () => {
      this.#alarm = undefined;
      this.#scan.want();
    });
    this.#alarm = { atMs, cancel };
  }

  async #fireDue(): Promise<void> {
    const { shell, index } = this.#ports;
    const untilMs = Math.floor(shell.now());
    const start = this.#cursor && this.#cursor.dueAtMs <= untilMs ? this.#cursor : undefined;
    let last = start;
    let rows = 0;
    let firing: Resident[] = [];
    this.#earliestNewMs = Infinity;
    for await (const page of index.pages('timer', untilMs, start)) {
      // Mail that was stored before a timer was due goes first.
      if (rows === 0) await index.findMissedMail();
      rows += page.tasks.length;
      const woken = await index.wake(page);
      // Those were loaded while the page before was being committed. Two pages are in memory, however much is due.
      await this.#finish(firing);
      const allowed = await this.#allowInOrder(woken);
      firing = page.tasks.length === PAGE ? allowed : [];
      last = page.tasks.at(-1);
    }
    await this.#finish(firing);
    if (!start) this.#rows = rows;
    this.#cursor = last && last.dueAtMs < this.#earliestNewMs ? last : undefined;
    const next = await index.timerAfter(last);
    // The wall clock may have jumped since the alarm was set.
    this.#setAlarm(Math.min(next?.dueAtMs ?? Infinity, this.#earliestNewMs));
  }

  /** Lets the timers fire, and gives their actors in that order. */
  async #allowInOrder(woken: readonly [DueTask, Resident][]): Promise<Resident[]> {
    const order: Resident[] = [];
    const allowed = new Set<Resident>();
    for (const [task, resident] of woken) {
      if (resident !== order.at(-1)) {
        // An actor's turns commit together, so its next timer waits, or it would overtake those of others.
        if (allowed.has(resident)) await resident.committed();
        allowed.add(resident);
        order.push(resident);
      }
      resident.touch(this.#ports.shell.now());
      resident.activation.notice(task);
    }
    return order;
  }

  /**
   * Waits for the turns of a full page of timers. The actors that were loaded only for those are dropped at once:
   * a backlog would otherwise fill the heap, and push out the actors that are in use.
   */
  async #finish(firing: readonly Resident[]): Promise<void> {
    const { residents, shell, index, idleTimeoutMs } = this.#ports;
    await index.loaded(firing);
    await Promise.all(firing.map((resident) => resident.committed()));
    const soonMs = shell.now() + idleTimeoutMs;
    for (const resident of firing) {
      const { committedState, inbox } = resident.activation;
      const nextDueAtMs = committedState?.agenda?.first?.dueAtMs ?? Infinity;
      if (resident.isIdle && inbox.arrivals === 0 && nextDueAtMs > soonMs) residents.drop(resident);
    }
  }
}
