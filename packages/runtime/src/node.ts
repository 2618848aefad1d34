import { type Chart, checkOptions, checkText } from '@vertep/core';
import type { Storage } from '@vertep/store';
import type { Observable } from 'rxjs';
import { type SpawnOptions, spawn } from './activation/spawn.js';
import { isAbsoluteIri } from './address.js';
import { RegisterError } from './errors.js';
import { serveHandle } from './handle/serve.js';
import { type Invocation, readInvocations } from './history/invocations.js';
import * as read from './history/read.js';
import type { Explanation, FindQuery, FoundActor, PendingTimer, UnsentMessage } from './history/read.js';
import { type VerifyOptions, type VerifyReport, verify } from './history/verify.js';
import type { ActorView, JournalEntry } from './history/view.js';
import { watch } from './history/watch.js';
import type { ActorKind } from './invocation/actor-kinds.js';
import { closeNode, placementHost, runFor, runUntilIdle, startNode } from './lifecycle.js';
import { type ActorRef, actorRef } from './messaging/actor-ref.js';
import { type DeadLetter, deadLetters, redrive } from './messaging/dead-letters.js';
import type { Envelope, EventInput, Receipt } from './messaging/envelope.js';
import { ask, receiveFromTransport, send } from './messaging/outside.js';
import type { Placement, PlacementHost } from './messaging/placement.js';
import type { Resolver, Transport } from './messaging/transport.js';
import { Parts } from './parts.js';
import { type NodeOptions, settingsOf } from './settings.js';
import { fork } from './versions/fork.js';
import { migrate } from './versions/migrate.js';
import { type MigrateAllOptions, type MigrationReport, migrateAll } from './versions/migrate-all.js';
import { type Migration, checkShape } from './versions/migration.js';
import type { EventSchemas } from './versions/registry.js';
import { type WorkerHandler, type WorkerOptions, WorkerPool } from './workers/pool.js';

/** Makes a node. Register what it runs, then call `start`. */
export function createNode(options: NodeOptions): Node {
  return new Node(options);
}

/** Runs charts as durable actors on one storage. Make one with `createNode`. */
export class Node implements AsyncDisposable {
  readonly #parts: Parts;

  constructor(options: NodeOptions) {
    this.#parts = new Parts(settingsOf(options));
  }

  /** The storage that it runs on. */
  get storage(): Storage {
    return this.#parts.storage;
  }

  /** Where it is in its life. Only a started node takes messages. */
  get status(): 'new' | 'started' | 'closing' | 'closed' | 'crashed' {
    return this.#parts.status;
  }

  /** How many actors it holds in memory. */
  get activeActors(): number {
    return this.#parts.activations.size;
  }

  /**
   * Makes a chart the version that new actors of a type start on. `events` validates what is sent from outside.
   * @returns The version.
   */
  async registerType(
    type: string,
    chart: Chart,
    options?: { events?: EventSchemas | undefined },
  ): Promise<string> {
    checkOptions('registerType', options, ['events']);
    return this.#parts.registry.register(type, chart, options?.events ?? {});
  }

  /** Puts a pool of stateless workers at an address. Register workers before `start`. */
  registerWorker<Data = unknown>(
    address: string,
    options: WorkerOptions,
    handler: WorkerHandler<Data>,
  ): void {
    const { directory, settings } = this.#parts;
    if (!isAbsoluteIri(address) || directory.workers.has(address) || typeof handler !== 'function') {
      throw new RegisterError(
        'invalid-worker',
        `The worker ${address} needs an absolute IRI of its own, and a handler.`,
      );
    }
    directory.workers.set(address, new WorkerPool(settings, options, handler as WorkerHandler));
  }

  /** Lets `<invoke type>` start a function or stream actor. Register kinds before `start`. */
  registerActorKind(invokeType: string, kind: ActorKind): void {
    checkText('registerActorKind', invokeType, 'the `type` of an <invoke> first');
    if (typeof kind?.run !== 'function') {
      throw new RegisterError(
        'invalid-actor-kind',
        `Make the actor kind ${invokeType} with fnActor or streamActor.`,
      );
    }
    this.#parts.actorKinds.set(invokeType, kind);
  }

  /** Resolves the addresses of one IRI scheme. */
  registerResolver(scheme: string, resolver: Resolver): void {
    this.#parts.directory.addResolver(scheme, resolver);
  }

  /** Offers charts another Event I/O Processor. */
  registerTransport(transport: Transport): void {
    this.#parts.directory.addTransport(transport);
  }

  /** Makes a migration available to `migrate` and `<vt:migrate>`. */
  registerMigration(migration: Migration): void {
    checkShape(migration);
    this.#parts.registry.migrations.set(migration.iri, { ...migration });
  }

  /** Has a placement decide which actors run here. A cluster calls this. */
  setPlacement(placement: Placement): PlacementHost {
    this.#parts.placement = placement;
    return placementHost(this.#parts);
  }

  /** Begins to take messages, and recovers timers, unsent messages and running invocations. */
  start(): Promise<void> {
    return startNode(this.#parts);
  }

  /** Finishes commits and aborts running jobs. The storage stays open. */
  close(): Promise<void> {
    return closeNode(this.#parts);
  }

  /** As `close`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Sends an event, and resolves once it is durable. An actor applies each `id` at most once, ever. */
  send(to: string, event: EventInput, options?: { id?: string | undefined }): Promise<Receipt> {
    return send(this.#parts, to, event, options);
  }

  /** Sends an event, and gives the data of its `vt:reply`. `timeoutMs` is 30,000 by default. */
  ask(to: string, event: EventInput, options?: { timeoutMs?: number | undefined }): Promise<unknown> {
    return ask(this.#parts, to, event, options);
  }

  /** Takes in a message that a transport has received. The transport answers for its id and its origin. */
  receive(envelope: Envelope): Promise<Receipt> {
    return receiveFromTransport(this.#parts, envelope);
  }

  /** A reference to one actor. Give it `EventsOf<typeof events>` to have events checked at compile time. */
  ref<Event extends EventInput = EventInput>(type: string, key: string): ActorRef<Event> {
    return actorRef(this, type, key);
  }

  /** A port to transfer to another thread, where `connectHandle` makes a handle of it. It closes with the node. */
  handle(): MessagePort {
    return serveHandle(this, this.#parts.stopping.signal);
  }

  /** Runs the start macrostep as entry 1. It does nothing if the actor has entries. */
  spawn(address: string, options: SpawnOptions = {}): Promise<void> {
    return spawn(this.#parts, address, options);
  }

  /** A copy of the committed state of an actor, or of a chart that it invoked. */
  state(address: string): Promise<ActorView> {
    return read.readState(this.#parts, address);
  }

  /** The state after an entry, by replay. */
  stateAt(address: string, position: number): Promise<ActorView> {
    return read.readStateAt(this.#parts, address, position);
  }

  /** What an actor or an invoked chart has invoked, at any depth, parents first: now, or after the entry `at`. */
  invocations(address: string, options?: { at?: number | undefined }): Promise<Invocation[]> {
    return readInvocations(this.#parts, address, options);
  }

  /** The state before and after an entry, and the transitions that it took. */
  explain(address: string, position: number): Promise<Explanation> {
    return read.explain(this.#parts, address, position);
  }

  /** An actor's entries. By default, all of them. */
  journal(
    address: string,
    options?: { from?: number | undefined; limit?: number | undefined },
  ): Promise<JournalEntry[]> {
    return read.readJournal(this.#parts, address, options);
  }

  /** Each committed state from position `from` on; by default, from the present one. It completes when the actor is done. */
  watch(address: string, options?: { from?: number | undefined }): Observable<ActorView> {
    return watch(this.#parts, address, options);
  }

  /** Selects actors by their current state. For the next page, pass the last address as `after`. */
  find(query: FindQuery): Promise<FoundActor[]> {
    return read.find(this.#parts, query);
  }

  /** The armed timers of all actors, in due order. `limit` is 1,000 by default. */
  pendingTimers(options?: { limit?: number | undefined }): Promise<PendingTimer[]> {
    return read.pendingTimers(this.#parts, options);
  }

  /** One actor's armed timers, in due order. */
  timers(address: string): Promise<PendingTimer[]> {
    return read.timersOf(this.#parts, address);
  }

  /** What an actor has sent that is not yet marked as delivered. */
  unsent(address: string): Promise<UnsentMessage[]> {
    return read.unsentOfActor(this.#parts, address);
  }

  /** An actor's dead letters, oldest first. */
  deadLetters(address: string): Promise<DeadLetter[]> {
    return deadLetters(this.#parts, address);
  }

  /** Retires a dead letter, and offers its message again under a new id. */
  redrive(address: string, messageId: string): Promise<Receipt> {
    return redrive(this.#parts, address, messageId);
  }

  /** Drops an actor from memory now. Its next message or timer loads it again. */
  async deactivate(address: string): Promise<void> {
    checkText('deactivate', address, 'the address of an actor');
    const activation = this.#parts.activations.find(address);
    if (activation) await this.#parts.activations.deactivate(activation);
  }

  /** The chart of a version. */
  async chart(version: string): Promise<Chart> {
    await this.#parts.registry.require([version]);
    return structuredClone(this.#parts.registry.version(version).machine.chart);
  }

  /** Moves a running actor to another chart version, as one entry, or refuses and changes nothing. */
  migrate(address: string, iri: string): Promise<void> {
    return migrate(this.#parts, address, iri);
  }

  /** Migrates every running actor of the migration's old version. If it is cut short, run it again. */
  migrateAll(iri: string, options: MigrateAllOptions = {}): Promise<MigrationReport> {
    return migrateAll(this.#parts, iri, options);
  }

  /** Starts a new actor from the state that another had after an entry, under the version it had then. */
  fork(source: string, position: number, target: string): Promise<void> {
    return fork(this.#parts, source, position, target);
  }

  /** Retires a version that no running actor has. Finished actors still replay under it. */
  removeVersion(iri: string): Promise<void> {
    return this.#parts.registry.remove(iri);
  }

  /** Replays journals from entry 1, checks digests and snapshots, and names each actor's first divergence. */
  verify(options: VerifyOptions = {}): Promise<VerifyReport> {
    return verify(this.#parts, options);
  }

  /** Runs stored inputs under a candidate chart, with no effects, and tells where actors would have gone differently. */
  async whatIf(chart: Chart, options: VerifyOptions = {}): Promise<VerifyReport> {
    // It loads on first use, since a page seldom needs it.
    const { whatIf } = await import('./history/what-if.js');
    return whatIf(this.#parts, chart, options);
  }

  /** Resolves when nothing is left to do at the present time. It does not wait for workers or invoked functions. */
  runUntilIdle(): Promise<void> {
    return runUntilIdle(this.#parts);
  }

  /** On a virtual clock, lets time pass and fires each timer on the way at its own due time. */
  runFor(ms: number): Promise<void> {
    return runFor(this.#parts, ms);
  }
}
