import { VertepError } from '@vertep/core';

/** An address is malformed, or names nothing that this node knows. */
export class AddressError extends VertepError {}

/** An event was refused before anything was journaled. */
export class InvalidEventError extends VertepError {
  constructor(message: string) {
    super('invalid-event', message);
  }
}
