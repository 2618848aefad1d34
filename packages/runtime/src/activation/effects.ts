import type { KnownMessage, Snapshot, Task } from '@vertep/store';
import type { ActorState } from '../actor/state/state.js';
import type { Mail } from './mail.js';
import type { Batch } from './outbox.js';

/** Something that an activation needs from outside. Its driver gives it the `Answer` of the same kind. */
export type Question =
  /** All that the store holds of the actor. */
  | { kind: 'load'; afterMs: number }
  /** Only the state at a position, once `ready` has resolved. */
  | { kind: 'restore'; position: number; afterMs: number; ready?: Promise<unknown> | undefined }
  /** Whether the actor already has this mail's id. */
  | { kind: 'look-up'; mail: Mail }
  /** With `due`: search the wake index for mail that is not held. With `work`: read the actor's `work` tasks. */
  | { kind: 'check-mail'; due: boolean; work: boolean }
  /** All the actor's stored mail. */
  | { kind: 'read-mail' }
  /** Up to what time timers may fire, given that mail which was stored before then must go first. */
  | { kind: 'check-timers'; atLeastUntilMs: number }
  /** Run the rest of a snapshot's steps, in turns with other work. */
  | { kind: 'snapshot'; steps: Generator<void, Snapshot> }
  | { kind: 'wait'; ms: number };

/** What came of a `Question`. */
export type Answer =
  | {
      kind: 'load';
      state: ActorState;
      letterCount: number;
      snapshot: Snapshot | undefined;
      tasks: readonly Task[];
    }
  | { kind: 'restore'; state: ActorState }
  | { kind: 'look-up'; mail: Mail; known: KnownMessage | undefined }
  | { kind: 'check-mail'; work: readonly Task[] }
  | { kind: 'read-mail'; tasks: readonly Task[] }
  | { kind: 'check-timers'; untilMs: number }
  | { kind: 'snapshot'; snapshot: Snapshot }
  | { kind: 'wait' }
  | { kind: 'failure'; of: Question['kind']; error: unknown };

/** Something that an activation asks its driver to do. The driver never calls back before `emit` has returned. */
export type Effect =
  /** The node lacks functions of the actor's chart, so the actor must wait for one that has them. */
  | { kind: 'lacks-code'; version: string; missing: readonly string[] }
  /** Call `step` until it gives false. */
  | { kind: 'run' }
  /** Call `beginCommit`. A write that is not urgent only marks sends as delivered, and may wait for company. */
  | { kind: 'commit'; urgent: boolean }
  /** Call `hear` with the answer and this epoch. */
  | { kind: 'ask'; epoch: number; question: Question }
  /** Call `delivered` or, if the sends are for a worker, `makeJobs`. */
  | { kind: 'deliver'; batch: Batch }
  /** Abort its deliveries. */
  | { kind: 'abort'; reason: unknown }
  | { kind: 'log'; level: 'warn' | 'error'; message: string }
  /** The actor cannot run, and trying again will not help. */
  | { kind: 'broken'; error: unknown }
  /** The actor makes work for itself or for others faster than it can be done. */
  | { kind: 'runaway'; message: string };

export const RUN: Effect = { kind: 'run' };
export const COMMIT: Effect = { kind: 'commit', urgent: true };
export const COMMIT_LATER: Effect = { kind: 'commit', urgent: false };

/** Asks a driver questions, and tells the answers that still count from those that do not. */
export class Questions {
  readonly effects: Effects;
  #epoch = 0;

  constructor(effects: Effects) {
    this.effects = effects;
  }

  ask(question: Question): void {
    this.effects.emit({ kind: 'ask', epoch: this.#epoch, question });
  }

  /** Nothing that was asked so far is wanted any more. */
  withdraw(): void {
    this.#epoch++;
  }

  isCurrent(epoch: number): boolean {
    return epoch === this.#epoch;
  }
}

/** Takes an activation's effects. */
export interface Effects {
  emit(effect: Effect): void;
}
