import { LimitError, VertepError, messageOf } from '@vertep/core';
import { type ActorWrite, ConflictError, FencedError, type FencingToken, StorageError } from '@vertep/store';
import type { ActorState } from '../actor/state.js';
import { MovedError } from '../errors.js';
import type { Mail } from '../messaging/mail.js';
import { MailSync } from '../messaging/mail-sync.js';
import { Mailbox } from '../messaging/mailbox.js';
import { Outbox } from '../messaging/outbox.js';
import type { Unsent } from '../messaging/unsent.js';
import type { Parts } from '../parts.js';
import { PendingWrite } from '../turn/pending-write.js';
import { journal, takeTurn } from '../turn/turn.js';
import { ChartNotLoaded } from '../versions/picked-charts.js';
import { load } from './load.js';
import { isLasting, storageBackoffMs } from './storage-faults.js';

/** How far an actor may run ahead of its commit. */
const MOST_TURNS_AHEAD = 256;
/** After this many storage faults in a row, those who wait are told. The actor itself keeps trying. */
const PATIENCE = 6;

/** Something other than a message that needs the actor to itself, such as a spawn or a migration. */
export interface Command {
  /** Runs on the loaded actor. It may run again after a failed commit. If it throws, the actor is loaded anew. */
  run(activation: Activation): void;
  resolve(): void;
  reject(error: unknown): void;
}

/** How often an input has failed its turn. */
export interface Attempts {
  failedTurns: number;
  failure: string | undefined;
}

/** One actor in memory: its state, which may be ahead of the journal, and all that waits on it. */
export class Activation {
  readonly parts: Parts;
  readonly address: string;
  readonly shard: number;
  readonly mailbox: Mailbox;
  /** Absent while the actor is being loaded, or waits to be. */
  state: ActorState | undefined;
  /** Goes up whenever the state is dropped, which voids the calls that were made for it. */
  generation = 0;
  fencing: FencingToken | undefined;
  /** A guest runs commands for an actor that this node does not run. */
  guest = false;
  pending: PendingWrite | undefined;
  inFlight: PendingWrite | undefined;
  outbox: Outbox | undefined;
  /** The running jobs, by `Child.run`. */
  jobs: Map<string, AbortController> | undefined;
  failing: (Attempts & { id: string }) | undefined;
  /** Timers that are due by this time may fire. */
  firesUntilMs = -Infinity;
  loading: Promise<void> | undefined;
  /** Set if mail may have been stored since the load began. */
  mailStale = false;
  /** How much mail it has accepted, and that count when it last accepted stored mail. */
  arrivals = 0;
  announced = 0;
  /** It holds all the stored mail that is older than the mail up to this count. */
  syncedArrivals = 0;
  /** How many commits had begun when it was loaded, or last got mail that had to be looked up. */
  heardAtCommit = 0;
  /** Set if the actor cannot be loaded. Only a message from outside has that tried again. */
  broken = false;
  dropped = false;
  lastUsedMs: number;
  entriesSinceSnapshot = 0;
  /** How many more bytes the journal must grow to outweigh the last snapshot. */
  snapshotDebt = 0;
  warnedOfSnapshot = false;
  /** Whether a load has filled the outbox. Until then, a new send could overtake one that is only in the store. */
  #holdsAllSends = false;
  #mailSync: MailSync | undefined;
  #commands: Command[] | undefined;
  #storageFaults = 0;
  /** Set while a reload waits for commits to settle: how long it will then wait. */
  #reloadAfterMs: number | undefined;
  #cancelReload: (() => void) | undefined;
  #whenSettled: (() => void)[] | undefined;

  constructor(parts: Parts, address: string) {
    this.parts = parts;
    this.address = address;
    this.mailbox = new Mailbox(address);
    this.shard = parts.storage.shardIndex(address);
    this.lastUsedMs = parts.shell.now();
  }

  /** Made on demand, since most actors never store mail. */
  get mailSync(): MailSync {
    return (this.#mailSync ??= new MailSync(this));
  }

  /** It has been loaded, by a read that began when it had accepted this much mail. */
  loaded(state: ActorState, arrivals: number): void {
    this.state = state;
    this.loading = undefined;
    this.syncedArrivals = arrivals;
    this.#holdsAllSends = !this.guest;
    this.heardAtCommit = this.parts.committer.begun;
    this.#mailSync?.loaded();
  }

  /** Whether all that it has done is committed. */
  get clean(): boolean {
    return !this.pending && !this.inFlight;
  }

  /** Whether dropping it would lose no work and no waiter. */
  get idle(): boolean {
    const busy = this.mailbox.waitingCount > 0 || this.#commands || this.jobs || this.outbox;
    return this.clean && !busy && (this.state !== undefined || this.broken);
  }

  accept(mail: Mail): void {
    const { mailbox, parts } = this;
    const original = mailbox.find(mail.message.messageId);
    const limit = parts.settings.limits.waitingMessages;
    if (original?.stored && !mail.settles) {
      mail.acknowledge({ messageId: mail.message.messageId, outcome: 'duplicate' });
    } else if (original) {
      if (mail.sender) (original.repeaters ??= []).push(mail.sender);
      original.settles ??= mail.settles;
    } else if (mailbox.waitingCount >= limit && !mail.report && !mail.settles && !mail.stored) {
      mail.reject(
        new LimitError('waitingMessages', `${this.address} already has ${limit} messages waiting.`),
      );
    } else {
      mail.arrival = ++this.arrivals;
      if (mail.stored) this.announced = mail.arrival;
      mailbox.add(mail);
      if (!mail.checked && this.state) parts.deduplicator.check(this, mail);
      this.#use();
    }
  }

  command(command: Command): void {
    (this.#commands ??= []).push(command);
    this.#use();
  }

  #use(): void {
    this.lastUsedMs = this.parts.shell.now();
    if (this.broken) this.load();
    else this.pump();
  }

  /** Runs turns until there is nothing to do, or the actor is too far ahead of its commit. */
  pump(): void {
    const { parts } = this;
    while (
      this.state &&
      (this.pending?.entries.length ?? 0) < MOST_TURNS_AHEAD &&
      !parts.committer.exhausted
    ) {
      if (this.#commands) this.#runCommand();
      else if (this.guest || this.mailStale || !parts.activations.takesTurns(this) || !takeTurn(this)) break;
    }
    if (this.guest && this.idle) parts.activations.drop(this);
  }

  #runCommand(): void {
    const command = this.#commands!.shift()!;
    if (this.#commands!.length === 0) this.#commands = undefined;
    try {
      command.run(this);
      if (this.clean) return command.resolve();
      (this.write().commands ??= []).push(command);
      this.parts.committer.soon(this);
    } catch (error) {
      if (error instanceof ChartNotLoaded) (this.#commands ??= []).unshift(command);
      else command.reject(error);
      this.reload(0, error instanceof ChartNotLoaded ? error.loaded : undefined);
    }
  }

  /** Runs the start macrostep as an entry of its own. If it fails, that counts against the mail. */
  startAlone(mail: Mail): void {
    try {
      journal(this, 'start');
    } catch (error) {
      this.turnFailed(error, mail);
    }
  }

  /** The pending write. `expected` is the position before its first entry. */
  write(expected: number = this.state!.position): PendingWrite {
    return (this.pending ??= new PendingWrite(expected));
  }

  /** @param commit The commit that has just stored the sends. Those that were read from the store have none. */
  post(sends: readonly Unsent[], commit: number = 0): void {
    if (!this.#holdsAllSends || this.parts.status !== 'started') return;
    for (const unsent of sends) (this.outbox ??= new Outbox(this)).add(unsent, commit);
  }

  beginCommit(): ActorWrite {
    this.inFlight = this.pending;
    this.pending = undefined;
    this.inFlight!.commit = this.parts.committer.begun;
    (this.inFlight!.defers ? this.mailSync : this.#mailSync)?.stamp(this.inFlight!);
    return this.inFlight!.toWrite(this.address, this.fencing);
  }

  /** Gives the write that is now durable. */
  endCommit(): PendingWrite | undefined {
    const write = this.inFlight;
    this.inFlight = undefined;
    this.#storageFaults = 0;
    if (write) this.#mailSync?.committed(write);
    this.#settle();
    return write;
  }

  /** Resolves when its next commit ends, well or badly, or at once if there is none to come. */
  committed(): Promise<void> {
    if (this.clean) return Promise.resolve();
    if (this.pending) this.parts.committer.soon(this);
    return new Promise((resolve) => (this.#whenSettled ??= []).push(resolve));
  }

  #settle(): void {
    if (this.#whenSettled) for (const resolve of this.#whenSettled.splice(0)) resolve();
    if (!this.clean) return;
    const delayMs = this.#reloadAfterMs;
    if (delayMs === undefined || this.dropped) return;
    this.#reloadAfterMs = undefined;
    if (delayMs === 0) this.load();
    else this.#cancelReload = this.parts.shell.setTimer(delayMs, () => this.load());
  }

  /** The state is half changed. The turns before are sound, so they commit before the actor is loaded again. */
  turnFailed(error: unknown, attempts: Attempts): void {
    if (error instanceof ChartNotLoaded) return this.reload(0, error.loaded);
    const { maxAttempts, failureBackoffMs } = this.parts.settings;
    attempts.failedTurns++;
    attempts.failure = messageOf(error);
    this.reload(attempts.failedTurns === maxAttempts ? 0 : failureBackoffMs);
    this.parts.logger.error(
      `A turn failed (attempt ${attempts.failedTurns} of ${maxAttempts}): ${attempts.failure}`,
      {
        actor: this.address,
      },
    );
  }

  /** Drops the turns that are not durable, and puts their inputs back in order. */
  commitFailed(error: unknown): void {
    if (this.dropped) return;
    const refused = error instanceof VertepError && !(error instanceof StorageError);
    if (!refused) for (const mail of this.inFlight!.mail) mail.inDoubt = !mail.known;
    this.#takeBack();
    if (error instanceof ConflictError) this.reload(0);
    else if (error instanceof FencedError) {
      this.parts.activations.drop(this, this.parts.placement ? new MovedError(this.address) : error);
      if (!this.parts.placement) this.parts.activations.fencedOut(error);
    } else this.storageFailed(error);
  }

  #takeBack(): Mail[] {
    const writes = [this.inFlight, this.pending].flatMap((write) => write ?? []);
    this.inFlight = this.pending = undefined;
    const commands = [...writes.flatMap((write) => write.commands ?? []), ...(this.#commands ?? [])];
    this.#commands = commands.length > 0 ? commands : undefined;
    const mail = this.mailbox.drain(writes.flatMap((write) => write.mail));
    for (const each of mail) {
      each.checked = false;
      this.mailbox.add(each);
    }
    return mail;
  }

  /** A storage call failed. Storage faults never count against a message. */
  storageFailed(error: unknown): void {
    const lasting = isLasting(error);
    if (lasting || ++this.#storageFaults >= PATIENCE) this.#rejectWaiting(error);
    if (lasting || this.#storageFaults === 1 || this.#storageFaults === PATIENCE) {
      const next = lasting ? 'cannot run' : 'will try again';
      this.parts.logger[lasting ? 'error' : 'warn'](`The actor ${next}: ${messageOf(error)}`, {
        actor: this.address,
      });
    }
    if (!lasting) return this.reload(storageBackoffMs(this.#storageFaults, this.parts.settings));
    this.state = undefined;
    this.generation++;
    this.broken = true;
    this.#stopWork(error);
    this.#settle();
  }

  /** Those who are rejected keep their messages, so the mailbox lets go of all but the actor's own. */
  #rejectWaiting(error: unknown): void {
    const committing = new Set([this.inFlight, this.pending].flatMap((write) => write?.mail ?? []));
    for (const mail of this.mailbox.drain([])) {
      if ((mail.report || mail.settles || committing.has(mail)) && !isLasting(error)) this.mailbox.add(mail);
      else mail.reject(error);
    }
    for (const mail of committing) this.mailbox.index(mail);
    for (const command of this.#commands ?? []) command.reject(error);
    this.#commands = undefined;
  }

  /** Drops the state, and loads it again once the commits have settled, `ready` has and the delay has passed. */
  reload(delayMs: number, ready?: Promise<unknown>): void {
    this.state = undefined;
    const generation = ++this.generation;
    const next = (): void => {
      if (this.generation !== generation) return;
      this.#reloadAfterMs = delayMs;
      if (this.pending) this.parts.committer.soon(this);
      this.#settle();
    };
    const failed = (error: unknown): void => {
      if (this.generation === generation) this.storageFailed(error);
    };
    if (ready) this.parts.work.run(ready.then(next, failed));
    else next();
  }

  load(): void {
    this.#cancelReload?.();
    this.#cancelReload = this.#reloadAfterMs = undefined;
    this.broken = this.mailStale = false;
    this.generation++;
    this.parts.work.run((this.loading = load(this)));
  }

  /** Ends its life. A commit in flight may still succeed, so whoever is rejected should send the same id again. */
  close(reason: unknown): void {
    this.dropped = true;
    this.state = undefined;
    this.generation++;
    this.#cancelReload?.();
    this.#stopWork(reason);
    if (!this.clean || this.#commands || this.mailbox.waitingCount + this.mailbox.deferredCount > 0) {
      for (const mail of this.#takeBack()) mail.reject(reason);
      for (const command of this.#commands ?? []) command.reject(reason);
    }
    this.#settle();
  }

  #stopWork(reason: unknown): void {
    this.outbox?.close(reason);
    for (const job of this.jobs?.values() ?? []) job.abort(reason);
    this.outbox = this.jobs = undefined;
    this.#holdsAllSends = false;
  }
}
