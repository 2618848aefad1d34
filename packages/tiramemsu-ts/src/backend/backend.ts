import type { Quad } from '@rdfjs/types';
import { type VertepError, checkText, option } from '@vertep/core';
import { quadList } from '@vertep/rdf';
import { answerQuery, type QuadSource, type QueryOptions, type QueryResult } from '@vertep/sparql';
import { type ActorSearch, countsOf, warningOfFormat1 } from '@vertep/store';
import type {
  ActorCounts,
  ActorInventory,
  ActorQuery,
  ActorSummary,
  ActorWrite,
  CopySource,
  DueQuery,
  DueTask,
  Entry,
  GraphCapabilities,
  GraphStore,
  JobStore,
  JournalCapabilities,
  JournalReader,
  KnownMessage,
  LeaseStore,
  Snapshot,
  Storage,
  StoredActor,
  StoredDeadLetter,
  StoredVersion,
  Task,
  TriageStore,
} from '@vertep/store';
import { absolutePath } from '../file/path.js';
import { settingsOf, StoreFile, type TiramemsuOptions } from '../file/store-file.js';
import { COMMIT_PROGRAM } from '../journal/commit-program.js';
import { CAPABILITIES } from '../journal/committer.js';
import { readDeadLetters, readLetterHolders } from '../journal/dead-letters.js';
import { ShardJournal } from '../journal/shard-journal.js';
import { readDue, readTasks } from '../journal/tasks.js';
import { putVersion, readVersions } from '../journal/versions.js';
import { DirectoryLeases } from '../leases/directory-leases.js';
import { readTallies } from '../search/count-actors.js';
import type { Sql } from '../sqlite/connection.js';
import { findStates } from '../state/current-state.js';
import { checkMoment, type Cut, cutAt, given, LATEST, type Moment } from '../statements/cut.js';
import { clearGraph, insertQuads, removeQuads } from '../statements/statement-rows.js';
import { inTransaction } from '../statements/statement-store.js';
import { GraphView } from '../statements/view.js';
import { backUp } from './backup.js';
import { MOST_SHARDS, prepareDirectory, shardPath } from './directory.js';
import { readInventory } from './inventory.js';
import { ShardSet } from './shard-set.js';
import { joinSources, shardSource } from './shard-source.js';
import { ShardedDeletion } from './sharded-deletion.js';
import { ShardedFeeds } from './sharded-feeds.js';
import { ShardedJobs } from './sharded-jobs.js';
import { shardedSearch } from './sharded-search.js';
import { shardedTriage } from './sharded-triage.js';
import { TiramemsuShard } from './shard.js';

/** How to open a directory. */
export interface TiramemsuBackendOptions extends TiramemsuOptions {
  /** How many files, each with one writer at a time. It is fixed when the directory is made, by default at 1. */
  shards?: number | undefined;
}

/**
 * Journals and their history in a directory of SQLite files. Several processes on one host may share it.
 *
 * @example
 * await using storage = await TiramemsuBackend.open('./data');
 * const node = createNode({ storage });
 */
export class TiramemsuBackend implements Storage, GraphStore, JournalReader {
  readonly capabilities: JournalCapabilities = CAPABILITIES;
  readonly graphCapabilities: GraphCapabilities = { rdf12: true };
  /** Current states, entries, dead letters, charts and asserted statements. */
  readonly quads: QuadSource;
  /** Every shard, by index. */
  readonly shards: readonly TiramemsuShard[];
  /** The jobs of all shards. */
  readonly jobs: JobStore;
  /** The entries and erasures of all shards in commit order, and the subscriptions to them. */
  readonly feeds: Storage['feeds'];
  readonly search: ActorSearch;
  /** Erasure and compaction in all shards. */
  readonly deletion: CopySource['deletion'];
  readonly #leases: DirectoryLeases;
  readonly #set: ShardSet;
  /** Shard 0, which also holds what belongs to no actor. */
  readonly #first: StoreFile;

  private constructor(directory: string, files: readonly StoreFile[]) {
    this.#set = new ShardSet(
      directory,
      files.map((file) => new ShardJournal(file)),
    );
    this.#first = files[0]!;
    this.jobs = new ShardedJobs(this.#set);
    this.deletion = new ShardedDeletion(this.#set);
    this.feeds = new ShardedFeeds(this.#set);
    this.search = shardedSearch(this.#set);
    this.#leases = new DirectoryLeases(directory, files);
    this.shards = this.#set.all.map((journal) => new TiramemsuShard(journal, () => this.#chartVersions()));
    this.quads = warningOfFormat1(this.#sourceAt(files.map(() => LATEST)), this);
  }

  /**
   * Opens a directory, and upgrades one of an older format unless `readOnly`.
   * @throws StoreRefusedError or CorruptionError for a directory that cannot be used, which is left untouched.
   */
  static async open(
    directory: string | URL,
    options: TiramemsuBackendOptions = {},
  ): Promise<TiramemsuBackend> {
    const path = absolutePath('TiramemsuBackend.open', directory, 'directory');
    const settings = settingsOf('TiramemsuBackend.open', options, {
      shards: option.wholeNumber(1, MOST_SHARDS),
    });
    const length = await prepareDirectory(path, options.shards, settings);
    const files = Array.from(
      { length },
      (_, i) => new StoreFile(shardPath(path, i), settings, COMMIT_PROGRAM),
    );
    return new TiramemsuBackend(path, files);
  }

  /** What a cluster of processes on this host runs on. */
  get leases(): LeaseStore {
    return this.#leases;
  }

  /** What an operator must look at. */
  async triage(): Promise<TriageStore> {
    return shardedTriage(this.#set, this.#leases);
  }

  /** The shard that holds an actor, with its history. */
  shardOf(address: string): TiramemsuShard {
    checkText('shardOf', address, 'the address of an actor');
    return this.shards[this.shardIndex(address)]!;
  }

  /** All shards at a time. A transaction id means something in one shard only: use `shardOf` for that. */
  view(moment: Omit<Moment, 'tx'> = {}): GraphView {
    const fixed = checkMoment(moment, ['timeMs', 'validAtMs']);
    return new GraphView(async () =>
      this.#sourceAt(await Promise.all(this.#set.all.map(({ file }) => cutAt(file.scanner, fixed)))),
    );
  }

  /** All shards as they were at a time on the store's clock. */
  viewAsOfTime(timeMs: number): GraphView {
    return this.view({ timeMs: given('timeMs', timeMs) });
  }

  /** Copies the store, as of one instant, to a new or empty directory. Others may go on writing. */
  async backup(targetDirectory: string | URL): Promise<void> {
    const target = absolutePath('backup', targetDirectory, 'directory');
    const paths = this.#set.all.map(({ file }) => file.path);
    return this.#set.track(() => backUp(paths, target, this.#first.settings.lockTimeoutMs));
  }

  shardIndex(actor: string): number {
    return this.#set.indexOf(actor);
  }

  commit(writes: readonly ActorWrite[]): Promise<(VertepError | undefined)[]> {
    return this.#set.scatter(writes, actorOf, (shard, share) => shard.committer.commit(share));
  }

  load(actors: readonly string[]): Promise<(StoredActor | VertepError)[]> {
    return this.#set.scatter(actors, String, (shard, share) => shard.load(share));
  }

  known(ids: readonly { actor: string; messageId: string }[]): Promise<(KnownMessage | undefined)[]> {
    return this.#set.scatter(ids, actorOf, (shard, share) => shard.messages.known(share));
  }

  read(actor: string, from: number, limit: number): Promise<Entry[]> {
    return this.#set.on(actor, (shard) => shard.read(actor, from, limit));
  }

  head(actor: string): Promise<number> {
    return this.#set.on(actor, (shard) => shard.head(actor));
  }

  snapshot(actor: string, atOrBefore: number): Promise<Snapshot | undefined> {
    return this.#set.on(actor, (shard) => shard.snapshot(actor, atOrBefore));
  }

  tasks(actor: string, kind: Task['kind']): Promise<Task[]> {
    return this.#set.on(actor, ({ file }) => readTasks(file.reader, actor, kind));
  }

  due(query: DueQuery): Promise<DueTask[]> {
    return this.#set.track(async () => {
      const cursorShard = query.after ? this.shardIndex(query.after.actor) : 0;
      const pages = this.#set.all.map(({ file }, index) => readDue(file.reader, query, index - cursorShard));
      const candidates = (await Promise.all(pages)).flat();
      return candidates.sort((a, b) => a.dueAtMs - b.dueAtMs).slice(0, query.limit);
    });
  }

  deadLetters(actor: string, messageId?: string): Promise<StoredDeadLetter[]> {
    return this.#set.on(actor, ({ file }) => readDeadLetters(file.reader, actor, LATEST, messageId));
  }

  actorsWithDeadLetters(after: string | undefined, limit: number): Promise<string[]> {
    return this.#set.page(after, limit, ({ file }, ...page) =>
      readLetterHolders(file.scanner, ...page, LATEST),
    );
  }

  actors(query: ActorQuery): Promise<ActorSummary[]> {
    return this.#set.page(query.after, query.limit, async ({ file }, after, limit) => {
      const states = await findStates(file.scanner, { ...query, after, limit }, false);
      return states.map(({ variables: _variables, ...summary }) => summary);
    });
  }

  /** Pages through every address that the store holds anything for, as a copy to another store needs. */
  inventory(after: string | undefined, limit: number): Promise<ActorInventory[]> {
    return this.#set.page(after, limit, ({ file }, ...page) => readInventory(file.scanner, ...page));
  }

  counts(): Promise<ActorCounts[]> {
    return this.#set.track(async () =>
      countsOf((await Promise.all(this.#set.all.map(({ file }) => readTallies(file)))).flat()),
    );
  }

  putVersion(version: StoredVersion): Promise<void> {
    return this.#set.track(() => putVersion(this.#first.writer, version));
  }

  versions(): Promise<StoredVersion[]> {
    return this.#set.track(() => this.#chartVersions());
  }

  /** Asserts quads, each in the shard of its graph's name. */
  async insertQuads(quads: readonly Quad[]): Promise<void> {
    return this.#changeQuads(quadList('insertQuads', quads), insertQuads);
  }

  /** Retracts asserted quads. Those that derive from journals stay. */
  async removeQuads(quads: readonly Quad[]): Promise<void> {
    return this.#changeQuads(quadList('removeQuads', quads), removeQuads);
  }

  /** Retracts the quads that were inserted into a graph. Those that derive from journals stay. */
  async clearGraph(graph: string): Promise<void> {
    checkText('clearGraph', graph, 'the IRI of a graph');
    return this.#set.on(graph, ({ file }) => inTransaction(file, (sql) => clearGraph(sql, graph)));
  }

  query(sparql: string, options?: QueryOptions): Promise<QueryResult> {
    return this.#set.track(() => answerQuery(this.quads, sparql, options));
  }

  async close(): Promise<void> {
    await Promise.all([this.#leases.close(), this.#set.close()]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #chartVersions(): Promise<StoredVersion[]> {
    return readVersions(this.#first.reader);
  }

  #sourceAt(cuts: readonly Cut[]): QuadSource {
    return joinSources(
      this.#set.all.map((journal, index) =>
        shardSource(journal, cuts[index]!, async () => (index === 0 ? this.#chartVersions() : [])),
      ),
    );
  }

  async #changeQuads(
    quads: readonly Quad[],
    change: (sql: Sql, quads: readonly Quad[]) => Promise<void>,
  ): Promise<void> {
    await this.#set.scatter(
      quads,
      ({ graph }) => graph.value,
      ({ file }, share) => inTransaction(file, (sql) => change(sql, share)).then(() => []),
    );
  }
}

function actorOf({ actor }: { actor: string }): string {
  return actor;
}
