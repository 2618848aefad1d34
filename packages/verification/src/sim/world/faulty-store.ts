import type { VertepError } from '@vertep/core';
import { fnv1a } from '@vertep/primitives';
import {
  type ActorWrite,
  type BegunErasure,
  type Compaction,
  type Erasure,
  type JobChange,
  type JournalCapabilities,
  type MemoryStore,
  type Snapshot,
  type Storage,
  StorageError,
  type StoredActor,
  type StoredWorker,
} from '@vertep/store';
import type { SimProcess } from './process.js';
import { START_MS } from './world.js';

/** How a run's store behaves. Each rate is a probability for one call. */
export interface StoreWeather {
  shards: number;
  /** The longest way to the store, and back, when nothing is wrong. */
  latencyMs: number;
  failureRate: number;
  slowRate: number;
  /** The share of snapshots that are damaged. */
  corruptionRate: number;
}

/** One error serves all, since making stack traces would take much of a run's time. */
const FAILURE = new StorageError('The simulated store failed.');
const SLOWEST_MS = 1500;

/** One process's connection to the world's store. A call takes time each way, and may fail before or after it lands. */
export class FaultyStore implements Storage {
  readonly capabilities: JournalCapabilities;
  readonly #process: SimProcess;
  readonly #store: MemoryStore;
  readonly #weather: StoreWeather;
  #downUntilMs = 0;

  constructor(process: SimProcess, weather: StoreWeather) {
    this.#process = process;
    this.#store = process.world.store;
    this.#weather = weather;
    this.capabilities = this.#store.capabilities;
  }

  /** Fails every call for a while. */
  cutOff(spanMs: number): void {
    this.#downUntilMs = this.#process.world.scheduler.nowMs + spanMs;
  }

  shardIndex(actor: string): number {
    return this.#weather.shards === 1 ? 0 : (fnv1a(actor) >>> 0) % this.#weather.shards;
  }

  commit(writes: readonly ActorWrite[]): Promise<(VertepError | undefined)[]> {
    const { world, name } = this.#process;
    return this.#write(async () => {
      const refusals = await this.#store.commit(writes);
      world.ledger.record(name, writes, refusals);
      return refusals;
    });
  }

  #changeJobs(changes: readonly JobChange[], guard: StoredWorker | undefined): Promise<boolean[]> {
    const { world, name, shell } = this.#process;
    const moment = { nowMs: shell.now(), skewMs: shell.now() - START_MS - world.scheduler.nowMs };
    return this.#write(async () => {
      const done = await this.#store.jobs.change(changes, guard);
      changes.forEach((change, index) => done[index] && world.ledger.jobs.changed(name, change, moment));
      return done;
    });
  }

  /** Both calls of the store are made at once, so that nothing lands between them. */
  async #beginErasures(erasures: readonly Erasure[], nowMs: number): Promise<(BegunErasure | undefined)[]> {
    const { feeds, deletion } = this.#store;
    const [unread, begun] = await Promise.all([
      feeds.firstUnread(erasures.map(({ actor }) => actor)),
      deletion.beginErasures(erasures, nowMs),
    ]);
    this.#process.world.ledger.deletions.erased(erasures, begun, unread);
    return begun;
  }

  async #compact(compaction: Compaction): Promise<boolean> {
    const { feeds, deletion } = this.#store;
    const [[unread], isDone] = await Promise.all([
      feeds.firstUnread([compaction.actor]),
      deletion.compact(compaction),
    ]);
    if (isDone) this.#process.world.ledger.deletions.compacted(compaction, unread);
    return isDone;
  }

  /** Makes a call that may also land although it reports failure. */
  #write<Result>(apply: () => Promise<Result>): Promise<Result> {
    const { world, name } = this.#process;
    const { failureRate } = this.#weather;
    if (world.strikes('commit lands but reports failure', failureRate, name)) {
      return this.call('commit', () => apply().then(() => Promise.reject(FAILURE)));
    }
    if (
      this.#process.alive &&
      world.strikes('commit reports failure and lands later', failureRate / 2, name)
    ) {
      world.scheduler.after(world.random.between(1, SLOWEST_MS), () => world.spawn(apply()));
      return this.call('commit', () => Promise.reject(FAILURE));
    }
    return this.call('commit', apply);
  }

  /** Makes any call over this connection. Once it has left, it lands even if the process dies. */
  call<Result>(noun: 'commit' | 'read', land: () => Promise<Result>): Promise<Result> {
    const process = this.#process;
    // A shared promise would keep every dead process of every seed in memory, through those that await it.
    if (!process.acts()) return new Promise(() => {});
    const { world, name } = process;
    const down = !world.calm && world.scheduler.nowMs < this.#downUntilMs;
    const fails = down || world.strikes(`${noun} fails`, this.#weather.failureRate, name);
    return new Promise((resolve, reject) => {
      if (fails) return void process.after(1 + this.#wayMs(noun), () => reject(FAILURE));
      world.scheduler.after(this.#wayMs(noun), () => {
        land().then(
          (result) => process.after(this.#wayMs(noun), () => resolve(result)),
          (error: unknown) => process.after(1 + this.#wayMs(noun), () => reject(error)),
        );
      });
    });
  }

  #wayMs(noun: string): number {
    const { world, name } = this.#process;
    const { slowRate, latencyMs } = this.#weather;
    const slow = world.strikes(noun === 'commit' ? 'commit is slow' : 'read is slow', slowRate, name);
    return world.random.between(0, slow ? SLOWEST_MS : latencyMs);
  }

  load(actors: readonly string[]): Promise<(StoredActor | VertepError)[]> {
    return this.call('read', async () =>
      (await this.#store.load(actors)).map((stored, index) =>
        stored instanceof Error
          ? stored
          : {
              ...stored,
              snapshot: this.#damage(actors[index]!, stored.snapshot),
            },
      ),
    );
  }

  snapshot(actor: string, atOrBefore: number): Promise<Snapshot | undefined> {
    return this.call('read', async () => this.#damage(actor, await this.#store.snapshot(actor, atOrBefore)));
  }

  /** Changes one digit, which leaves the body well-formed, or cuts it short. A damaged snapshot stays damaged. */
  #damage(actor: string, snapshot: Snapshot | undefined): Snapshot | undefined {
    if (!snapshot || this.#weather.corruptionRate === 0) return snapshot;
    const { world, name } = this.#process;
    const { position, body } = snapshot;
    // The snapshot at which a compacted journal begins is history, like its entries.
    if (world.ledger.deletions.lives.get(actor)?.at(-1)?.first === position + 1) return snapshot;
    const hash = fnv1a(`${position} ${world.seed} ${actor}`) >>> 0;
    if ((hash % 1009) / 1009 >= this.#weather.corruptionRate) return snapshot;
    world.countFault('snapshot is corrupt', name);
    const digits = Array.from(body.matchAll(/(?<=:)[1-8]/g), ({ index }) => index);
    const at = digits[hash % digits.length];
    if (at === undefined || hash % 4 === 0) return { position, body: body.slice(0, hash % body.length) };
    return { position, body: body.slice(0, at) + String(Number(body[at]) + 1) + body.slice(at + 1) };
  }

  readonly jobs: Storage['jobs'] = {
    declare: (names) => this.call('commit', () => this.#store.jobs.declare(names)),
    workers: () => this.call('read', () => this.#store.jobs.workers()),
    worker: (name) => this.call('read', () => this.#store.jobs.worker(name)),
    due: (query) => this.call('read', () => this.#store.jobs.due(query)),
    held: (query) => this.call('read', () => this.#store.jobs.held(query)),
    change: (changes, guard) => this.#changeJobs(changes, guard),
    list: (query) => this.call('read', () => this.#store.jobs.list(query)),
    body: (id) => this.call('read', () => this.#store.jobs.body(id)),
    counts: () => this.call('read', () => this.#store.jobs.counts()),
  };
  readonly feeds: Storage['feeds'] = {
    read: (query) => this.call('read', () => this.#store.feeds.read(query)),
    end: () => this.call('read', () => this.#store.feeds.end()),
    count: (...args) => this.call('read', () => this.#store.feeds.count(...args)),
    statesAfter: (places) => this.call('read', () => this.#store.feeds.statesAfter(places)),
    firstUnread: (actors) => this.call('read', () => this.#store.feeds.firstUnread(actors)),
    list: (name) => this.call('read', () => this.#store.feeds.list(name)),
    create: (...args) => this.#write(() => this.#store.feeds.create(...args)),
    save: (...args) => this.#write(() => this.#store.feeds.save(...args)),
    drop: (name) => this.#write(() => this.#store.feeds.drop(name)),
  };
  readonly deletion: Storage['deletion'] = {
    extent: (actor) => this.call('read', () => this.#store.deletion.extent(actor)),
    beginErasures: (erasures, nowMs) => this.#write(() => this.#beginErasures(erasures, nowMs)),
    purge: (actors) => this.#write(() => this.#store.deletion.purge(actors)),
    unfinished: (limit) => this.call('read', () => this.#store.deletion.unfinished(limit)),
    scrub: () => this.call('commit', () => this.#store.deletion.scrub()),
    tombstones: (...args) => this.call('read', () => this.#store.deletion.tombstones(...args)),
    applyTombstones: (...args) => this.#write(() => this.#store.deletion.applyTombstones(...args)),
    ended: (query) => this.call('read', () => this.#store.deletion.ended(query)),
    start: (actor) => this.call('read', () => this.#store.deletion.start(actor)),
    receivers: (actor) => this.call('read', () => this.#store.deletion.receivers(actor)),
    compact: (compaction) => this.#write(() => this.#compact(compaction)),
    usage: () => this.call('read', () => this.#store.deletion.usage()),
    shrink: () => this.call('commit', () => this.#store.deletion.shrink()),
  };
  readonly known: Storage['known'] = (ids) => this.call('read', () => this.#store.known(ids));
  readonly read: Storage['read'] = (...args) => this.call('read', () => this.#store.read(...args));
  readonly head: Storage['head'] = (actor) => this.call('read', () => this.#store.head(actor));
  readonly tasks: Storage['tasks'] = (...args) => this.call('read', () => this.#store.tasks(...args));
  readonly due: Storage['due'] = (query) => this.call('read', () => this.#store.due(query));
  readonly deadLetters: Storage['deadLetters'] = (...args) =>
    this.call('read', () => this.#store.deadLetters(...args));
  readonly actors: Storage['actors'] = (query) => this.call('read', () => this.#store.actors(query));
  readonly search: Storage['search'] = {
    find: (filter, page) => this.call('read', () => this.#store.search.find(filter, page)),
    rankOf: (address) => this.call('read', () => this.#store.search.rankOf(address)),
    count: (filter, atMost) => this.call('read', () => this.#store.search.count(filter, atMost)),
  };
  readonly counts: Storage['counts'] = () => this.call('read', () => this.#store.counts());
  readonly versions: Storage['versions'] = () => this.call('read', () => this.#store.versions());
  readonly putVersion: Storage['putVersion'] = (row) =>
    this.call('commit', () => this.#store.putVersion(row));
  /** The query engine is loaded from disk, in real time, so a run that queries is not repeatable. */
  readonly query: Storage['query'] = (...args) => this.#store.query(...args);

  async close(): Promise<void> {}

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
