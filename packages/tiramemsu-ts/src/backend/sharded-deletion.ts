import {
  type BegunErasure,
  type Compaction,
  type DeletionStore,
  type EndedActor,
  type EndedQuery,
  type Erasure,
  type JournalExtent,
  type JournalStart,
  type KeptIds,
  type StoreUsage,
  type Tombstone,
  UsageTally,
  latestTombstones,
} from '@vertep/store';
import { compact, readKeptIds, readReceivers, readStart } from '../deletion/compaction.js';
import { readEnded } from '../deletion/ended.js';
import { applyTombstones, beginErasures, readTombstones } from '../deletion/erasures.js';
import { purge, readUnfinished } from '../deletion/purge.js';
import { emptyLog, measure, shrink } from '../deletion/space.js';
import type { StoreFile } from '../file/store-file.js';
import { readExtent } from '../journal/extent.js';
import type { ShardSet } from './shard-set.js';

/** Erasure and compaction in all shards. */
export class ShardedDeletion implements DeletionStore {
  readonly #set: ShardSet;

  constructor(set: ShardSet) {
    this.#set = set;
  }

  extent(actor: string): Promise<JournalExtent> {
    return this.#set.on(actor, ({ file }) => readExtent(file.reader, actor));
  }

  beginErasures(erasures: readonly Erasure[], nowMs: number): Promise<(BegunErasure | undefined)[]> {
    return this.#set.scatter(
      erasures,
      ({ actor }) => actor,
      ({ file }, share) => beginErasures(file, share, nowMs),
    );
  }

  async purge(actors: readonly string[]): Promise<boolean> {
    const areGone = await this.#set.scatter(actors, String, async ({ file }, share) => {
      const isAll = await purge(file, share);
      return share.map(() => isAll);
    });
    return areGone.every(Boolean);
  }

  async unfinished(limit: number): Promise<string[]> {
    return (await this.#each((file) => readUnfinished(file.reader, limit))).flat().slice(0, limit);
  }

  async scrub(): Promise<void> {
    await this.#each(emptyLog);
  }

  async tombstones(after: string | undefined, limit: number): Promise<Tombstone[]> {
    const pages = await this.#each((file) => readTombstones(file.scanner, after, limit));
    return latestTombstones(pages.flat()).slice(0, limit);
  }

  async applyTombstones(tombstones: readonly Tombstone[], nowMs: number): Promise<string[]> {
    const latest = latestTombstones(tombstones);
    return (await this.#each((file) => applyTombstones(file, latest, nowMs))).flat();
  }

  ended(query: EndedQuery): Promise<EndedActor[]> {
    return this.#set.track(() =>
      readEnded(
        this.#set.all.map(({ file }) => file.scanner),
        query,
      ),
    );
  }

  start(actor: string): Promise<JournalStart | undefined> {
    return this.#set.on(actor, ({ file }) => readStart(file.reader, actor));
  }

  receivers(actor: string): Promise<string[]> {
    return this.#set.on(actor, ({ file }) => readReceivers(file.scanner, actor));
  }

  /** Pages through the ids that an actor's compactions have kept, as a copy to another store needs. */
  keptIds(actor: string, after: KeptIds | undefined, limit: number): Promise<KeptIds[]> {
    return this.#set.on(actor, ({ file }) => readKeptIds(file.scanner, actor, after, limit));
  }

  compact(compaction: Compaction): Promise<boolean> {
    return this.#set.on(compaction.actor, (journal) => compact(journal, compaction));
  }

  async usage(): Promise<StoreUsage> {
    const tally = new UsageTally();
    const freeBytes = await this.#each((file) => measure(file, tally));
    return tally.usage(freeBytes.reduce((sum, bytes) => sum + bytes));
  }

  async shrink(): Promise<void> {
    await this.#each(shrink);
  }

  /** One file after another. */
  #each<Result>(call: (file: StoreFile) => Promise<Result>): Promise<Result[]> {
    return this.#set.track(async () => {
      const results: Result[] = [];
      for (const { file } of this.#set.all) results.push(await call(file));
      return results;
    });
  }
}
