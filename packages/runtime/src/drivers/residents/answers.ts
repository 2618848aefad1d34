import type { VertepError } from '@vertep/core';
import type { KnownMessage, Storage, StoredActor, Task } from '@vertep/store';
import type { Answer, Question } from '../../activation/effects.js';
import { isLasting } from '../../activation/storage-faults.js';
import { saving } from '../../actor/turn/saving.js';
import { MovedError } from '../../common/errors.js';
import { sleep } from '../../shell/shell.js';
import { Batcher, type BatcherPorts } from '../batcher.js';
import type { Registry } from '../charts/registry.js';
import type { Journals } from '../journal/journals.js';
import type { Scheduler } from '../scheduler.js';
import { LookUp } from './look-up.js';
import type { Resident } from './resident.js';

interface Ports extends BatcherPorts {
  storage: Pick<Storage, 'load' | 'known' | 'tasks' | 'deletion'>;
  journals: Journals;
  registry: Pick<Registry, 'requireLatestFor'>;
  scheduler: Scheduler;
  /** Gives an actor that is about to be loaded its fencing token. It gives false if the actor has moved on instead. */
  place(resident: Resident): boolean;
  /** Drops a resident, and has the mail that it had not handled located again. */
  moveOn(resident: Resident): void;
  /** Resolves once the placement agrees that a loaded actor runs here. */
  confirm(actor: string, tasks: readonly Task[]): Promise<void> | undefined;
  /** Resolves once every resident has been told of the due mail that was stored before the call. */
  findMissedMail(): Promise<void>;
}

/** Any question but the one that each message with an id asks. */
type RareQuestion = Exclude<Question, { kind: 'look-up' }>;

/** Answers the questions of activations, from the store. */
export class Answers {
  readonly #ports: Ports;
  readonly #loads: Batcher<string, StoredActor | VertepError>;
  readonly #lookUps: Batcher<LookUp, KnownMessage | undefined>;
  readonly #loading = new Map<Resident, Promise<void>>();

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#loads = new Batcher(ports, (actors) => ports.storage.load(actors));
    this.#lookUps = new Batcher(ports, (ids) => ports.storage.known(ids));
  }

  /** If the store is being read for an actor's load, what resolves when that load has ended. */
  loading(resident: Resident): Promise<void> | undefined {
    return this.#loading.get(resident);
  }

  ask(resident: Resident, epoch: number, question: Question): void {
    const { shell, work } = this.#ports;
    if (question.kind === 'look-up')
      return this.#lookUps.add(resident.shard, new LookUp(resident, epoch, question.mail, work));
    const delayMs = question.kind === 'wait' ? question.ms : 'afterMs' in question ? question.afterMs : 0;
    if (delayMs === 0) return this.#answer(resident, epoch, question);
    const waited = sleep(shell, delayMs, resident.signal);
    work.detach(
      waited.then(() => resident.activation.awaits(epoch) && this.#answer(resident, epoch, question)),
    );
  }

  #answer(resident: Resident, epoch: number, question: RareQuestion): void {
    const heard: Promise<void> = this.#find(resident, question).then(
      (answer) => resident.hear(epoch, answer),
      (error: unknown) => resident.hear(epoch, { kind: 'failure', of: question.kind, error }),
    );
    this.#ports.work.run(heard);
    if (question.kind !== 'load') return;
    this.#loading.set(resident, heard);
    const forget = (): unknown => this.#loading.get(resident) === heard && this.#loading.delete(resident);
    heard.then(forget, forget);
  }

  async #find(resident: Resident, question: RareQuestion): Promise<Answer> {
    const { storage, journals, scheduler, shell } = this.#ports;
    const actor = resident.address;
    switch (question.kind) {
      case 'load':
        return this.#load(resident);
      case 'restore': {
        await question.ready;
        const state = await journals
          .stateAfter(actor, question.position, 'loads')
          .catch((error: unknown) => this.#replayFailed(resident, error));
        return { kind: 'restore', state };
      }
      case 'check-mail':
        // Due mail first. If another node defers some of it meanwhile, that leaves a mark for the second read.
        if (question.due) await this.#ports.findMissedMail();
        return { kind: 'check-mail', work: question.work ? await storage.tasks(actor, 'work') : [] };
      case 'read-mail':
        return { kind: 'read-mail', tasks: await storage.tasks(actor, 'mail') };
      case 'check-timers': {
        const untilMs = Math.max(shell.now(), question.atLeastUntilMs);
        await this.#ports.findMissedMail();
        return { kind: 'check-timers', untilMs };
      }
      case 'snapshot':
        if (!saving.ifLoaded) await this.#ports.work.track(saving.load());
        return { kind: 'snapshot', snapshot: await scheduler.run('snapshots', question.steps) };
      case 'wait':
        return { kind: 'wait' };
    }
  }

  /** One snapshot, the entries after it, and the actor's stored mail and outbox. */
  async #load(resident: Resident): Promise<Answer> {
    const { journals, registry } = this.#ports;
    const { address, activation } = resident;
    // The activation must not be called back before it has finished asking.
    await Promise.resolve();
    if (!this.#ports.place(resident)) throw new MovedError(address);
    const stored = await this.#loads.ask(resident.shard, address);
    if (stored instanceof Error) throw stored;
    const { snapshot, tasks, head, generation = 0, letterCount = 0 } = stored;
    this.#requireGeneration(resident, generation);
    resident.headAtLoad = head;
    if (!activation.isRetiring) await this.#ports.confirm(address, tasks);
    const state = await journals
      .rebuild(address, stored, head, 'loads')
      .catch((error: unknown) => this.#replayFailed(resident, error));
    if (head === 0 && !activation.isRetiring) await registry.requireLatestFor(address);
    return { kind: 'load', state, letterCount, snapshot, tasks };
  }

  /** What looks like damage may be the entries of the next actor at an address that has just been erased for reuse. */
  async #replayFailed(resident: Resident, error: unknown): Promise<never> {
    if (!isLasting(error)) throw error;
    const { generation } = await this.#ports.storage.deletion.extent(resident.address);
    this.#requireGeneration(resident, generation);
    throw error;
  }

  /** A resident of another generation holds the outbox and the stored mail of an actor that has been erased since. */
  #requireGeneration(resident: Resident, generation: number): void {
    if ((resident.generation ??= generation) === generation) return;
    this.#ports.moveOn(resident);
    throw new MovedError(resident.address);
  }
}
