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
import type { Message } from '@vertep/store';
import { childPath } from '../state/child.js';
import { Hash } from '../state/hash.js';
import { chartAt } from '../state/state.js';
import type { Draft } from './draft.js';
import { applyOutcome } from './engine-outcome.js';
import { noteFatal } from './rollback.js';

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
  let work: string | undefined;
  let outcome: unknown;
  try {
    outcome = draft.recording.takeEncoded(() => {
      const turn = new LiveTurn(draft, kept);
      text = ask(draft.functions!.engine!, turn);
      // Replay makes no job, so the entry need not hold the work.
      if ((work = turn.work) !== undefined)
        text = `${text.slice(0, -1)}${text === '[]' ? '' : ','}["work","${Hash.begin().text(work).finish()}"]]`;
      return text;
    });
  } catch (error) {
    if (!draft.mayRollBack) throw error;
    // Whatever `errors` says, since an engine that has thrown gives no outcome to go on from.
    return noteFatal(draft, messageOf(error));
  }
  draft.writes?.text(text ?? encodeValue(outcome));
  applyOutcome(draft, kept, outcome as OutcomeStep[], work);
}

function inputOf({ state: { address } }: Draft, path: string, message: Message): EngineInput {
  const { name, payload, origin, invokeId, sendId, platform } = message;
  const isOwn = origin !== undefined && (origin === address || origin.startsWith(`${address}/invoke/`));
  const job =
    invokeId === undefined ? undefined : { path: childPath(path, invokeId), isPlatform: platform === true };
  // A timer that is redriven has left the agenda already, and a later one may have its id.
  const timerId = isOwn && !message.messageId.startsWith('urn:vertep:redrive:') ? sendId : undefined;
  return { path, name, payload, isOwn, timerId, job };
}

class LiveTurn implements EngineTurn {
  readonly address: string;
  readonly position: number;
  readonly time: number;
  readonly mostMicrosteps: number;
  readonly kept: EngineState;
  work: string | undefined;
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

  afterCommit(work: string): void {
    this.work = work;
  }
}
