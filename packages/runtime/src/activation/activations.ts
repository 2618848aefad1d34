import type { VertepError } from '@vertep/core';
import type { FencedError, StoredActor } from '@vertep/store';
import { MovedError } from '../errors.js';
import type { Location } from '../messaging/placement.js';
import type { Parts } from '../parts.js';
import { Batcher } from '../turn/batcher.js';
import { Activation, type Command } from './activation.js';

/** The actors that a node holds in memory: at most one activation of each. */
export class Activations {
  readonly #parts: Parts;
  readonly #active = new Map<string, Activation>();
  readonly #reads: Batcher<string, StoredActor | VertepError>;
  readonly #here: Location;
  /** Those that are on their way out, and take no more turns. */
  readonly #leaving = new Set<Activation>();
  readonly #commands = new Set<Promise<void>>();
  #evictAt: number;
  #sweptAtMs = -Infinity;
  /** Set once the node's own token has been refused. */
  fenced: FencedError | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#reads = new Batcher(parts, (actors) => parts.storage.load(actors));
    this.#here = { kind: 'local', fencing: parts.settings.fencing };
    this.#evictAt = parts.settings.limits.activeActors;
  }

  get size(): number {
    return this.#active.size;
  }

  /** How many sends wait in their outboxes. */
  countUnsent(): number {
    let count = 0;
    for (const { outbox } of this.#active.values()) count += outbox?.size ?? 0;
    return count;
  }

  find(address: string): Activation | undefined {
    return this.#active.get(address);
  }

  locate(address: string): Location {
    return this.#parts.placement?.locate(address) ?? this.#here;
  }

  /** While an actor is on its way out, new mail joins the mail that it holds, and all of it moves on in order. */
  locateForMail(address: string): Location {
    const location = this.locate(address);
    return location.kind !== 'local' && this.#active.get(address)?.guest === false ? this.#here : location;
  }

  /** The activation of an actor that is placed here, made if need be. */
  activate(address: string, guest: boolean = false): Activation {
    let activation = this.#active.get(address);
    if (!activation) {
      if (this.#active.size >= this.#evictAt) this.#evict();
      activation = new Activation(this.#parts, address);
      activation.guest = guest;
      this.#active.set(address, activation);
      activation.load();
    } else if (activation.guest && !guest) {
      activation.guest = false;
      activation.reload(0);
    }
    return activation;
  }

  /** Runs a command on an actor, wherever it is placed: compare-and-set keeps that safe. */
  command(address: string, run: Command['run']): Promise<void> {
    const parts = this.#parts;
    const done = new Promise<void>((resolve, reject) => {
      if (parts.status !== 'new' && parts.status !== 'started') throw parts.refusal();
      const guest = parts.status === 'new' || this.locate(address).kind !== 'local';
      this.activate(address, guest).command({ run, resolve, reject });
    });
    this.#commands.add(done);
    return done.finally(() => this.#commands.delete(done));
  }

  async read(address: string): Promise<StoredActor> {
    const stored = await this.#reads.ask(address, address);
    if (stored instanceof Error) throw stored;
    return stored;
  }

  takesTurns(activation: Activation): boolean {
    return this.#parts.status === 'started' && (this.#leaving.size === 0 || !this.#leaving.has(activation));
  }

  drop(activation: Activation, reason?: unknown): void {
    if (this.#active.get(activation.address) === activation) this.#active.delete(activation.address);
    activation.close(reason);
  }

  dropAll(reason: unknown): void {
    for (const activation of this.#active.values()) this.drop(activation, reason);
  }

  /** Waits while actors are loading for, or looking up, the mail that they hold now, and for commands and stored mail. */
  async finishMail(): Promise<void> {
    const waiting = Array.from(this.#active.values()).flatMap(
      (activation) => activation.mailbox.waiting().at(-1) ?? [],
    );
    const answered = waiting
      .filter((mail) => mail.sender)
      .map(
        (mail) =>
          new Promise<unknown>((resolve) => (mail.repeaters ??= []).push({ resolve, reject: resolve })),
      );
    const begun = [...answered, ...this.#commands, ...this.#parts.storedMail.newest.values()];
    // The node falls idle instead if the mail waits for a backoff to pass.
    await Promise.race([Promise.allSettled(begun), this.#parts.work.idle()]);
  }

  async finishCommits(): Promise<void> {
    for (const activation of Array.from(this.#active.values()))
      while (!activation.clean) await activation.committed();
  }

  /** The node's token will never be taken again, so it stops waking actors. */
  fencedOut(error: FencedError): void {
    if (!this.fenced) this.#parts.logger.error(error.message);
    this.fenced = error;
  }

  /** Drops an activation once its commits have settled. The mail that it had not handled is located again. */
  async deactivate(activation: Activation): Promise<void> {
    this.#leaving.add(activation);
    while (!activation.clean) await activation.committed();
    this.#leaving.delete(activation);
    const unfinished = !activation.idle;
    this.drop(activation, new MovedError(activation.address));
    if (unfinished) this.#parts.wake.scanAll();
  }

  /** Deactivates the actors that are no longer placed here, or are so under another token. */
  async release(): Promise<void> {
    const moved = Array.from(this.#active.values()).filter((activation) => {
      const location = this.locate(activation.address);
      if (activation.guest) return false;
      if (location.kind !== 'local') return true;
      const { fencing } = activation;
      return location.fencing?.epoch !== fencing?.epoch || location.fencing?.scope !== fencing?.scope;
    });
    await Promise.all(moved.map((activation) => this.deactivate(activation)));
  }

  /** Drops the actors that have had nothing to do for the idle timeout. */
  sweep(): void {
    const { shell, settings } = this.#parts;
    const nowMs = shell.now();
    if (Math.abs(nowMs - this.#sweptAtMs) < settings.idleTimeoutMs / 8) return;
    this.#sweptAtMs = nowMs;
    for (const activation of this.#active.values()) {
      if (Math.abs(nowMs - activation.lastUsedMs) >= settings.idleTimeoutMs && activation.idle)
        this.drop(activation);
    }
  }

  /** Whether another actor fits, once idle ones have made way. */
  makeRoom(): boolean {
    const limit = this.#parts.settings.limits.activeActors;
    if (this.#active.size >= limit) this.#evict();
    return this.#active.size < limit;
  }

  /** Drops the least recently used tenth at once, so that no message pays for keeping them in order. */
  #evict(): void {
    const limit = this.#parts.settings.limits.activeActors;
    const slack = Math.ceil(limit / 10);
    const idle = Array.from(this.#active.values()).filter((activation) => activation.idle);
    idle.sort((a, b) => a.lastUsedMs - b.lastUsedMs);
    for (const activation of idle.slice(0, this.#active.size - limit + slack)) this.drop(activation);
    this.#evictAt = Math.max(limit, this.#active.size + Math.ceil(this.#active.size / 10));
  }
}
