import {
  type Engine,
  type EngineInput,
  type EngineState,
  type EngineTurn,
  type OutcomeStep,
  type Session,
  encodeValue,
  messageOf,
} from '@vertep/core';
import { type Message, stamped } from '@vertep/store';
import { afterCommitTypeOf } from '../state/chart-version.js';
import { childPath } from '../state/child.js';
import { putJob, workerOfKind } from '../state/job.js';
import { chartAt } from '../state/state.js';
import type { Draft } from './draft.js';
import { applyOutcome } from './engine-outcome.js';
import { noteFatal } from './rollback.js';
import { stampOf } from './stamps.js';

/** Starts an actor whose chart has an engine. `given` is what its spawn gave, encoded. */
export function startByEngine(draft: Draft, given: string | undefined): void {
  decide(draft, { memos: new Map(), output: undefined }, (engine, turn) => engine.start(turn, given));
}

/** Gives one message to one of the charts of such an actor. */
export function stepByEngine(draft: Draft, path: string, message: Message): void {
  const kept = (draft.state.session!.engine ??= { memos: new Map(), output: undefined });
  decide(draft, kept, (engine, turn) => engine.step(turn, inputOf(draft, path, message)));
}

/** A live turn asks the engine and records the outcome. Then, like replay, it acts on the record alone. */
function decide(draft: Draft, kept: EngineState, ask: (engine: Engine, turn: EngineTurn) => string): void {
  let text: string | undefined;
  let outcome: unknown;
  try {
    outcome = draft.recording.takeEncoded(
      () => (text = ask(draft.functions!.engine!, new LiveTurn(draft, kept))),
    );
  } catch (error) {
    if (!draft.mayRollBack) throw error;
    // Whatever `errors` says, since an engine that has thrown gives no outcome to go on from.
    return noteFatal(draft, messageOf(error));
  }
  draft.writes?.text(text ?? encodeValue(outcome));
  applyOutcome(draft, kept, outcome as OutcomeStep[]);
}

function inputOf({ state: { address } }: Draft, path: string, message: Message): EngineInput {
  const { name, payload, origin, invokeId, sendId, platform } = message;
  const isOwn = origin !== undefined && (origin === address || origin.startsWith(`${address}/invoke/`));
  const job =
    invokeId === undefined ? undefined : { path: childPath(path, invokeId), isPlatform: platform === true };
  return { path, name, payload, isOwn, timerId: isOwn ? sendId : undefined, job };
}

class LiveTurn implements EngineTurn {
  readonly address: string;
  readonly position: number;
  readonly time: number;
  readonly mostMicrosteps: number;
  readonly kept: EngineState;
  readonly #draft: Draft;

  constructor(draft: Draft, kept: EngineState) {
    this.address = draft.state.address;
    this.position = draft.position;
    this.time = draft.time;
    this.mostMicrosteps = draft.limits.microsteps;
    this.kept = kept;
    this.#draft = draft;
  }

  sessionAt(path: string): Session | undefined {
    return path ? chartAt(this.#draft.state, path)?.session : this.#draft.state.session;
  }

  childPath(parent: string, invokeId: string): string {
    return childPath(parent, invokeId);
  }

  timers(): { path: string; id: string }[] {
    return Array.from(this.#draft.state.agenda ?? []).flatMap(({ owner, message: { sendId } }) =>
      sendId === undefined ? [] : { path: owner, id: sendId },
    );
  }

  log(label: string | undefined, value: unknown): void {
    (this.#draft.notes ??= []).push({ kind: 'log', label, value });
  }

  /** Replay makes no job, so the entry need not hold the work. Its result goes to nobody, as with a job from outside. */
  afterCommit(work: string): void {
    const { address, position, time } = this;
    const draft = this.#draft;
    const { session, version, paused } = draft.state;
    draft.countBytes({ payload: work });
    // The first entry may hold both the start and a message.
    const id = `${address}/entry/${position}/actions/${session ? 1 : 0}`;
    const worker = workerOfKind(afterCommitTypeOf(address.slice(0, address.lastIndexOf('/'))));
    draft.writeJob(
      putJob(
        { id, worker, handle: null, createdAtMs: time, paused },
        {
          kind: 'outside',
          key: stamped(id, stampOf(draft.cause, work)),
          isKept: false,
          name: version.iri,
          payload: work,
        },
      ),
    );
  }
}
