import type { DueTask, Storage, Task } from '@vertep/store';
import { sleep } from '../../shell/shell.js';
import type { Shell } from '../../shell/shell.js';
import type { Work } from '../../shell/work.js';
import type { Committer } from '../journal/committer.js';
import type { Life } from '../life.js';
import type { Resident } from '../residents/resident.js';
import type { Residents } from '../residents/residents.js';

/** How many tasks are read at once. */
export const PAGE = 512;

/** The tasks of a page are handed over in order, but wait only so long for an actor that is slow to load. */
const LONGEST_LOAD_WAIT_MS = 250;

/** Tasks that were read together. */
export interface Page {
  tasks: DueTask[];
  /** How many of the node's commits had succeeded when the read began. */
  commitsBefore: number;
}

interface Ports {
  storage: Pick<Storage, 'due' | 'deletion' | 'tasks'>;
  shell: Shell;
  work: Work;
  life: Life;
  residents: Residents;
  committer: Pick<Committer, 'succeeded'>;
  isPlacedHere(actor: string): boolean;
  loading(resident: Resident): Promise<void> | undefined;
}

/** Reads the store's wake index, and brings the actors that it names into memory. */
export class WakeIndex {
  readonly #ports: Ports;
  #nextSearch: Promise<void> | undefined;
  #lastSearch: Promise<unknown> = Promise.resolve();

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** Only timers wait for a time. All else is due, whatever the clock said when it was stored. */
  async *pages(
    kind: Task['kind'],
    untilMs: number = Number.MAX_SAFE_INTEGER,
    after?: DueTask,
  ): AsyncGenerator<Page> {
    const { storage, life, committer } = this.#ports;
    while (life.isStarted) {
      const commitsBefore = committer.succeeded;
      const tasks = await storage.due({ untilMs, kind, after, limit: PAGE });
      if (tasks.length > 0 && life.isStarted) yield { tasks, commitsBefore };
      if (tasks.length < PAGE) return;
      after = tasks.at(-1);
    }
  }

  /** The earliest timer after this one. */
  async timerAfter(after: DueTask | undefined): Promise<DueTask | undefined> {
    return (
      await this.#ports.storage.due({ untilMs: Number.MAX_SAFE_INTEGER, kind: 'timer', after, limit: 1 })
    )[0];
  }

  /** Resolves once every resident has been told of the due mail that was stored before the call, and that it lacks. */
  findMissedMail(): Promise<void> {
    this.#nextSearch ??= this.#lastSearch.then(() => {
      this.#nextSearch = undefined;
      return this.#ports.work.track(this.#searchMail());
    });
    // Each caller handles the failure. The next search only waits its turn.
    this.#lastSearch = Promise.allSettled([this.#nextSearch]);
    return this.#nextSearch;
  }

  /** Tells the actor of a `mail` task, if it is in memory and lacks that mail. */
  pointOut(task: DueTask): void {
    const activation = this.#ports.residents.find(task.actor)?.activation;
    if (activation && !activation.inbox.find(task.id)?.stored) activation.notice(task);
  }

  /** Gives each task that is placed here with its actor, loaded and abreast of what other processes wrote. */
  async wake({ tasks, commitsBefore }: Page): Promise<[DueTask, Resident][]> {
    const { residents, life, shell } = this.#ports;
    // An activation made after the node has closed would never be dropped.
    if (!life.isStarted) return [];
    const doubted = new Set<Resident>();
    const woken: [DueTask, Resident][] = [];
    for (const task of tasks) {
      if (!this.#ports.isPlacedHere(task.actor)) continue;
      const known = residents.find(task.actor);
      // One that has committed since the read began may have removed the task itself. If it lags all the same, a
      // later pass finds the task again.
      const mayLag = known?.activation.isClean && known.lastSuccess <= commitsBefore;
      if (mayLag && (known.activation.isBroken || this.#isNewTo(known, task))) doubted.add(known);
      woken.push([task, known ?? residents.activate(task.actor)]);
    }
    await Promise.all(Array.from(doubted, (resident) => this.#catchUp(resident)));
    const stopWaiting = new AbortController();
    const patience = shell.clock ? [] : [sleep(shell, LONGEST_LOAD_WAIT_MS, stopWaiting.signal)];
    await Promise.race([this.loaded(woken.map(([, resident]) => resident)), ...patience]);
    stopWaiting.abort();
    return woken;
  }

  async loaded(residents: readonly Resident[]): Promise<void> {
    await Promise.all(residents.flatMap((resident) => this.#ports.loading(resident) ?? []));
  }

  async #searchMail(): Promise<void> {
    for await (const { tasks } of this.pages('mail')) for (const task of tasks) this.pointOut(task);
  }

  #isNewTo(resident: Resident, { kind, id }: DueTask): boolean {
    const state = resident.activation.committedState;
    if (!state || kind === 'mail') return false;
    return kind === 'send' ? !resident.activation.holdsSend(id) : !state.agenda?.get(id);
  }

  /** Another process may have extended, repaired or erased the journal, or the mark of a delivered send may have been lost. */
  async #catchUp(resident: Resident): Promise<void> {
    const { address, activation } = resident;
    const { storage } = this.#ports;
    const [{ head, generation }, sends] = await Promise.all([
      storage.deletion.extent(address),
      storage.tasks(address, 'send'),
    ]);
    if (generation !== (resident.generation ?? generation)) return activation.load();
    if (activation.isBroken && head > resident.headAtLoad) return activation.load();
    const state = activation.isClean ? activation.committedState : undefined;
    if (state && (head > state.position || sends.some(({ id }) => !activation.holdsSend(id))))
      activation.load();
  }
}
