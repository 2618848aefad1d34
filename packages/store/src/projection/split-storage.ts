import { type VertepError, checkOptions, messageOf, option } from '@vertep/core';
import type { GraphStore } from '../graph/graph-store.js';
import type { QueryOptions, QueryResult } from '../graph/query.js';
import type { JobStore } from '../journal/job-store.js';
import type { JournalCapabilities, JournalStore, StoredVersion } from '../journal/journal-store.js';
import type { ActorWrite } from '../journal/write.js';
import type { Storage } from '../storage.js';
import { Backlog } from './backlog.js';
import type { ProjectionSource } from './copy.js';
import { type ProjectorOptions, projectionOf } from './projector.js';

/** Settings of a `SplitStorage`. */
export interface SplitStorageOptions extends ProjectorOptions {
  /** The first wait after the graph store fails. It doubles, up to 30 seconds. The default is 200. */
  retryMs?: number | undefined;
  /** Is told of each failure to write the graphs. The default writes a warning to the console. */
  onError?: ((error: unknown) => void) | undefined;
}

function warn(error: unknown): void {
  console.warn(`The graph store is behind the journal, and will be tried again: ${messageOf(error)}`);
}

/**
 * Keeps journals in one store and answers SPARQL from another. A commit waits only for the journal; the
 * graphs follow, and whatever a crash left out of them is made up when the pair is next opened.
 */
export class SplitStorage implements Storage {
  readonly #journal: Storage;
  readonly #graphs: GraphStore;
  readonly #backlog: Backlog;

  readonly capabilities: JournalCapabilities;
  readonly jobs: JobStore;
  readonly feeds: Storage['feeds'];
  readonly search: Storage['search'];
  readonly triage: Storage['triage'];
  readonly deletion: Storage['deletion'];
  readonly shardIndex: JournalStore['shardIndex'] = (actor) => this.#journal.shardIndex(actor);
  readonly load: JournalStore['load'] = (actors) => this.#journal.load(actors);
  readonly known: JournalStore['known'] = (ids) => this.#journal.known(ids);
  readonly read: JournalStore['read'] = (actor, from, limit) => this.#journal.read(actor, from, limit);
  readonly head: JournalStore['head'] = (actor) => this.#journal.head(actor);
  readonly snapshot: JournalStore['snapshot'] = (actor, position) => this.#journal.snapshot(actor, position);
  readonly tasks: JournalStore['tasks'] = (actor, kind) => this.#journal.tasks(actor, kind);
  readonly due: JournalStore['due'] = (query) => this.#journal.due(query);
  readonly deadLetters: JournalStore['deadLetters'] = (...args) => this.#journal.deadLetters(...args);
  readonly actors: JournalStore['actors'] = (query) => this.#journal.actors(query);
  readonly counts: JournalStore['counts'] = () => this.#journal.counts();
  readonly versions: JournalStore['versions'] = () => this.#journal.versions();

  constructor(journal: Storage & ProjectionSource, graphs: GraphStore, options: SplitStorageOptions = {}) {
    checkOptions('SplitStorage', options, {
      retryMs: option.atLeast(0),
      onError: option.callback,
      subscription: option.text,
    });
    const projection = projectionOf(journal, graphs, options);
    this.#journal = journal;
    this.#graphs = graphs;
    this.jobs = journal.jobs;
    this.feeds = journal.feeds;
    this.search = journal.search;
    this.triage = journal.triage?.bind(journal);
    this.deletion = afterErasures(journal.deletion, () => this.#backlog.add({}));
    this.capabilities = { ...journal.capabilities, stateInAppend: false };
    this.#backlog = new Backlog(projection, options.retryMs ?? 200, options.onError ?? warn);
  }

  async commit(writes: readonly ActorWrite[]): Promise<(VertepError | undefined)[]> {
    try {
      return await this.#journal.commit(writes);
    } finally {
      // A commit that throws may still have happened.
      const actors = writes.filter(changesLetters).map(({ actor }) => actor);
      if (actors.length > 0 || writes.some(({ entries }) => entries?.length)) this.#backlog.add({ actors });
    }
  }

  async putVersion(version: StoredVersion): Promise<void> {
    try {
      await this.#journal.putVersion(version);
    } finally {
      this.#backlog.add({ charts: true });
    }
  }

  /** Asks the graph store, which may be behind the journal. Call `flush` first to see every commit. */
  query(sparql: string, options?: QueryOptions): Promise<QueryResult> {
    return this.#graphs.query(sparql, options);
  }

  /** Resolves when the graphs show all that was committed before the call. Rejects if writing them fails. */
  flush(): Promise<void> {
    return this.#backlog.flush();
  }

  /** Makes a last attempt at the graphs, then closes the journal store. The graph store stays open. */
  async close(): Promise<void> {
    await this.#backlog.stop();
    await this.#journal.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

function changesLetters({ deadLetters = [], retireDeadLetters = [] }: ActorWrite): boolean {
  return deadLetters.length + retireDeadLetters.length > 0;
}

/** The same calls, with a callback after each that may have recorded an erasure. */
function afterErasures(deletion: Storage['deletion'], callback: () => void): Storage['deletion'] {
  return new Proxy(deletion, {
    get(target, name) {
      const member: unknown = Reflect.get(target, name);
      if (typeof member !== 'function') return member;
      if (name !== 'beginErasures' && name !== 'applyTombstones') return member.bind(target) as unknown;
      return (...args: unknown[]) => (member.apply(target, args) as Promise<unknown>).finally(callback);
    },
  });
}
