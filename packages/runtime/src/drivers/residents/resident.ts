import { type ActorWrite, ErasedError, FencedError, type FencingToken } from '@vertep/store';
import { Activation } from '../../activation/activation.js';
import type { Context } from '../../activation/context.js';
import type { Answer, Effects, Effect, Question } from '../../activation/effects.js';
import type { Mail } from '../../activation/mail.js';
import type { Write } from '../../activation/write.js';
import type { CommitNumber } from '../../common/commit-number.js';
import type { Shell } from '../../shell/shell.js';
import type { Committer, Writer } from '../journal/committer.js';
import type { Scheduler, Chore } from '../scheduler.js';

/** The effects that reach past the actor's own journal. */
export type OutwardEffect = Exclude<Effect, { kind: 'run' | 'commit' | 'ask' | 'lacks-code' }>;

/** What a resident needs of its node. */
export interface ResidentPorts {
  shell: Shell;
  scheduler: Scheduler;
  committer: Committer;
  /** Finds the answer to a question, and gives it to `hear`. */
  ask(resident: Resident, epoch: number, question: Question): void;
  carryOut(resident: Resident, effect: OutwardEffect): void;
  beforeCommit(write: Write): void;
  committed(resident: Resident, write: Write, commit: CommitNumber): void;
  notCommitted(write: Write): void;
  /** Has the node keep away from an actor whose functions it lacks. */
  hold(actor: string, version: string, missing: readonly string[]): void;
  /** It has retired or, with an error, been fenced out. */
  leave(resident: Resident, fenced?: FencedError): void;
  /** Its actor has been erased. */
  drop(resident: Resident, reason: ErasedError): void;
}

/** An activation on a node. It takes the activation's effects to the drivers, and brings back what came of them. */
export class Resident implements Effects, Chore, Writer {
  readonly address: string;
  readonly shard: number;
  readonly activation: Activation;
  readonly #ports: ResidentPorts;
  #fencing: FencingToken | undefined;
  /** The position of its last entry when the store was last read for a load. */
  headAtLoad = 0;
  /** How often its address had been erased for reuse at its first load. Each of its writes carries this. */
  generation: number | undefined;
  #lastUsedMs: number;
  #lastSuccess = 0;
  /** How many commits the node had begun when the actor last got mail that might be a copy of a send. */
  #copiesUntilCommit = 0;
  #isQueued = false;
  #write: Write | undefined;
  #whenCommitted: (() => void)[] | undefined;
  #aborter: AbortController | undefined;

  constructor(address: string, shard: number, context: Context, ports: ResidentPorts) {
    this.address = address;
    this.shard = shard;
    this.#ports = ports;
    this.#lastUsedMs = ports.shell.now();
    this.activation = new Activation(address, context, this);
  }

  /** The token that held when it was loaded. Each of its writes carries it. */
  get fencing(): FencingToken | undefined {
    return this.#fencing;
  }

  get lastUsedMs(): number {
    return this.#lastUsedMs;
  }

  /** How many of the node's commits had succeeded, up to the last that had a write of this actor. */
  get lastSuccess(): number {
    return this.#lastSuccess;
  }

  get isIdle(): boolean {
    return !this.#isQueued && this.activation.isIdle;
  }

  get isCommitting(): boolean {
    return this.#write !== undefined;
  }

  get bytesToCommit(): number | undefined {
    return this.activation.bytesToCommit;
  }

  get turnsToCommit(): number {
    return this.activation.turnsToCommit;
  }

  /** Aborts when the actor's deliveries and waits must end. It is made on demand, since most need none. */
  get signal(): AbortSignal {
    return (this.#aborter ??= new AbortController()).signal;
  }

  placeUnder(fencing: FencingToken | undefined): void {
    this.#fencing = fencing;
  }

  touch(nowMs: number): void {
    this.#lastUsedMs = nowMs;
  }

  /**
   * Whether a send that this node stored in this commit, and now delivers for the first time, must be new to the actor.
   * Before that commit began the id was nowhere. Since then a copy could only have come as mail, and one that another
   * node has journaled makes the next append fail.
   */
  isNewSendOf(commit: CommitNumber): boolean {
    return this.activation.isLoaded && this.#copiesUntilCommit < commit;
  }

  /** @param isFirstDelivery Whether no copy of it can have been delivered before. */
  accept(mail: Mail, isFirstDelivery: boolean = false): void {
    if (!isFirstDelivery) this.#copiesUntilCommit = this.#ports.committer.begun;
    this.#lastUsedMs = mail.arrivedAtMs;
    this.activation.accept(mail);
  }

  hear(epoch: number, answer: Answer): void {
    if (answer.kind === 'failure' && answer.error instanceof ErasedError)
      return this.#ports.drop(this, answer.error);
    if (answer.kind === 'load' || answer.kind === 'read-mail')
      this.#copiesUntilCommit = this.#ports.committer.begun;
    this.activation.hear(epoch, answer, this.#ports.shell.now());
  }

  emit(effect: Effect): void {
    const ports = this.#ports;
    if (effect.kind === 'run') {
      if (!this.#isQueued) ports.scheduler.add('turns', this);
      this.#isQueued = true;
    } else if (effect.kind === 'commit') {
      if (effect.urgent) ports.committer.soon(this);
      else ports.committer.eventually(this);
    } else if (effect.kind === 'ask') ports.ask(this, effect.epoch, effect.question);
    else if (effect.kind === 'lacks-code') {
      ports.hold(this.address, effect.version, effect.missing);
      this.activation.retire();
    } else {
      if (effect.kind === 'abort') this.#abort(effect.reason);
      ports.carryOut(this, effect);
    }
  }

  step(nowMs: number): boolean {
    let hasMore = false;
    try {
      return (hasMore = this.activation.step(nowMs));
    } finally {
      if (!hasMore) this.#isQueued = false;
      if (!hasMore && this.activation.isClean) this.#rest();
    }
  }

  beginCommit(): ActorWrite {
    const write = (this.#write = this.activation.beginCommit());
    this.#ports.beforeCommit(write);
    return write.forStore(this.address, this.generation, this.#fencing);
  }

  commitSucceeded(commit: CommitNumber, nowMs: number): void {
    const write = this.#write!;
    this.#write = undefined;
    this.#lastSuccess = this.#ports.committer.succeeded;
    this.activation.commitSucceeded(commit, nowMs);
    this.#ports.committed(this, write, commit);
    this.#rest();
  }

  commitFailed(error: unknown): void {
    this.#ports.notCommitted(this.#write!);
    this.#write = undefined;
    if (error instanceof FencedError) this.#ports.leave(this, error);
    else if (error instanceof ErasedError) this.#ports.drop(this, error);
    else this.activation.commitFailed(error);
    this.#rest();
  }

  /** Resolves when it has had its turns and their commit has ended, well or badly, or at once if there are none. */
  committed(): Promise<void> {
    if (!this.#isQueued && this.activation.isClean) return Promise.resolve();
    if (this.bytesToCommit !== undefined) this.#ports.committer.soon(this);
    return new Promise((resolve) => (this.#whenCommitted ??= []).push(resolve));
  }

  close(reason: unknown): void {
    this.activation.close(reason);
    this.#abort(reason);
    this.#wakeWaiters();
  }

  #rest(): void {
    this.#wakeWaiters();
    if (this.activation.hasRetired) this.#ports.leave(this);
  }

  #wakeWaiters(): void {
    if (this.#whenCommitted) for (const resolve of this.#whenCommitted.splice(0)) resolve();
  }

  /** Those who follow the signal may be users' code, so it aborts on a stack of its own. */
  #abort(reason: unknown): void {
    const aborter = this.#aborter;
    this.#aborter = undefined;
    if (aborter) queueMicrotask(() => aborter.abort(reason));
  }
}
