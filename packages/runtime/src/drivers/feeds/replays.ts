import type { EntryRecord, Scalar, Storage } from '@vertep/store';
import type { ActorState } from '../../actor/state/state.js';
import { ReplayDivergenceError } from '../../common/errors.js';
import type { Journals } from '../journal/journals.js';
import type { Steps } from '../scheduler.js';
import { awaited } from './awaited.js';

/** How many actors are kept, so that the next entry of one costs a turn and not a load. */
const KEPT_ACTORS = 2048;

interface Ports {
  storage: Pick<Storage, 'deletion'>;
  journals: Pick<Journals, 'stateAfter' | 'stateToGoOnFrom' | 'repairsAfter' | 'replay'>;
}

/** An actor after an entry. It changes with the next call for that actor. */
export interface Replayed {
  state: ActorState;
  variables: [name: string, value: Scalar | null][];
}

/** Replays entries for a feed, where the store does not hold all that a change needs. */
export class Replays {
  readonly #ports: Ports;
  /** The one that was used longest ago comes first. */
  readonly #states = new Map<string, ActorState>();
  /** For an actor whose replay diverges, the repair entry from which it goes on. */
  readonly #repairs = new Map<string, number>();

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  forget(actor: string): void {
    this.#states.delete(actor);
    this.#repairs.delete(actor);
  }

  /**
   * Gives undefined for an entry that a later record stands in for: its actor has been erased since it was read, or
   * it cannot be made again and a repair follows.
   */
  *after(record: EntryRecord): Steps<Replayed | undefined> {
    const { storage, journals } = this.#ports;
    const { actor, entry } = record;
    if (entry.position < (this.#repairs.get(actor) ?? 0)) return undefined;
    const kept = this.#states.get(actor);
    this.forget(actor);
    try {
      const replayed = yield* this.#replay(record, kept?.position === entry.position - 1 ? kept : undefined);
      this.#states.set(actor, replayed.state);
      if (this.#states.size > KEPT_ACTORS) this.#states.delete(this.#states.keys().next().value!);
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

  *#replay({ actor, entry, followsGap }: EntryRecord, kept: ActorState | undefined): Steps<Replayed> {
    const { journals } = this.#ports;
    if (followsGap) {
      const state = yield* awaited(journals.stateAfter(actor, entry.position));
      return { state, variables: [...(state.shownVariables ?? [])] };
    }
    const state = kept ?? (yield* awaited(journals.stateToGoOnFrom(actor, entry.position - 1)));
    const before = new Map(state.shownVariables);
    yield* journals.replay(state, entry);
    const after = state.shownVariables ?? new Map<string, Scalar>();
    const variables: Replayed['variables'] = [...after].filter(
      ([name, value]) => entry.kind === 'repair' || !Object.is(before.get(name), value),
    );
    for (const name of before.keys()) if (!after.has(name)) variables.push([name, null]);
    return { state, variables };
  }
}
