import type { VertepError } from '@vertep/core';
import type {
  BegunErasure,
  Compaction,
  DeletionStore,
  EndedActor,
  EndedQuery,
  Erasure,
  JournalExtent,
  JournalStart,
  StoreUsage,
  Tombstone,
} from '../deletion/deletion-store.js';
import { addressHash } from '../deletion/address-hash.js';
import { nextTombstone, supersedes } from '../deletion/tombstones.js';
import { UsageTally } from '../deletion/usage.js';
import { ConflictError, ErasedError } from '../journal/errors.js';
import { endOf } from '../journal/state-times.js';
import type { ActorWrite } from '../journal/write.js';
import type { ActorJournal } from './actor-journal.js';
import { SortedSet, compareText } from './sorted-set.js';

/** The rest of a `MemoryStore`. */
interface Tables {
  journals: Map<string, ActorJournal>;
  isBusy(actor: string): boolean;
  /** Removes all of an actor but its journal, and tells subscriptions. Gives the ids of the jobs that were running. */
  remove(actor: string, nowMs: number): string[];
  compacted(actor: string, first: number): void;
}

type End = [type: string, endedAtMs: number, actor: string];

const compareEnds = (a: End, b: End): number =>
  compareText(a[0], b[0]) || a[1] - b[1] || compareText(a[2], b[2]);

/** Erasure and compaction in a `MemoryStore`. */
export class MemoryDeletion implements DeletionStore {
  readonly #tables: Tables;
  readonly #tombstones = new Map<string, Tombstone>();
  readonly #hashes = new SortedSet(compareText);
  readonly #unfinished = new Set<string>();
  readonly #ends = new SortedSet(compareEnds);
  readonly #endOf = new Map<string, End>();

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  /** `extent`, at once. */
  extentOf(actor: string): JournalExtent {
    const journal = this.#tables.journals.get(actor);
    const isUnfinished = this.#unfinished.has(actor);
    if (journal && !isUnfinished)
      return { first: journal.first, head: journal.head, generation: journal.generation, erased: false };
    const tombstone = this.#tombstones.size > 0 ? this.#tombstones.get(addressHash(actor)) : undefined;
    const erased = isUnfinished || (tombstone !== undefined && tombstone.generation === undefined);
    return {
      first: journal?.first ?? 1,
      head: journal?.head ?? 0,
      generation: tombstone?.generation ?? 0,
      erased,
    };
  }

  /** Why a write comes too late for its actor, if it does. */
  check({ actor, expected, generation, letterCount }: ActorWrite): VertepError | undefined {
    const extent = this.extentOf(actor);
    if (extent.erased) return new ErasedError();
    const isCurrent =
      (expected ?? extent.head) === extent.head &&
      (generation ?? extent.generation) === extent.generation &&
      (letterCount === undefined || letterCount === (this.#tables.journals.get(actor)?.letterCount ?? 0));
    return isCurrent ? undefined : new ConflictError(actor, expected ?? 0);
  }

  /** Notes whether a write has ended its actor. */
  wrote({ actor, entries = [], changes = [] }: ActorWrite, type: string): void {
    const endedAtMs = endOf(entries, changes);
    if (endedAtMs === undefined) return;
    this.#forgetEnd(actor);
    if (endedAtMs === null) return;
    const end: End = [type, endedAtMs, actor];
    this.#ends.add(end);
    this.#endOf.set(actor, end);
  }

  async extent(actor: string): Promise<JournalExtent> {
    return this.extentOf(actor);
  }

  async beginErasures(erasures: readonly Erasure[], nowMs: number): Promise<(BegunErasure | undefined)[]> {
    return erasures.map(({ actor, reusable, ifEndedAtMs }) => {
      if (ifEndedAtMs !== undefined && this.#endOf.get(actor)?.[1] !== ifEndedAtMs) return undefined;
      const hash = addressHash(actor);
      this.#keep(nextTombstone(hash, this.#tombstones.get(hash), reusable));
      return { runningJobs: this.#begin(actor, nowMs) };
    });
  }

  async purge(actors: readonly string[]): Promise<boolean> {
    for (const actor of actors) if (this.#unfinished.delete(actor)) this.#tables.journals.delete(actor);
    return true;
  }

  async unfinished(limit: number): Promise<string[]> {
    return Array.from(this.#unfinished).slice(0, limit);
  }

  async scrub(): Promise<void> {}

  async tombstones(after: string | undefined, limit: number): Promise<Tombstone[]> {
    const page: Tombstone[] = [];
    for (const hash of this.#hashes.after(after)) {
      if (page.length >= limit) break;
      page.push({ ...this.#tombstones.get(hash)! });
    }
    return page;
  }

  async applyTombstones(tombstones: readonly Tombstone[], nowMs: number): Promise<string[]> {
    const news = new Set<string>();
    for (const tombstone of tombstones) {
      if (!supersedes(tombstone, this.#tombstones.get(tombstone.hash))) continue;
      this.#keep({ ...tombstone });
      news.add(tombstone.hash);
    }
    const actors = Array.from(this.#tables.journals.keys()).filter((actor) => news.has(addressHash(actor)));
    for (const actor of actors) this.#begin(actor, nowMs);
    return actors;
  }

  async ended({ type, untilMs, after, limit }: EndedQuery): Promise<EndedActor[]> {
    const page: EndedActor[] = [];
    for (const end of this.#ends.after(
      after === undefined ? [type, -Infinity, ''] : (JSON.parse(after) as End),
    )) {
      const [itsType, endedAtMs, actor] = end;
      if (itsType !== type || endedAtMs > untilMs || page.length >= limit) break;
      page.push({ actor, endedAtMs, isBusy: this.#tables.isBusy(actor), cursor: JSON.stringify(end) });
    }
    return page;
  }

  async start(actor: string): Promise<JournalStart | undefined> {
    return this.#tables.journals.get(actor)?.start;
  }

  async receivers(actor: string): Promise<string[]> {
    return this.#tables.journals.get(actor)?.receivers ?? [];
  }

  async compact(compaction: Compaction): Promise<boolean> {
    const { actor, snapshot } = compaction;
    const { first, head, generation, erased } = this.extentOf(actor);
    if (erased || first !== compaction.first || generation !== compaction.generation) return false;
    if (snapshot.position < first || snapshot.position >= head) return false;
    this.#tables.journals.get(actor)!.compact(compaction);
    this.#tables.compacted(actor, snapshot.position + 1);
    return true;
  }

  async usage(): Promise<StoreUsage> {
    const tally = new UsageTally();
    for (const journal of this.#tables.journals.values()) journal.measure(tally);
    tally.addPart('tombstones', 32 * this.#tombstones.size);
    return tally.usage();
  }

  async shrink(): Promise<void> {}

  #keep(tombstone: Tombstone): void {
    this.#tombstones.set(tombstone.hash, tombstone);
    this.#hashes.add(tombstone.hash);
  }

  #begin(actor: string, nowMs: number): string[] {
    if (!this.#tables.journals.has(actor) || this.#unfinished.has(actor)) return [];
    this.#unfinished.add(actor);
    this.#forgetEnd(actor);
    return this.#tables.remove(actor, nowMs);
  }

  #forgetEnd(actor: string): void {
    const end = this.#endOf.get(actor);
    if (end) this.#ends.delete(end);
    this.#endOf.delete(actor);
  }
}
