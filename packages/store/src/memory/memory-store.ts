import type { Quad } from '@rdfjs/types';
import { type VertepError, checkOptions, checkText, option } from '@vertep/core';
import { quadList, type QuadSource } from '@vertep/rdf';
import type { FeedStore } from '../feeds/feed-store.js';
import { CompactedError, ErasedError, FencedError, UnsupportedError } from '../journal/errors.js';
import type { GraphCapabilities, GraphStore } from '../graph/graph-store.js';
import { journalQuadSource, type JournalReader } from '../graph/journal-source.js';
import type { QueryOptions, QueryResult } from '../graph/query.js';
import { checkWrite } from '../journal/check-write.js';
import type { Entry } from '../journal/entry.js';
import type {
  ActorCounts,
  ActorQuery,
  ActorSummary,
  DueQuery,
  DueTask,
  JournalCapabilities,
  KnownMessage,
  StoredActor,
  StoredVersion,
} from '../journal/journal-store.js';
import type { ActorWrite, Snapshot, StoredDeadLetter, Task } from '../journal/write.js';
import type { TriageStore } from '../journal/triage-store.js';
import type { LeaseStore } from '../leases/lease-store.js';
import { MemoryLeases } from '../leases/memory-leases.js';
import type { ActorSearch } from '../search/actor-search.js';
import type { Storage } from '../storage.js';
import { ActorJournal } from './actor-journal.js';
import { FeedLog } from './feed-log.js';
import { MemoryDeletion } from './memory-deletion.js';
import { QuadTable } from './quad-table.js';
import { compareText, SortedSet } from './sorted-set.js';
import { StateTable } from './state-table.js';
import { TaskTable } from './task-table.js';
import type { JobStore } from '../journal/job-store.js';
import { JobTable } from './job-table.js';

/** Settings of a `MemoryStore`. */
export interface MemoryStoreOptions {
  /** Set to false for a store that refuses fencing tokens. */
  fencing?: boolean | undefined;
  /** The clock of its leases, in milliseconds since the epoch. `Date.now` by default. */
  now?: (() => number) | undefined;
}

const LOAD_LIMIT = 1000;

/**
 * A store in this process's memory, for tests and as the reference for other backends. It sets no timers,
 * so it runs under any clock, and closing it keeps its data, so a second node can take over from the first.
 */
export class MemoryStore implements Storage, GraphStore, JournalReader {
  readonly #journals = new Map<string, ActorJournal>();
  readonly #tasks = new TaskTable();
  readonly #jobs = new JobTable();
  readonly #states = new StateTable();
  readonly #feed = new FeedLog({
    entry: (actor, position) => this.#journals.get(actor)!.read(position, 1)[0]!,
    summary: (actor) => this.#states.summary(actor),
  });
  readonly #inserted = new QuadTable();
  readonly #withDeadLetters = new SortedSet(compareText);
  readonly #versions = new Map<string, StoredVersion>();
  /** The highest epoch seen for each fencing scope. */
  readonly #epochs = new Map<string, number>();
  #triage: Promise<TriageStore> | undefined;
  readonly #deletion = new MemoryDeletion({
    journals: this.#journals,
    isBusy: (actor) => this.#tasks.hasDue(actor) || this.#jobs.hasLive(actor),
    remove: (actor, nowMs) => {
      this.#feed.erased(actor, nowMs);
      this.#tasks.removeAll(actor);
      this.#states.remove(actor);
      this.#withDeadLetters.delete(actor);
      return this.#jobs.removeAll(actor);
    },
    compacted: (actor, first) => this.#feed.compacted(actor, first),
  });

  readonly capabilities: JournalCapabilities;
  readonly leases: LeaseStore;
  readonly jobs: JobStore = this.#jobs;
  readonly feeds: FeedStore = this.#feed;
  readonly search: ActorSearch = this.#states.search;
  readonly deletion: Storage['deletion'] = this.#deletion;
  readonly graphCapabilities: GraphCapabilities = { rdf12: true };
  /** Current states, entries, dead letters, charts and inserted quads. */
  readonly quads: QuadSource;

  constructor(options: MemoryStoreOptions = {}) {
    checkOptions('MemoryStore', options, { fencing: option.flag, now: option.callback });
    const { fencing = true, now } = options;
    this.leases = new MemoryLeases(this.#epochs, now);
    this.capabilities = { fencing, stateInAppend: true };
    const sources = [journalQuadSource(this, this.#states), this.#inserted];
    this.quads = {
      async *match(pattern) {
        for (const source of sources) yield* source.match(pattern);
      },
    };
  }

  shardIndex(_actor: string): number {
    return 0;
  }

  async commit(writes: readonly ActorWrite[]): Promise<(VertepError | undefined)[]> {
    return writes.map((write) => {
      const refusal = checkWrite(write, this.capabilities) ?? this.#checkOwner(write);
      if (!refusal) this.#apply(write);
      return refusal;
    });
  }

  async load(actors: readonly string[]): Promise<(StoredActor | VertepError)[]> {
    return actors.map((actor) => {
      const { generation, erased } = this.#deletion.extentOf(actor);
      if (erased) return new ErasedError();
      const journal = this.#journals.get(actor);
      const snapshot = journal?.snapshot(Infinity);
      const entries = journal?.read((snapshot?.position ?? 0) + 1, LOAD_LIMIT) ?? [];
      return {
        head: journal?.head ?? 0,
        generation: generation || undefined,
        letterCount: journal?.letterCount || undefined,
        snapshot,
        entries,
        tasks: this.#tasks
          .list(actor, ['send', 'mail', 'work'])
          .filter(({ kind, dueAtMs }) => kind !== 'work' || dueAtMs === null),
      };
    });
  }

  async known(ids: readonly { actor: string; messageId: string }[]): Promise<(KnownMessage | undefined)[]> {
    return ids.map(
      ({ actor, messageId }) =>
        this.#journals.get(actor)?.known(messageId) ??
        (this.#tasks.has(actor, { kind: 'mail', id: messageId }) ? { as: 'mail' } : undefined),
    );
  }

  async read(actor: string, from: number, limit: number): Promise<Entry[]> {
    const journal = this.#journals.get(actor);
    if (journal && Math.max(from, 1) < journal.first) throw new CompactedError(actor, journal.first);
    return journal?.read(from, limit) ?? [];
  }

  async head(actor: string): Promise<number> {
    return this.#journals.get(actor)?.head ?? 0;
  }

  async snapshot(actor: string, atOrBefore: number): Promise<Snapshot | undefined> {
    return this.#journals.get(actor)?.snapshot(atOrBefore);
  }

  async tasks(actor: string, kind: Task['kind']): Promise<Task[]> {
    return this.#tasks.list(actor, [kind]);
  }

  async due(query: DueQuery): Promise<DueTask[]> {
    return this.#tasks.due(query);
  }

  async deadLetters(actor: string, messageId?: string): Promise<StoredDeadLetter[]> {
    return this.#journals.get(actor)?.deadLetters(messageId) ?? [];
  }

  /** What an operator must look at. */
  triage(): Promise<TriageStore> {
    return (this.#triage ??= import('./memory-triage.js').then(
      ({ MemoryTriage }) => new MemoryTriage(this, (actor) => this.#states.statusOf(actor)),
    ));
  }

  async actorsWithDeadLetters(after: string | undefined, limit: number): Promise<string[]> {
    const page: string[] = [];
    for (const actor of this.#withDeadLetters.after(after)) {
      if (page.length >= limit) break;
      page.push(actor);
    }
    return page;
  }

  async actors(query: ActorQuery): Promise<ActorSummary[]> {
    return this.#states.find(query);
  }

  async counts(): Promise<ActorCounts[]> {
    return this.#states.counts();
  }

  async putVersion(version: StoredVersion): Promise<void> {
    const key = `${version.type} ${version.version}`;
    const changesRetired = version.retired || this.#versions.get(key)?.retired;
    if (!changesRetired) this.#versions.delete(key);
    this.#versions.set(key, { ...version });
  }

  async versions(): Promise<StoredVersion[]> {
    return Array.from(this.#versions.values(), (version) => ({ ...version }));
  }

  async insertQuads(quads: readonly Quad[]): Promise<void> {
    this.#inserted.insert(quadList('insertQuads', quads));
  }

  /** Removes inserted quads. Those that derive from journals stay. */
  async removeQuads(quads: readonly Quad[]): Promise<void> {
    this.#inserted.remove(quadList('removeQuads', quads));
  }

  /** Removes the quads that were inserted into a graph. Those that derive from journals stay. */
  async clearGraph(graph: string): Promise<void> {
    checkText('clearGraph', graph, 'the IRI of a graph');
    this.#inserted.clear(graph);
  }

  /** This package has no query engine. The `MemoryStore` of `vertep` and of `@vertep/sparql` adds one. */
  async query(_sparql: string, _options?: QueryOptions): Promise<QueryResult> {
    throw new UnsupportedError(
      'The MemoryStore of @vertep/store answers no queries. Import MemoryStore from vertep or from @vertep/sparql.',
    );
  }

  /** There is nothing to let go of, and the data stays. */
  async close(): Promise<void> {}

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #checkOwner(write: ActorWrite): VertepError | undefined {
    const { fencing } = write;
    if (fencing && fencing.epoch < (this.#epochs.get(fencing.scope) ?? -Infinity)) {
      return new FencedError(fencing.scope, fencing.epoch);
    }
    return this.#deletion.check(write);
  }

  #apply(write: ActorWrite): void {
    const { actor, fencing } = write;
    if (fencing) this.#epochs.set(fencing.scope, fencing.epoch);
    const journal = this.#journals.get(actor) ?? new ActorJournal(this.#deletion.extentOf(actor).generation);
    this.#journals.set(actor, journal);
    journal.apply(write);
    this.#feed.append(write);
    this.#states.apply(write);
    this.#deletion.wrote(write, journal.type);
    for (const task of write.putTasks ?? []) this.#tasks.put(actor, task);
    for (const task of write.removeTasks ?? []) this.#tasks.remove(actor, task);
    if (write.jobs) this.#jobs.write(actor, write.jobs);
    if (journal.hasDeadLetters) this.#withDeadLetters.add(actor);
    else this.#withDeadLetters.delete(actor);
  }
}
