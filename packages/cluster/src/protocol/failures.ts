import { LimitError, VertepError, messageOf } from '@vertep/core';
import { AddressError, UndeliverableError } from '@vertep/runtime';
import { ErasedError, StorageError } from '@vertep/store';
import { ClusterError } from '../common/errors.js';
import type { Failure } from './frames.js';

/** An error, for the node that asked. */
export function failureOf(error: unknown): Failure {
  return {
    name: error instanceof Error ? error.name : 'Error',
    code: error instanceof VertepError ? error.code : 'peer-failed',
    message: messageOf(error),
    limit: error instanceof LimitError ? error.limit : undefined,
  };
}

/** The error again, in its own class if callers and outboxes tell that class from others. */
export function errorOf({ name, code, message, limit }: Failure): VertepError {
  if (limit !== undefined) return new LimitError(limit, message);
  if (name === 'AddressError') return new AddressError(code, message);
  if (name === 'ClusterError') return new ClusterError(code, message);
  if (name === 'UndeliverableError') return new UndeliverableError(message);
  if (name === 'ErasedError') return new ErasedError();
  if (name === 'StorageError') return new StorageError(message);
  return Object.assign(new VertepError(code, message), { name });
}

/** Whether the failure says only that the node asked does not run the actor. */
export function isMoved({ name }: Failure): boolean {
  return name === 'MovedError' || name === 'NodeStateError';
}
