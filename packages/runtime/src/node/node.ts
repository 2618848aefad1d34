import { type Chart, checkText } from '@vertep/core';
import type { Backlog, Storage, Tombstone } from '@vertep/store';
import type { Observable } from 'rxjs';
import { openHandlePort } from './handle-port.js';
import { emitted } from './reads/emitted.js';
import type { Emission } from '../drivers/emissions.js';
import type * as Feeds from '../drivers/feeds/subscription.js';
import type { Invocation } from './reads/invocations.js';
import * as read from './reads/read.js';
import type { CountQuery, FindQuery, FoundActor } from './search/query.js';
import type { Explanation } from './reads/history.js';
import type { PendingTimer, UnsentMessage } from './reads/pending.js';
import type { VerifyOptions, VerifyReport } from './reads/verify.js';
import type { JournalEntry } from './reads/entry-view.js';
import type { ActorView } from './reads/view.js';
import { type WatchOptions, watch } from './reads/watch.js';
import type { ActorKind, WorkerHandler } from '../drivers/jobs/actor-kinds.js';
import { type ActorRef, actorRef } from './actor-ref.js';
import { type Hosted, hostedType } from './hosted-type.js';
import type { DeadLetter } from './commands/dead-letters.js';
import type { AskOptions, Envelope, EventInput, Receipt } from '../common/envelope.js';
import type { Placement, PlacementHost } from '../drivers/placement.js';
import type { Resolver, Transport } from '../drivers/delivery/transport.js';
import { type NodeOptions, settingsOf } from './wiring/settings.js';
import { OnFirstUse } from '../actor/state/on-first-use.js';
import { withSaving } from '../actor/turn/saving.js';
import type * as Operations from './operations.js';
import type { MigrateAllOptions, MigrationReport } from './commands/migrate-all.js';
import { type Migration, checkShape } from '../actor/migration/migration.js';
import type { TypeOptions } from '../drivers/charts/type-options.js';
import { registerType } from './commands/register-type.js';
import type { NodeStatus } from '../drivers/life.js';
import { type ControlOptions, type ControlReport, control } from './commands/control.js';
import { type SpawnOptions, spawn } from './commands/spawn.js';
import { closeNode, placementHost, runFor, runUntilIdle, startNode } from './lifecycle.js';
import { type Drivers, wire } from './wiring/wire.js';
import type { EraseOptions, EraseReport } from './commands/erase.js';
import type { RepairReport } from './commands/repair.js';
import { registerActorKind, registerWorker } from './commands/register-handlers.js';
import type { JobOptions, WorkerOptions } from '../drivers/jobs/policy.js';
import type { Job, JobsQuery } from './commands/jobs.js';

const operations = new OnFirstUse(() => withSaving(import('./operations.js')));
const subscriptions = new OnFirstUse(() => import('./commands/subscriptions.js'));

/** Makes a node. Register what it runs, then call `start`. */
export function createNode(options: NodeOptions): Node {
  return new Node(options);
}

/** Runs charts as durable actors on one storage. Make one with `createNode`. */
export class Node implements AsyncDisposable {
  readonly #drivers: Drivers;

  constructor(options: NodeOptions) {
    this.#drivers = wire(settingsOf(options));
  }

  /** The storage that it runs on. */
  get storage(): Storage {
    return this.#drivers.storage;
  }

  /** Where it is in its life. Only a started node takes messages. */
  get status(): NodeStatus {
    return this.#drivers.life.status;
  }

  /** How many actors it holds in memory. */
  get activeActors(): number {
    return this.#drivers.residents.size;
  }

  /**
   * Makes a chart the version that new actors of a type start on. It is refused if that would leave a running actor
   * of a typed chart without one of its functions.
   * @returns The version.
   */
  registerType(type: string, chart: Chart, options?: TypeOptions): Promise<string> {
    return registerType(
      this.#drivers,
      (name, kind) => this.registerActorKind(name, kind),
      type,
      chart,
      options,
    );
  }

  /** As `registerType`, and gives the type's actors, with the events, states and data that the chart declares. */
  async host<Defined extends Chart>(
    type: string,
    chart: Defined,
    options?: TypeOptions,
  ): Promise<Hosted<Defined>> {
    return hostedType(this, type, await this.registerType(type, chart, options));
  }

  /** Puts a pool of stateless workers at an address. Register workers before `start`. */
  registerWorker<Data = unknown>(
    address: string,
    options: WorkerOptions<Data>,
    handler: WorkerHandler<Data>,
  ): void {
    registerWorker(this.#drivers, address, options as JobOptions, handler as WorkerHandler);
  }

  /** Lets `<invoke type>` start a function or stream actor. Register kinds before `start`. */
  registerActorKind(invokeType: string, kind: ActorKind, options: JobOptions = {}): void {
    registerActorKind(this.#drivers, invokeType, kind, options);
  }

  /** Resolves the addresses of one IRI scheme. */
  registerResolver(scheme: string, resolver: Resolver): void {
    this.#drivers.directory.addResolver(scheme, resolver);
  }

  /** Offers charts another Event I/O Processor. */
  registerTransport(transport: Transport): void {
    this.#drivers.directory.addTransport(transport);
  }

  /** Makes a migration available to `migrate` and `<vt:migrate>`. */
  registerMigration(migration: Migration): void {
    checkShape(migration);
    this.#drivers.registry.addMigration(migration);
  }

  /** Has a placement decide which actors run here. A cluster calls this. */
  setPlacement(placement: Placement): PlacementHost {
    this.#drivers.locator.follow(placement);
    return placementHost(this.#drivers);
  }

  /** Begins to take messages, and recovers timers, unsent messages and running invocations. */
  start(): Promise<void> {
    return startNode(this.#drivers);
  }

  /** Lets running jobs finish for `drainMs`, 5 s by default, and then finishes its commits. The storage stays open. */
  close(options: { drainMs?: number | undefined } = {}): Promise<void> {
    return closeNode(this.#drivers, options);
  }

  /** As `close`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Sends an event, and resolves once it is durable. An actor applies each `id` at most once, ever. */
  send(to: string, event: EventInput, options?: { id?: string | undefined }): Promise<Receipt> {
    return this.#drivers.outside.send(to, event, options);
  }

  /** Sends an event, and gives the data of its `vt:reply`. With the same `id`, a second call gets the first one's reply. */
  ask(to: string, event: EventInput, options?: AskOptions): Promise<unknown> {
    return this.#drivers.outside.ask(to, event, options);
  }

  /** Takes in a message that a transport has received. The transport answers for its id and its origin. */
  receive(envelope: Envelope): Promise<Receipt> {
    return this.#drivers.outside.receive(envelope);
  }

  /** A reference to one actor. Give it `EventsOf<typeof events>` to have events checked at compile time. */
  ref<Event extends EventInput = EventInput>(type: string, key: string): ActorRef<Event> {
    return actorRef(this, type, key);
  }

  /** A port to transfer to another thread, where `connectHandle` makes a handle of it. It closes with the node. */
  handle(): MessagePort {
    return openHandlePort(this, this.#drivers);
  }

  /** Runs the start macrostep as entry 1. It does nothing if the actor has entries. */
  spawn(address: string, options: SpawnOptions = {}): Promise<void> {
    return spawn(this.#drivers, address, options);
  }

  /** A copy of the committed state of an actor, or of a chart that it invoked. */
  state(address: string): Promise<ActorView> {
    return read.readState(this.#drivers, address);
  }

  /** The state after an entry, by replay. */
  stateAt(address: string, position: number): Promise<ActorView> {
    return read.readStateAt(this.#drivers, address, position);
  }

  /** What an actor or an invoked chart has invoked, at any depth, parents first: now, or after the entry `at`. */
  async invocations(address: string, options?: { at?: number | undefined }): Promise<Invocation[]> {
    return (await this.#operations()).readInvocations(this.#drivers, address, options);
  }

  /** The state before and after an entry, and the transitions that it took. */
  async explain(address: string, position: number): Promise<Explanation> {
    return (await this.#operations()).explain(this.#drivers, address, position);
  }

  /** An actor's entries. By default, all that are kept. */
  async journal(
    address: string,
    options?: { from?: number | undefined; limit?: number | undefined },
  ): Promise<JournalEntry[]> {
    return (await this.#operations()).readJournal(this.#drivers, address, options);
  }

  /** Each committed state from position `from` on; by default, from the present one. It completes when the actor is done. */
  watch(address: string, options?: WatchOptions): Observable<ActorView> {
    return watch(this.#drivers, address, options);
  }

  /** What an actor's jobs `emit` from now on, on any node of a cluster. It is not journaled. It completes when this node closes. */
  emitted(address: string): Observable<Emission> {
    return emitted(this.#drivers, address);
  }

  /**
   * Follows the store's changes under a name, which keeps its place across restarts. The handler gets each at least once,
   * in order for each actor. Of the nodes that subscribe to one name, one runs it at a time.
   */
  async subscribe(
    name: string,
    options: Feeds.SubscribeOptions,
    handler: Feeds.SubscriptionHandler,
  ): Promise<Feeds.Subscription> {
    return (await subscriptions.load()).subscribe(this.#drivers, name, options, handler);
  }

  /**
   * A subscription's next batch, for a consumer that cannot give a handler. The same changes come again until a later
   * call gives the batch's `ack`.
   */
  async pull(name: string, options: Feeds.PullOptions = {}): Promise<Feeds.PulledBatch> {
    return (await import('./commands/pull.js')).pull(this.#drivers, name, options);
  }

  /** Every stored subscription, with its lag and its last error. */
  async subscriptions(): Promise<Feeds.SubscriptionInfo[]> {
    return (await subscriptions.load()).listSubscriptions(this.#drivers);
  }

  /** Removes a subscription, so that it no longer holds retention back. A node that runs it stops. */
  async dropSubscription(name: string): Promise<void> {
    return (await subscriptions.load()).dropSubscription(this.#drivers, name);
  }

  /** Lists actors by their state and variables. For the next page, pass the last one's `cursor` as `after`. */
  find(query: FindQuery & { select: readonly string[] }): Promise<Required<FoundActor>[]>;
  /** Without `select`, the actors have no `data`. */
  find(query?: FindQuery): Promise<FoundActor[]>;
  async find(query?: FindQuery): Promise<FoundActor[]> {
    return (await this.#operations()).find(this.#drivers, query);
  }

  /** How many actors `find` would list, on all its pages. */
  async count(query?: CountQuery): Promise<number> {
    return (await this.#operations()).count(this.#drivers, query);
  }

  /** The armed timers of all actors, in due order. `limit` is 1,000 by default. */
  async pendingTimers(options?: { limit?: number | undefined }): Promise<PendingTimer[]> {
    return (await this.#operations()).pendingTimers(this.#drivers, options);
  }

  /** One actor's armed timers, in due order. */
  async timers(address: string): Promise<PendingTimer[]> {
    return (await this.#operations()).timersOf(this.#drivers, address);
  }

  /** What an actor has sent that is not yet marked as delivered. */
  async unsent(address: string): Promise<UnsentMessage[]> {
    return (await this.#operations()).unsentOfActor(this.#drivers, address);
  }

  /** An actor's dead letters, oldest first. */
  async deadLetters(address: string): Promise<DeadLetter[]> {
    return (await this.#operations()).deadLetters(this.#drivers, address);
  }

  /** Retires a dead letter, and offers its message again under a new id. */
  async redrive(address: string, messageId: string): Promise<Receipt> {
    return (await this.#operations()).redrive(this.#drivers, address, messageId);
  }

  /** The jobs that wait, run or have failed without being handled, oldest first. */
  async jobs(query: JobsQuery = {}): Promise<Job[]> {
    return (await this.#operations()).listJobs(this.#drivers, query);
  }

  /** For each worker, how many jobs wait, run, are tried again and have failed. Each count stops at `atMost`. */
  async backlogs(options: { atMost?: number | undefined } = {}): Promise<Backlog[]> {
    return (await this.#operations()).backlogs(this.#drivers, options);
  }

  /** Runs a job now, with fresh attempts. One that is running starts again, or with `unlessRunning` is refused. */
  async retryJob(id: string, options: { unlessRunning?: boolean | undefined } = {}): Promise<void> {
    return (await this.#operations()).retryJob(this.#drivers, id, options);
  }

  /** Ends a job, and tells its caller that it has failed, with the code `cancelled`. */
  async cancelJob(id: string): Promise<void> {
    return (await this.#operations()).cancelJob(this.#drivers, id);
  }

  /** Drops an actor from memory now. Its next message or timer loads it again. */
  async deactivate(address: string): Promise<void> {
    checkText('deactivate', address, 'the address of an actor');
    const resident = this.#drivers.residents.find(address);
    if (resident) await this.#drivers.residents.deactivate([resident]);
  }

  /** The chart of a version. */
  async chart(version: string): Promise<Chart> {
    await this.#drivers.registry.require([version]);
    return structuredClone(this.#drivers.registry.version(version).machine.chart);
  }

  /** Moves a running actor to another chart version, as one entry, or refuses and changes nothing. */
  async migrate(address: string, iri: string): Promise<void> {
    return (await this.#operations()).migrate(this.#drivers, address, iri);
  }

  /** Migrates every running actor of the migration's old version. If it is cut short, run it again. */
  async migrateAll(iri: string, options: MigrateAllOptions = {}): Promise<MigrationReport> {
    const { migrateAll } = await withSaving(import('./commands/migrate-all.js'));
    return migrateAll(this.#drivers, iri, options);
  }

  /**
   * Starts a new actor from the state that another had after an entry, under the version it had then. With a timer or
   * an open request, it starts paused.
   */
  async fork(source: string, position: number, target: string): Promise<void> {
    return (await this.#operations()).fork(this.#drivers, source, position, target);
  }

  /** Stops an actor's turns until `resume`. Its mail is `queued`, and its timers and jobs wait. */
  pause(address: string, options?: ControlOptions): Promise<ControlReport> {
    return control(this.#drivers, 'pause', address, options);
  }

  /** Lets a paused actor go on, with all that has come or fallen due meanwhile. */
  resume(address: string, options?: ControlOptions): Promise<ControlReport> {
    return control(this.#drivers, 'resume', address, options);
  }

  /** Ends an actor where it is, with its timers, children and jobs. No chart code runs. Requests to it get an error. */
  terminate(address: string, options?: ControlOptions): Promise<ControlReport> {
    return control(this.#drivers, 'terminate', address, options);
  }

  /** Gives an actor, in a new entry, the state that it had after an earlier one. It is then paused. */
  async rewind(address: string, position: number, options?: ControlOptions): Promise<ControlReport> {
    return (await this.#operations()).rewind(this.#drivers, address, position, options);
  }

  /** Removes all that the store holds of an actor and its children. Unless it is `reusable`, the address takes no more messages. */
  async erase(address: string, options?: EraseOptions): Promise<EraseReport> {
    return (await this.#operations()).erase(this.#drivers, address, options);
  }

  /** Erases again, in a restored backup, the actors whose tombstones `storage.deletion.tombstones` gave. */
  async applyTombstones(tombstones: readonly Tombstone[]): Promise<{ erased: number }> {
    return (await this.#operations()).applyTombstones(this.#drivers, tombstones);
  }

  /** Lets an actor whose replay diverges run on, from a new entry. Where the store has the values it had, they win. */
  async repair(address: string, options: { dryRun?: boolean | undefined } = {}): Promise<RepairReport> {
    const { repair } = await withSaving(import('./commands/repair.js'));
    return repair(this.#drivers, address, options);
  }

  /** Retires a version that no running actor has. Finished actors still replay under it. */
  async removeVersion(iri: string): Promise<void> {
    return (await this.#operations()).removeVersion(this.#drivers, iri);
  }

  /** Replays journals from their first entry, checks digests and snapshots, and names each actor's first divergence. */
  async verify(options: VerifyOptions = {}): Promise<VerifyReport> {
    return (await this.#operations()).verify(this.#drivers, options);
  }

  /** Runs stored inputs under a candidate chart, with no effects, and tells where actors would have gone differently. */
  async whatIf(chart: Chart, options: VerifyOptions = {}): Promise<VerifyReport> {
    const { whatIf } = await withSaving(import('./reads/what-if.js'));
    return whatIf(this.#drivers, chart, options);
  }

  /** Resolves when nothing is left to do at the present time. It does not wait for workers or invoked functions. */
  runUntilIdle(): Promise<void> {
    return runUntilIdle(this.#drivers);
  }

  /** On a virtual clock, lets time pass and fires each timer on the way at its own due time. */
  runFor(ms: number): Promise<void> {
    return runFor(this.#drivers, ms);
  }

  #operations(): Promise<typeof Operations> {
    return this.#drivers.work.track(operations.load());
  }
}
