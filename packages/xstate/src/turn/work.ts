import { type EngineTurn, encodeValue, messageOf } from '@vertep/core';
import type { Origin } from '../machine/custom-actions.js';
import type { Fields, XEvent, XExecutable } from '../machine/internals.js';
import type { Prepared } from '../machine/prepare.js';
import type { Calls, Surroundings } from '../values/calls.js';
import { storedRef } from '../values/marks.js';
import { storedFields, storedForm } from '../values/stored-form.js';
import type { Member } from './member.js';

/** What XState's actors have done during one turn. */
export class Work {
  readonly turn: EngineTurn;
  /** The members that may have changed. */
  readonly touched: Member[] = [];
  /** The transitions, timers and cancellations, encoded and in order. */
  readonly steps: [Member, string][] = [];
  calls: Calls['calls'] | undefined;
  microsteps = 0;
  /** Why the turn cannot be durable. */
  refusal: Error | undefined;
  #last: { context: Fields; event: Fields; snapshot: unknown } | undefined;

  constructor(turn: EngineTurn) {
    this.turn = turn;
  }

  touch(member: Member): void {
    if (!member.isTouched) this.touched.push(member);
    member.isTouched = true;
  }

  /** Keeps a custom action with its arguments as they are now. Each shares what it can with the one before. */
  call(member: Member, origin: Origin, { info, params }: XExecutable): void {
    const last = this.#last;
    const context = storedFields(info.context, last?.context);
    const event = storedFields(info.event, last?.event) as XEvent;
    const snapshot = storedForm(member.actor._snapshot, last?.snapshot ?? { context });
    // It fails here, where the action is known, if it is going to.
    encodeValue([event, (params = storedForm(params))]);
    this.#last = { context, event, snapshot };
    (this.calls ??= []).push({
      ...surroundingsOf(member),
      machine: (member.source as Prepared).name,
      origin: storedForm(origin, { context, event }) as Origin,
      context,
      event,
      params,
      snapshot,
    });
  }

  emit(event: XEvent): void {
    const emit = storedFields(event, undefined);
    encodeValue(emit);
    (this.calls ??= []).push({ emit });
  }

  /** Logging what cannot be stored must not fail a turn. */
  log(values: unknown[]): void {
    const label = values.length > 1 ? String(values[0]) : undefined;
    try {
      const value = storedForm(values.at(-1));
      encodeValue(value);
      this.turn.log(label, value);
    } catch {
      this.turn.log(label, messageOf(values.at(-1)));
    }
  }
}

export function surroundingsOf({ actor, parent }: Member): Surroundings {
  return { self: storedRef(actor), parent: parent && storedRef(parent.actor) };
}
