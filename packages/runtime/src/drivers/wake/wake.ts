import type { DueTask } from '@vertep/store';
import type { Residents } from '../residents/residents.js';
import { Scan, type ScanPorts } from './scan.js';
import { Timers } from './timers.js';
import { PAGE, type Page, type WakeIndex } from './wake-index.js';
import { follow } from '../../shell/abort.js';

/**
 * Some rows stay in the wake index although their actors know of them: sends that are being retried, and
 * deferred sends to oneself. Full scans are spaced out so that they read about this many such rows for each
 * poll.
 */
const KNOWN_ROWS_PER_POLL = 2 * PAGE;

interface Ports extends ScanPorts {
  index: WakeIndex;
  residents: Pick<Residents, 'drop' | 'find' | 'makeRoom' | 'sweep'>;
  idleTimeoutMs: number;
  pollIntervalMs: number;
  /** Takes a task that is for another driver, so that its actor need not be woken. Says whether it did. */
  attend(task: DueTask): boolean;
}

/** Wakes the actors that have something to do: at the start, when told to, and by polling for what others write. */
export class Wake {
  readonly timers: Timers;
  readonly #ports: Ports;
  readonly #mail: Scan;
  readonly #unfinished: Scan;
  #cancelPoll: (() => void) | undefined;
  /** How many rows the last search for unfinished work read, and how many polls have passed since. */
  #unfinishedRows = 0;
  #polls = 0;
  #lacksRoom = false;
  #hasWarnedOfRoom = false;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.timers = new Timers(ports);
    this.#mail = new Scan(ports, () => this.#wakeForMail());
    this.#unfinished = new Scan(ports, () => this.#wakeForUnfinished());
    follow(ports.life.signal, () => this.#cancelPoll?.());
  }

  /** Looks now, and again at each poll interval. */
  poll(): void {
    const { shell, residents, pollIntervalMs } = this.#ports;
    this.#cancelPoll = shell.setTimer(pollIntervalMs, () => this.poll(), { background: true });
    residents.sweep();
    const isRested = ++this.#polls * KNOWN_ROWS_PER_POLL > this.#unfinishedRows + this.timers.rows;
    if (isRested || (this.#lacksRoom && residents.makeRoom())) return this.lookAtAll();
    this.#mail.want();
    this.timers.look(false);
  }

  lookAtAll(): void {
    this.#polls = 0;
    this.#mail.want();
    this.#unfinished.want();
    this.timers.look(true);
  }

  /** Mail is never left waiting for room: an actor that has handled its mail can make way again. */
  async #wakeForMail(): Promise<void> {
    const { index } = this.#ports;
    for await (const page of index.pages('mail')) {
      for (const task of page.tasks) index.pointOut(task);
      await this.#wake(page);
    }
  }

  /** A send may hold its actor in memory for long. Those that do not fit wait for a later pass. */
  async #wakeForUnfinished(): Promise<void> {
    const { index, residents, logger } = this.#ports;
    let rows = 0;
    let hasRoom = true;
    for (const kind of ['work', 'send'] as const) {
      for await (const { tasks: found, commitsBefore } of index.pages(kind)) {
        const page = found.filter((task) => !this.#ports.attend(task));
        hasRoom &&= residents.makeRoom();
        const tasks = hasRoom ? page : page.filter(({ actor }) => residents.find(actor));
        rows += page.filter(({ actor }) => !hasRoom || residents.find(actor)).length;
        if (tasks.length < page.length && !this.#hasWarnedOfRoom) {
          this.#hasWarnedOfRoom = true;
          logger.warn(
            'Actors with unsent messages fill the node, so others wait. Raise limits.activeActors.',
          );
        }
        await this.#wake({ tasks, commitsBefore });
      }
    }
    this.#unfinishedRows = rows;
    this.#lacksRoom = !hasRoom;
  }

  async #wake(page: Page): Promise<void> {
    const { index } = this.#ports;
    const woken = await index.wake(page);
    for (const [task, { activation }] of woken) if (task.kind === 'work') activation.notice(task);
    if (page.tasks.length < PAGE) return;
    // The next page waits, so that memory holds one page of actors however many are due.
    await index.loaded(woken.map(([, resident]) => resident));
    await woken.at(-1)?.[1].committed();
  }
}
