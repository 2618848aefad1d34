import { messageOf } from '@vertep/core';
import {
  CompactedError,
  CorruptionError,
  type Entry,
  ErasedError,
  type Snapshot,
  type Storage,
  StorageError,
} from '@vertep/store';
import { type ActorState, newActor } from '../../actor/state/state.js';
import { detailOf } from '../../actor/turn/detail.js';
import type { Draft, TakenTransition } from '../../actor/turn/draft.js';
import { replayEntry, versionsFor } from '../../actor/turn/replay.js';
import { saving } from '../../actor/turn/saving.js';
import type { Work } from '../../shell/work.js';
import type { Logger } from '../../common/logger.js';
import type { Registry } from '../charts/registry.js';
import type { Scheduler, Steps } from '../scheduler.js';
import { ReplayDivergenceError } from '../../common/errors.js';

const ENTRIES_PER_PAGE = 500;

/** Whether an actor waits for a replay, or only a reader does. */
export type Purpose = 'loads' | 'reads';

interface Ports {
  storage: Pick<Storage, 'head' | 'read' | 'snapshot' | 'deletion'>;
  registry: Registry;
  scheduler: Scheduler;
  work: Work;
  logger: Logger;
}

/** Rebuilds actors from their snapshots and entries, in turns with other work. */
export class Journals {
  readonly #ports: Ports;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** The actor after an entry, without touching its activation. */
  async stateAfter(address: string, position: number, purpose: Purpose = 'reads'): Promise<ActorState> {
    const snapshot = position > 0 ? await this.#ports.storage.snapshot(address, position) : undefined;
    return this.rebuild(address, { snapshot, entries: [] }, position, purpose);
  }

  /** The actor after an entry, from a snapshot at or before it, and any entries after that one already read. */
  async rebuild(
    address: string,
    { snapshot, entries }: { snapshot: Snapshot | undefined; entries: readonly Entry[] },
    position: number,
    purpose: Purpose,
  ): Promise<ActorState> {
    const { storage, registry, scheduler, logger } = this.#ports;
    let state: ActorState | undefined;
    while (snapshot && !state) {
      try {
        state = await scheduler.run(purpose, this.restore(address, snapshot));
      } catch (error) {
        if (error instanceof StorageError) throw error;
        logger.warn(`The snapshot at entry ${snapshot.position} is passed over: ${messageOf(error)}`, {
          actor: address,
        });
        snapshot = await storage.snapshot(address, snapshot.position - 1);
        entries = [];
      }
    }
    state ??= newActor(address, registry.placeholder);
    try {
      if (entries.length > 0) await scheduler.run(purpose, this.#replayAll(state, entries));
      await this.#replayRange(state, state.position + 1, position, purpose);
    } catch (error) {
      if (error instanceof CompactedError) return this.#rebuildFromStart(address, position, purpose);
      if (!(error instanceof ReplayDivergenceError)) throw error;
      const repairs = await this.repairsAfter(address, error.position);
      const last = repairs.findLast((at) => at <= position);
      if (repairs.length === 0) throw error;
      if (last === undefined)
        throw new ReplayDivergenceError(
          address,
          error.position,
          'the turn cannot be made again as it ran',
          repairs[0],
        );
      await this.#replayRange(state, last, position, purpose);
    }
    return state;
  }

  /**
   * Does a reading that takes several calls of the store. If the actor of this generation is erased meanwhile, the
   * reading may have met a gap, or a new actor's entries at the same address, so its outcome does not count.
   * @throws ErasedError
   */
  async unlessErased<Result>(
    address: string,
    generation: number,
    read: () => Promise<Result>,
  ): Promise<Result> {
    const [outcome] = await Promise.allSettled([read()]);
    const now = await this.#ports.storage.deletion.extent(address);
    if (now.erased || now.generation !== generation) throw new ErasedError();
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }

  /** The state that the entry after a position can be replayed on. A repair entry needs none, so it may have no session. */
  async stateToGoOnFrom(address: string, position: number): Promise<ActorState> {
    try {
      return await this.stateAfter(address, position);
    } catch (error) {
      if (!(error instanceof ReplayDivergenceError)) throw error;
      if ((await this.#ports.storage.read(address, position + 1, 1))[0]?.kind !== 'repair') throw error;
      return Object.assign(newActor(address, this.#ports.registry.placeholder), { position });
    }
  }

  /** The state before the first entry that a journal keeps. */
  async stateAtStart(address: string): Promise<ActorState> {
    return this.stateFrom(address, (await this.#ports.storage.deletion.start(address))?.snapshot);
  }

  /** The state that a snapshot holds or, with none, that before entry 1. */
  async stateFrom(address: string, snapshot: Snapshot | undefined): Promise<ActorState> {
    const { scheduler, registry } = this.#ports;
    return snapshot
      ? scheduler.run('reads', this.restore(address, snapshot))
      : newActor(address, registry.placeholder);
  }

  /** The positions of the repair entries after one. */
  async repairsAfter(address: string, position: number): Promise<number[]> {
    const positions: number[] = [];
    for await (const page of this.pages(address, position + 1, await this.#ports.storage.head(address)))
      for (const entry of page) if (entry.kind === 'repair') positions.push(entry.position);
    return positions;
  }

  /** The entries from one position to another, a page at a time. */
  async *pages(address: string, from: number, to: number): AsyncGenerator<Entry[], void> {
    while (from <= to) {
      const page = await this.#page(address, from, Math.min(ENTRIES_PER_PAGE, to - from + 1));
      yield page;
      from += page.length;
    }
  }

  /** The state that a snapshot holds. */
  *restore(address: string, snapshot: Snapshot): Steps<ActorState> {
    if (!saving.ifLoaded) yield this.#ports.work.track(saving.load());
    const { openSnapshotInSteps, stateOfSnapshotInSteps, versionsIn } = saving.loaded;
    const saved = yield* openSnapshotInSteps(address, snapshot);
    yield this.#ports.registry.require(versionsIn(saved));
    return yield* stateOfSnapshotInSteps(address, snapshot.position, saved, this.#ports.registry);
  }

  /** Applies the entry that follows on from a state, and checks its digest. Nothing is sent or logged. */
  *replay(state: ActorState, entry: Entry, trace?: (transition: TakenTransition) => void): Steps<Draft> {
    const { registry } = this.#ports;
    const detail = detailOf(entry);
    if (detail?.after !== undefined && !saving.ifLoaded) yield this.#ports.work.track(saving.load());
    yield state.position === 0 || detail ? registry.require(versionsFor(entry, detail)) : undefined;
    return replayEntry(state, registry, entry, detail, trace);
  }

  /** For when a compaction has come between two reads, or no later snapshot can be used. */
  async #rebuildFromStart(address: string, position: number, purpose: Purpose): Promise<ActorState> {
    const { snapshot } = (await this.#ports.storage.deletion.start(address)) ?? {};
    if (!snapshot) throw new ErasedError();
    if (snapshot.position > position) {
      const error = new CompactedError(address, snapshot.position + 1);
      // Another process has taken the actor far on meanwhile. A load that is tried again finds it there.
      throw purpose === 'loads' ? new StorageError(error.message) : error;
    }
    await this.stateFrom(address, snapshot).catch((error: unknown) => {
      if (!(error instanceof CorruptionError)) throw error;
      throw new CorruptionError(
        `The journal of ${address} begins at entry ${snapshot.position + 1}, and its snapshot there is damaged. Restore the store from a backup.`,
      );
    });
    return this.rebuild(address, { snapshot, entries: [] }, position, purpose);
  }

  async #page(address: string, from: number, limit: number): Promise<Entry[]> {
    const { storage } = this.#ports;
    try {
      const page = await storage.read(address, from, limit);
      if (page[0]?.position === from) return page;
      throw new CorruptionError(`The journal of ${address} lacks entry ${from}.`);
    } catch (error) {
      if (!(error instanceof CorruptionError)) throw error;
      const { erased, generation, head } = await storage.deletion.extent(address);
      throw erased || (generation > 0 && head < from) ? new ErasedError() : error;
    }
  }

  async #replayRange(state: ActorState, from: number, to: number, purpose: Purpose): Promise<void> {
    for await (const page of this.pages(state.address, from, to))
      await this.#ports.scheduler.run(purpose, this.#replayAll(state, page));
  }

  *#replayAll(state: ActorState, entries: readonly Entry[]): Steps<void> {
    for (const entry of entries) yield* this.replay(state, entry);
  }
}
