import { messageOf } from '@vertep/core';
import type { Snapshot } from '@vertep/store';
import type { ActorState } from '../actor/state/state.js';
import { saving } from '../actor/turn/saving.js';
import type { Commits } from './commits.js';
import { COMMIT, type Questions } from './effects.js';

/** A snapshot larger than this waits until the journal has grown by its size. */
const SMALL_SNAPSHOT_BYTES = 16_384;

/** Says when an actor is due for a snapshot, and puts that into its next commit. */
export class Snapshots {
  readonly #commits: Commits;
  readonly #questions: Questions;
  #lastPosition = 0;
  /** How many more bytes the journal must grow to outweigh the last snapshot. */
  #debt = 0;
  #hasWarned = false;

  constructor(commits: Commits, questions: Questions) {
    this.#commits = commits;
    this.#questions = questions;
  }

  /** Counts an entry's bytes, and says whether a snapshot should follow it. */
  isDueAfter(position: number, bytes: number, interval: number): boolean {
    if (this.#debt > 0) this.#debt -= bytes;
    if (interval === 0 || position - this.#lastPosition < interval || this.#debt > 0) return false;
    this.#lastPosition = position;
    return true;
  }

  /** This is the newest snapshot, if there is any. */
  startFrom(snapshot: Snapshot | undefined): void {
    const bytes = snapshot?.body.length ?? 0;
    this.#lastPosition = snapshot?.position ?? 0;
    if (this.#debt !== Infinity) this.#debt = bytes > SMALL_SNAPSHOT_BYTES ? bytes : 0;
  }

  /** @returns Whether it is over. A large one is not, nor one that waits for its code, and the state must stay as it is until `taken` or `failed`. */
  take(state: ActorState): boolean {
    const steps = snapshotInSteps(state);
    try {
      const first = saving.ifLoaded && steps.next();
      if (first?.done) this.taken(first.value);
      else this.#questions.ask({ kind: 'snapshot', steps });
      return first?.done === true;
    } catch (error) {
      this.failed(error);
      return true;
    }
  }

  taken(snapshot: Snapshot): void {
    this.startFrom(snapshot);
    this.#commits.write().snapshot = snapshot;
    this.#questions.effects.emit(COMMIT);
  }

  failed(error: unknown): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    const message = `No snapshot is taken, so activation replays more of the journal: ${messageOf(error)}`;
    this.#questions.effects.emit({ kind: 'log', level: 'warn', message });
  }

  /** The store does not take this actor's snapshots, so none is due from now on. */
  refused(error: unknown): void {
    this.#debt = Infinity;
    this.failed(error);
  }
}

/** `saving` must be loaded before the first step. */
function* snapshotInSteps(state: ActorState): Generator<void, Snapshot> {
  return yield* saving.loaded.snapshotInSteps(state);
}
