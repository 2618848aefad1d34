import { type ErrorEffect, encodeValue } from '@vertep/core';
import type { Message, StoredDeadLetter } from '@vertep/store';
import type { Envelope } from '../../common/envelope.js';
import { RolledBackError } from '../../common/errors.js';
import { type TurnError, describeError } from '../../common/turn-error.js';
import type { RunningChart } from '../state/state.js';
import type { EntryDetail } from './detail.js';
import type { Draft } from './draft.js';

// Errors fail closed. A live turn that leaves an `error.execution` unhandled throws a `RolledBackError`. Its host drops
// the state, loads the actor again, and journals the same input with `rollbackDetail`.

/** A loop can raise any number of errors, with messages of any length, and an entry must stay small. */
const MOST_ERRORS = 100;
const LONGEST_MESSAGE = 2000;

/** Keeps an error that a chart raised, and notes whether it dooms the turn. */
export function noteError(draft: Draft, chart: RunningChart, effect: ErrorEffect): void {
  const { name, message, state, handled } = effect;
  const error: TurnError = {
    message: shortened(message),
    ...(state !== undefined && { state }),
    handled,
  };
  const fatal = !draft.fatal && !handled && name === 'error.execution' && rollsBack(draft, chart);
  if (fatal) draft.fatal = error;
  if (fatal || (draft.errors?.length ?? 0) < MOST_ERRORS) (draft.errors ??= []).push(error);
}

/** Dooms a live turn, whatever its type says of errors. */
export function noteFatal(draft: Draft, message: string): void {
  draft.fatal = { message: shortened(message), handled: false };
  (draft.errors ??= []).push(draft.fatal);
}

function shortened(message: string): string {
  return message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}…` : message;
}

function rollsBack({ mayRollBack, state, charts }: Draft, { path, machine }: RunningChart): boolean {
  const ofChild = path ? machine.chart.errors : undefined;
  return (
    mayRollBack &&
    (ofChild ?? charts.errorsOption(state.address) ?? state.version.machine.chart.errors) !== 'continue'
  );
}

/** Ends a turn that must have no effect. */
export function throwIfDoomed(draft: Draft, input: Message | undefined): void {
  const { state, position, fatal, errors } = draft;
  if (fatal) throw new RolledBackError(state.address, position, input?.messageId, fatal, errors!);
}

/**
 * The detail of the entry that stands for a turn that was rolled back. It is undefined if the actor has moved on
 * since, or has another input first: the turn might now go well.
 */
export function rollbackDetail(
  error: RolledBackError,
  position: number,
  input: Message,
): EntryDetail | undefined {
  if (error.position !== position || error.messageId !== input.messageId) return undefined;
  return { rolledBack: error.reason, errors: error.errors };
}

/** The dead letter that a turn makes of its input, if it makes one. */
export function deadLetterOf(draft: Draft, input: Message | undefined): StoredDeadLetter | undefined {
  const { refusal: reason, detail, time } = draft;
  if (reason === undefined) return undefined;
  return { message: draft.withheld ?? input!, reason, detail: detail?.rolledBack ?? detail?.failed, time };
}

/** The dead letter of a message whose actor could not start. There is no entry for it. */
export function failedStartLetter(error: RolledBackError, message: Message, time: number): StoredDeadLetter {
  return { message, reason: 'error', detail: error.reason, time };
}

/**
 * The answer to a request whose turn was rolled back. It is for an `ask`, whose caller cannot wait for a redrive; an
 * actor's request stays open.
 */
export function refusalOf({ message, reason, detail }: StoredDeadLetter): Envelope | undefined {
  const { messageId, origin, correlationId: answers } = message;
  if (reason !== 'error' || origin === undefined || answers === undefined) return undefined;
  const payload = encodeValue({ message: detail, code: 'rolled-back' });
  return {
    to: origin,
    message: { messageId: `${messageId}/refusal`, name: 'error.execution', payload, answers },
  };
}

/** What the log says of an error that no transition took. */
export function warningOf({ name, ...error }: ErrorEffect): string {
  return `${name}: ${describeError(error)}`;
}
