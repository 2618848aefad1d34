import { messageOf } from '@vertep/core';
import { ConflictError, type DueTask, InvalidWriteError } from '@vertep/store';
import type { ActorState } from '../actor/state/state.js';
import { type Unsent, unsentOf } from '../actor/state/unsent.js';
import type { CommitNumber } from '../common/commit-number.js';
import { adoptInvocation, adoptSends, isInvocationTask } from './adopt-jobs.js';
import { CommandQueue } from './command-queue.js';
import { Commits } from './commits.js';
import type { Context } from './context.js';
import { type Answer, COMMIT, COMMIT_LATER, type Effects, Questions, RUN } from './effects.js';
import { Inbox, type InboxView } from './inbox.js';
import { Intake } from './intake.js';
import type { Mail } from './mail.js';
import { releasedAt } from './mail-checks.js';
import { type Batch, Outbox } from './outbox.js';
import { Snapshots } from './snapshots.js';
import { PATIENCE, isLasting, waitAfter } from './storage-faults.js';
import { type Setback, Turns } from './turns.js';
import type { Command, Write } from './write.js';

type Phase =
  /** It waits for all that the store holds of it. `afterMs` is set until it has asked. */
  | { name: 'loading'; afterMs: number | undefined }
  | { name: 'running'; state: ActorState }
  /** Its state is held still for a snapshot. */
  | { name: 'saving'; state: ActorState }
  /** A turn failed half way. It waits for the state before that turn, and keeps all else. `setback` is set until it has asked. */
  | { name: 'restoring'; setback: Setback | undefined }
  /** It cannot be loaded. Only new mail or a command has that tried again. */
  | { name: 'broken' }
  | { name: 'closed' };

/**
 * One actor in memory, as a state machine: its methods are the events, and it answers with effects. It does no I/O and
 * reads no clock. Its state may be ahead of the journal, but nothing shows a turn until its commit has succeeded.
 */
export class Activation {
  readonly address: string;
  readonly #context: Context;
  readonly #effects: Effects;
  readonly #questions: Questions;
  readonly #inbox: Inbox;
  readonly #commits = new Commits();
  readonly #commands = new CommandQueue();
  readonly #snapshots: Snapshots;
  readonly #turns: Turns;
  readonly #intake: Intake;
  #outbox: Outbox | undefined;
  #phase: Phase = { name: 'loading', afterMs: 0 };
  /** Whether a load has filled the outbox. Until then, a new send could overtake one that is only in the store. */
  #dispatches = false;
  #isRetiring = false;
  #storageFaults = 0;

  constructor(address: string, context: Context, effects: Effects) {
    this.address = address;
    this.#context = context;
    this.#effects = effects;
    this.#questions = new Questions(effects);
    this.#inbox = new Inbox(address);
    this.#snapshots = new Snapshots(this.#commits, this.#questions);
    this.#turns = new Turns(context, this.#inbox, this.#commits, this.#questions);
    this.#intake = new Intake(context, this.#inbox, this.#questions);
  }

  /** Whether it is loaded, so that what it knows of the store holds for as long as its commits succeed. */
  get isLoaded(): boolean {
    return (
      this.#phase.name === 'running' || this.#phase.name === 'saving' || this.#phase.name === 'restoring'
    );
  }

  get isBroken(): boolean {
    return this.#phase.name === 'broken';
  }

  get isRunaway(): boolean {
    return !this.isIdle && this.#turns.isRunaway;
  }

  get isClean(): boolean {
    return this.#commits.isClean;
  }

  /** Whether dropping it would lose no work and no waiter. */
  get isIdle(): boolean {
    const { name } = this.#phase;
    if (!this.isClean || this.#inbox.waitingCount > 0 || !this.#commands.isEmpty) return false;
    const isBusy = this.unsentCount > 0 || this.#intake.isBusy || this.#turns.isHeld;
    return name === 'broken' || (name === 'running' && !isBusy);
  }

  get isRetiring(): boolean {
    return this.#isRetiring;
  }

  get hasRetired(): boolean {
    return this.#isRetiring && this.isClean && this.#commands.isEmpty;
  }

  /** The actor, if no entry of it waits for a commit. It is the live state: look, but keep and change nothing. */
  get committedState(): ActorState | undefined {
    const state = this.#state;
    return state?.position === this.#commits.committed ? state : undefined;
  }

  get inbox(): InboxView {
    return this.#inbox;
  }

  get unsentCount(): number {
    return this.#outbox?.size ?? 0;
  }

  /** The size of what `beginCommit` would give, if there is anything. */
  get bytesToCommit(): number | undefined {
    const write = this.#commits.pending;
    return write && write.bytes + (write.snapshot?.body.length ?? 0);
  }

  get turnsToCommit(): number {
    return this.#commits.pending?.entries.length ?? 0;
  }

  holdsSend(id: string): boolean {
    return this.#outbox?.has(id) ?? false;
  }

  /** Whether the answer to a question of this epoch is still wanted. */
  awaits(epoch: number): boolean {
    return this.#questions.isCurrent(epoch);
  }

  awaitsDelivery(batch: Batch): boolean {
    return !this.#isRetiring && (this.#outbox?.awaits(batch) ?? false);
  }

  /** Loads the actor: at first, or again because another process has written. Its commits end first. */
  load(afterMs: number = 0): void {
    if (this.#phase.name === 'closed') return;
    this.#questions.withdraw();
    this.#phase = { name: 'loading', afterMs };
    this.#proceed();
  }

  accept(mail: Mail): void {
    if (mail.stored && !this.isLoaded) this.#intake.missMail();
    else if (this.#inbox.offer(mail, this.#context.limits) && this.isLoaded && this.#intake.accepted(mail))
      return;
    this.#wake();
  }

  command(command: Command): void {
    this.#commands.add(command, this.#context.limits);
    this.#wake();
  }

  /**
   * The node has found this task of the actor due in the store. It tells of a timer only after any mail that
   * was stored before the timer was due, so the timer may fire now.
   */
  notice(task: DueTask): void {
    if (task.kind === 'timer') this.#intake.allowTimers(task.dueAtMs);
    else if (task.kind === 'mail') this.#intake.missMail();
    else if (isInvocationTask(task.id)) this.#adoptInvocation(task.id);
    else if ((releasedAt(task) ?? Infinity) <= this.#commits.committed) this.#intake.sawRelease(task.id);
    this.#effects.emit(RUN);
  }

  /** From now on it only runs commands and finishes its commits. */
  retire(): void {
    this.#isRetiring = true;
    if (this.#commits.pending) this.#effects.emit(COMMIT);
  }

  /** Ends its life. A commit in flight may still succeed, so whoever is rejected should send the same id again. */
  close(reason: unknown): void {
    this.#questions.withdraw();
    this.#phase = { name: 'closed' };
    this.#stopDispatch(reason);
    this.#takeBack();
    this.#reject(reason, () => true);
  }

  /** Runs one command or takes one turn, and says whether there may be more to do now. */
  step(nowMs: number): boolean {
    if (this.#phase.name !== 'running' || this.#commits.isFull(this.#context.entriesPerWrite)) return false;
    const { state } = this.#phase;
    const { position, time, paused } = state;
    const bytes = this.#commits.pending?.bytes ?? 0;
    const outcome = this.#commands.isEmpty
      ? this.#takeTurn(state, nowMs)
      : this.#commands.runNext(this.#context, state, this.#commits, nowMs);
    if (outcome === false) return false;
    if (this.#commits.pending) this.#effects.emit(COMMIT);
    if (outcome !== true) {
      this.#phase = { name: 'restoring', setback: outcome };
      this.#proceed();
    } else if (paused && !state.paused && !this.#isRetiring) {
      // Any process may have stored mail during the pause.
      this.load();
    } else if (state.position > position) {
      if (state.time < time) this.#clockSteppedBack(time - state.time);
      const grownBytes = this.#commits.write().bytes - bytes;
      const isDue = this.#snapshots.isDueAfter(state.position, grownBytes, this.#context.snapshotInterval);
      if (isDue && !this.#snapshots.take(state)) this.#phase = { name: 'saving', state };
    }
    return true;
  }

  hear(epoch: number, answer: Answer, nowMs: number): void {
    if (!this.awaits(epoch)) return;
    const endsSaving = (answer.kind === 'failure' ? answer.of : answer.kind) === 'snapshot';
    if (endsSaving) this.#phase = { name: 'running', state: this.#state! };
    if (answer.kind === 'load') this.#loaded(answer, nowMs);
    else if (answer.kind === 'restore') this.#phase = { name: 'running', state: answer.state };
    else if (answer.kind === 'snapshot') this.#snapshots.taken(answer.snapshot);
    else if (answer.kind === 'wait') this.#turns.waited(this.#outbox);
    else if (answer.kind !== 'failure') this.#removeReleases(this.#intake.hear(answer));
    else if (endsSaving) this.#snapshots.failed(answer.error);
    else this.#storageFailed(answer.error);
    this.#effects.emit(RUN);
  }

  beginCommit(): Write {
    if (this.#commits.isFull(this.#context.entriesPerWrite)) this.#effects.emit(RUN);
    const write = this.#commits.begin();
    this.#intake.mark(write);
    return write;
  }

  /** The write is durable, so its mail is acknowledged, and its sends may leave. */
  commitSucceeded(commit: CommitNumber, nowMs: number): void {
    if (this.#phase.name === 'closed') return;
    const write = this.#commits.end();
    this.#storageFaults = 0;
    write.mail.forEach((mail, index) => this.#inbox.acknowledge(mail, write.receipts[index]!));
    if (write.commands) for (const command of write.commands) command.resolve();
    if (write.sends) this.#send(write.sends, write.sends.some(({ repeats }) => repeats) ? 0 : commit, nowMs);
    if (this.#outbox?.size === 0) this.#outbox = undefined;
    this.#proceed();
  }

  /** Drops the turns that are not durable, and puts their inputs back in order. */
  commitFailed(error: unknown): void {
    if (this.#phase.name === 'closed') return;
    const { mail, receipts, snapshot } = this.#commits.inFlight!;
    if (!isLasting(error)) this.#inbox.doubt(mail, receipts);
    this.#takeBack();
    const isSnapshotRefused = snapshot !== undefined && error instanceof InvalidWriteError;
    if (isSnapshotRefused) this.#snapshots.refused(error);
    if (error instanceof ConflictError || isSnapshotRefused) this.load();
    else this.#storageFailed(error);
  }

  /** A batch has ended. Its first `count` sends have arrived; if that is not all, `error` says why the next has not. */
  delivered(batch: Batch, count: number, error: unknown, nowMs: number): void {
    if (!this.#outbox || !this.awaitsDelivery(batch)) return;
    const wasHeld = this.#turns.isHeld || batch.receiver === this.address;
    const bounced = this.#outbox.delivered(batch, count, error, nowMs);
    if (this.#outbox.size === 0) this.#outbox = undefined;
    // If a mark is lost, the send is repeated and its receiver drops it.
    if (count > 0 && this.isLoaded) {
      for (let index = 0; index < count; index++)
        this.#commits.write().removeTask('send', batch.sends[index]!.unsent.id);
      this.#effects.emit(COMMIT_LATER);
    }
    // Another node may have stored it, and later sends to itself wait only for mail that the inbox holds.
    if (count > 0 && batch.receiver === this.address) this.#intake.missMail(true);
    if (bounced) this.accept(bounced);
    else if (wasHeld) this.#effects.emit(RUN);
  }

  /** A batch turns out to be for a worker. Its sends become jobs, in the commit that takes them out of the outbox. */
  makeJobs(batch: Batch, nowMs: number): void {
    const state = this.#state;
    if (!state) return this.delivered(batch, 0, new Error('the actor is being loaded'), nowMs);
    if (!this.awaitsDelivery(batch)) return;
    adoptSends(state, this.#commits.write(), batch);
    this.delivered(batch, batch.sends.length, undefined, nowMs);
    this.#effects.emit(COMMIT);
  }

  get #state(): ActorState | undefined {
    return 'state' in this.#phase ? this.#phase.state : undefined;
  }

  #wake(): void {
    if (this.#phase.name === 'broken') this.load();
    else this.#effects.emit(RUN);
  }

  /** A load or a restore begins once the turns before it are committed. */
  #proceed(): void {
    const phase = this.#phase;
    if (phase.name !== 'loading' && phase.name !== 'restoring') return;
    if (!this.isClean) return this.#effects.emit(COMMIT);
    if (phase.name === 'loading' && phase.afterMs !== undefined) {
      this.#intake.beginLoad();
      this.#questions.ask({ kind: 'load', afterMs: phase.afterMs });
      phase.afterMs = undefined;
    } else if (phase.name === 'restoring' && phase.setback) {
      this.#questions.ask({ kind: 'restore', position: this.#commits.committed, ...phase.setback });
      phase.setback = undefined;
    }
  }

  #loaded({ state, letterCount, snapshot, tasks }: Extract<Answer, { kind: 'load' }>, nowMs: number): void {
    this.#commits.startAt(state.position, letterCount);
    this.#snapshots.startFrom(snapshot);
    this.#dispatches = true;
    this.#phase = { name: 'running', state };
    if (this.#isRetiring) return;
    if (this.#turns.isHeld) this.#turns.waited(this.#outbox);
    this.#intake.loaded(tasks);
    this.#send(unsentOf(this.address, tasks), 0, nowMs);
  }

  #takeTurn(state: ActorState, nowMs: number): boolean | Setback {
    try {
      return !this.#isRetiring && this.#turns.takeNext(state, this.#intake, this.#outbox, nowMs);
    } catch (error) {
      // A turn's own failure is a setback. This is a lack of what any turn would need, such as a chart to start on.
      this.#break(error);
      return false;
    }
  }

  #adoptInvocation(run: string): void {
    const state = this.committedState;
    if (!state || this.#isRetiring) return;
    adoptInvocation(state, this.#commits.write(), run);
    this.#effects.emit(COMMIT);
  }

  #clockSteppedBack(byMs: number): void {
    this.#intake.forbidTimers();
    this.#log(
      'warn',
      `The clock is ${byMs} ms behind the actor's last entry. The actor follows the clock from now on.`,
    );
  }

  /**
   * Removes release marks: the tasks that have the actor woken after a deferral has ended. They stay while
   * any of the deferred mail has yet to have its turn, and a later scan of the wake index then finds them
   * again.
   */
  #removeReleases(ids: readonly string[]): void {
    const state = this.#state;
    if (ids.length === 0 || !state || this.#inbox.holdsFreedMail(state)) return;
    for (const id of ids) this.#commits.write().removeTask('work', id);
    this.#effects.emit(COMMIT_LATER);
  }

  #send(sends: readonly Unsent[], commit: CommitNumber, nowMs: number): void {
    if (sends.length === 0 || !this.#dispatches || this.#isRetiring) return;
    this.#outbox ??= new Outbox(this.address, this.#context, this.#effects);
    for (const bounced of this.#outbox.add(sends, commit, nowMs)) this.accept(bounced);
  }

  #stopDispatch(reason: unknown): void {
    if (this.#outbox) this.#effects.emit({ kind: 'abort', reason });
    this.#outbox = undefined;
    this.#dispatches = false;
  }

  #takeBack(): void {
    const writes = this.#commits.abandon();
    if (writes.length === 0) return;
    this.#commands.putBack(writes.flatMap((write) => write.commands ?? []));
    this.#inbox.putBack(writes.flatMap((write) => write.mail));
  }

  /** Storage faults never count against a message. */
  #storageFailed(error: unknown): void {
    const faults = ++this.#storageFaults;
    if (isLasting(error)) return this.#break(error);
    if (faults === 1 || faults === PATIENCE)
      this.#log('warn', `The actor will try again: ${messageOf(error)}`);
    // A sender who is rejected can send again. Mail that reports a bounced send has no such sender, so it
    // stays.
    if (faults >= PATIENCE) this.#reject(error, (mail) => !mail.result);
    this.load(waitAfter(faults, this.#context.failureBackoffMs));
  }

  #break(error: unknown): void {
    this.#effects.emit({ kind: 'broken', error });
    this.#questions.withdraw();
    this.#phase = { name: 'broken' };
    this.#stopDispatch(error);
    this.#reject(error, () => true);
  }

  /** Rejects the commands, and the mail that matches and is in no write. */
  #reject(error: unknown, matches: (mail: Mail) => boolean): void {
    const committing = new Set(this.#commits.uncommitted().flatMap((write) => write.mail));
    this.#inbox.reject(error, (mail) => matches(mail) && !committing.has(mail));
    this.#commands.rejectAll(error);
  }

  #log(level: 'warn' | 'error', message: string): void {
    this.#effects.emit({ kind: 'log', level, message });
  }
}
