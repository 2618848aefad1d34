import { VertepError } from '@vertep/core';

/** The actor is not as its writer last saw it: another has added an entry or a dead letter. */
export class ConflictError extends VertepError {
  constructor(actor: string, expected: number) {
    super(
      'conflict',
      `The journal of ${actor} has changed since position ${expected}. Read it again and retry.`,
    );
  }
}

/** The write carried an epoch that a later one has replaced. */
export class FencedError extends VertepError {
  constructor(scope: string, epoch: number) {
    super('fenced', `Epoch ${epoch} of ${scope} has been replaced. This writer must step down.`);
  }
}

/** The store lacks a capability that the call needs. */
export class UnsupportedError extends VertepError {
  constructor(message: string) {
    super('unsupported', message);
  }
}

/** A write broke the store's contract, such as by leaving a gap. */
export class InvalidWriteError extends VertepError {
  constructor(message: string) {
    super('invalid-write', message);
  }
}

/** The store failed. A commit that fails this way may or may not have happened. */
export class StorageError extends VertepError {
  constructor(message: string, options?: ErrorOptions) {
    super('storage', message, options);
  }
}

/** Stored data is damaged. Retrying does not help. */
export class CorruptionError extends VertepError {
  constructor(message: string, options?: ErrorOptions) {
    super('corrupt', message, options);
  }
}

/** The actor has been erased. The message leaves its address out, since senders keep the errors that they get. */
export class ErasedError extends VertepError {
  constructor() {
    super('erased', 'The actor has been erased, so it takes no messages and has no history.');
  }
}

/** The entry was dropped by retention. */
export class CompactedError extends VertepError {
  /** The position of the first entry that is kept. */
  readonly first: number;

  constructor(actor: string, first: number) {
    super('compacted', `The journal of ${actor} has been compacted, and now begins at entry ${first}.`);
    this.first = first;
  }
}
