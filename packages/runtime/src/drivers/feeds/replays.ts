import { type Entry, type EntryRecord, type Storage, entryLength } from '@vertep/store';
import type { ActorState } from '../../actor/state/state.js';
import { ReplayDivergenceError } from '../../common/errors.js';
import type { Journals } from '../journal/journals.js';
import type { Steps } from '../scheduler.js';
import { awaited } from './awaited.js';
import { type Variables, changedVariables, storedVariables } from './variables.js';

/** How many actors are kept, so that the next entry of one costs a turn and not a load. */
const KEPT_ACTORS = 2048;
/** An actor is let go once its entries that needed no replay come to this size. */
const MOST_BYTES_BEHIND = 8192;
const LOADS_AT_ONCE = 32;

/** Copies variables out of an actor: those that are named, or all. */
export type VariableCopier = (state: ActorState, names?: readonly string[]) => Steps<Variables>;

interface Ports {
  storage: Pick<Storage, 'deletion'>;
  journals: Pick<Journals, 'stateAfter' | 'stateToGoOnFrom' | 'repairsAfter' | 'replay'>;
}

/** An actor after an entry. It changes with the next call for that actor. */
export interface Replayed {
  state: ActorState;
  variables: Variables;
}

interface Kept {
  state: ActorState;
  /** The entries after the state, which are replayed only if a later one must be. */
  behind: Entry[];
  bytesBehind: number;
}

const positionOf = ({ state, behind }: Kept): number => state.position + behind.length;

/** Whether only replay can tell which variables a record's entry changed. */
export function lacksVariables({ change, followsGap }: EntryRecord): boolean {
  return change === 'unknown' || followsGap || change?.isPartial === true;
}

/** Replays entries for a feed, where the store does not hold all that a change needs. */
export class Replays {
  readonly #ports: Ports;
  readonly #copy: VariableCopier;
  /** The one that was used longest ago comes first. */
  readonly #kept = new Map<string, Kept>();
  /** For an actor whose replay diverges, the repair entry from which it goes on. */
  readonly #repairs = new Map<string, number>();

  constructor(ports: Ports, copy: VariableCopier) {
    this.#ports = ports;
    this.#copy = copy;
  }

  forget(actor: string): void {
    this.#kept.delete(actor);
    this.#repairs.delete(actor);
  }

  /** Takes note of an entry that needed no replay. */
  pass({ actor, entry }: EntryRecord): void {
    const kept = this.#kept.size > 0 ? this.#kept.get(actor) : undefined;
    if (!kept || positionOf(kept) !== entry.position - 1) return;
    kept.behind.push(entry);
    if ((kept.bytesBehind += entryLength(entry)) > MOST_BYTES_BEHIND) this.#kept.delete(actor);
  }

  /** Whether `after` would have to read this record's actor from the store. */
  mustLoad({ actor, entry, followsGap }: EntryRecord): boolean {
    return entry.position > 1 && !followsGap && !this.#kept.has(actor) && !this.#repairs.has(actor);
  }

  /** Loads the first few actors of some records side by side. A failure shows when `after` tries again. */
  async loadAhead(records: Iterable<EntryRecord>): Promise<void> {
    const loads = new Map<string, Promise<ActorState> | undefined>();
    for (const record of records) {
      const { actor, entry } = record;
      if (loads.has(actor) || this.#kept.has(actor)) continue;
      loads.set(
        actor,
        this.mustLoad(record) ? this.#ports.journals.stateToGoOnFrom(actor, entry.position - 1) : undefined,
      );
      if (loads.size === LOADS_AT_ONCE) break;
    }
    for (const load of await Promise.allSettled(Array.from(loads.values(), async (each) => each)))
      if (load.status === 'fulfilled' && load.value) this.#keep(load.value);
  }

  /**
   * Gives undefined for an entry that a later record stands in for: its actor has been erased since it was read, or
   * it cannot be made again and a repair follows.
   */
  *after(record: EntryRecord): Steps<Replayed | undefined> {
    const { storage, journals } = this.#ports;
    const { actor, entry } = record;
    if (entry.position < (this.#repairs.get(actor) ?? 0)) return undefined;
    const kept = this.#kept.get(actor);
    this.forget(actor);
    try {
      const replayed = yield* this.#replay(
        record,
        kept && positionOf(kept) === entry.position - 1 ? kept : undefined,
      );
      this.#keep(replayed.state);
      return replayed;
    } catch (error) {
      const { erased, head } = yield* awaited(storage.deletion.extent(actor));
      if (erased || head < entry.position) return undefined;
      if (!(error instanceof ReplayDivergenceError)) throw error;
      const [repair] = yield* awaited(journals.repairsAfter(actor, entry.position));
      if (repair === undefined) throw error;
      this.#repairs.set(actor, repair);
      return undefined;
    }
  }

  #keep(state: ActorState): void {
    this.#kept.set(state.address, { state, behind: [], bytesBehind: 0 });
    if (this.#kept.size > KEPT_ACTORS) this.#kept.delete(this.#kept.keys().next().value!);
  }

  *#replay(record: EntryRecord, kept: Kept | undefined): Steps<Replayed> {
    const { journals } = this.#ports;
    const { actor, entry, change, followsGap } = record;
    if (followsGap) {
      const state = yield* awaited(journals.stateAfter(actor, entry.position));
      return { state, variables: yield* changedVariables({}, yield* this.#copy(state)) };
    }
    const state = kept?.state ?? (yield* awaited(journals.stateToGoOnFrom(actor, entry.position - 1)));
    // A repair follows on from any state, and the entries before it may not replay.
    if (entry.kind !== 'repair') for (const each of kept?.behind ?? []) yield* journals.replay(state, each);
    const isWhole = entry.kind === 'repair';
    const before = isWhole ? {} : lacksVariables(record) ? yield* this.#copy(state) : undefined;
    yield* journals.replay(state, entry);
    if (before) return { state, variables: yield* changedVariables(before, yield* this.#copy(state)) };
    return { state, variables: storedVariables(typeof change === 'object' ? change.variables : []) };
  }
}
