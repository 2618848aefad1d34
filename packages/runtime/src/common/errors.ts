import { VertepError } from '@vertep/core';
import { type TurnError, describeError } from './turn-error.js';

export { AddressError, InvalidEventError } from '@vertep/store';

/** A chart type, worker or migration was refused. */
export class RegisterError extends VertepError {}

/** The node is not started, or is closed. */
export class NodeStateError extends VertepError {}

/** The node stopped at its `crashAt` point. */
export class SimulatedCrashError extends VertepError {
  constructor(point: string) {
    super('simulated-crash', `The node crashed at ${point}, as its crashAt setting asks. Create a new node.`);
  }
}

/** No reply came in time. The message itself may still be handled. */
export class AskTimeoutError extends VertepError {
  constructor(to: string, timeoutMs: number) {
    super('ask-timeout', `${to} sent no vt:reply within ${timeoutMs} ms. It may still handle the event.`);
  }
}

/** An `ask` was answered with an error. */
export class AskFailedError extends VertepError {
  constructor(to: string, reason: string, options?: ErrorOptions) {
    super('ask-failed', `${to} will not reply: ${reason}`, options);
  }
}

/** A chart's code failed and no transition took the error, so the turn had no effect. `spawn` rejects with it. */
export class RolledBackError extends VertepError {
  /** The position that the turn would have had. */
  readonly position: number;
  /** The id of the turn's input. Undefined if it was the actor's start that failed. */
  readonly messageId: string | undefined;
  /** The error that ended the turn, with its state. */
  readonly reason: string;
  /** Every error of the turn, handled or not. */
  readonly errors: TurnError[];

  constructor(
    actor: string,
    position: number,
    messageId: string | undefined,
    fatal: TurnError,
    errors: TurnError[],
  ) {
    const reason = describeError(fatal);
    super(
      'rolled-back',
      `The ${messageId === undefined ? 'start' : 'turn'} of ${actor} is rolled back: ${reason}`,
    );
    this.position = position;
    this.messageId = messageId;
    this.reason = reason;
    this.errors = errors;
  }
}

/** Replay did not arrive at what the journal recorded. */
export class ReplayDivergenceError extends VertepError {
  /** The first entry that differs. */
  readonly position: number;

  constructor(actor: string, position: number, what: string, repairedAt?: number) {
    const wayOn =
      repairedAt === undefined
        ? `The actor will not run on a wrong state. Run \`vertep repair ${actor}\`, or call node.repair.`
        : `Entry ${repairedAt} repaired it, so its states can be read from there on.`;
    super('replay-divergence', `Replay of ${actor} diverges at entry ${position}: ${what}. ${wayOn}`);
    this.position = position;
  }
}

/** A chart version is neither registered nor stored. */
export class MissingVersionError extends VertepError {
  constructor(version: string) {
    super('missing-version', `The chart version ${version} is not available. Register that chart again.`);
  }
}

/** A migration or a fork was refused, and nothing was changed. */
export class MigrateError extends VertepError {}

/** The actor is not placed on this node. */
export class MovedError extends VertepError {
  constructor(actor: string) {
    super('moved', `${actor} does not run on this node at present. Send again with the same id.`);
  }
}

/** Thrown by a transport for a message that no retry will deliver. The sender gets `error.communication`. */
export class UndeliverableError extends VertepError {
  constructor(message: string, options?: ErrorOptions) {
    super('undeliverable', message, options);
  }
}

/** Thrown by a worker for a failure that no retry will mend. */
export class NonRetryableError extends VertepError {
  constructor(message: string, options?: ErrorOptions) {
    super('non-retryable', message, options);
  }
}
