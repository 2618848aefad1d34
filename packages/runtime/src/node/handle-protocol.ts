import { LimitError, ValueError, VertepError, messageOf } from '@vertep/core';
import { CorruptionError, StorageError } from '@vertep/store';
import * as errors from '../common/errors.js';
import * as versionErrors from '../common/version-errors.js';

/** The methods of `Node` that a handle may call. */
export const HANDLE_METHODS = [
  'send',
  'ask',
  'spawn',
  'pause',
  'resume',
  'terminate',
  'rewind',
  'state',
  'stateAt',
  'explain',
  'journal',
  'find',
  'count',
  'timers',
  'pendingTimers',
  'unsent',
  'deadLetters',
  'jobs',
  'retryJob',
  'cancelJob',
] as const;

/** One of `HANDLE_METHODS`. */
export type HandleMethod = (typeof HANDLE_METHODS)[number];

/** The methods of `Node` that give a handle an `Observable`. */
export type StreamMethod = 'watch' | 'emitted';

/**
 * From a handle to its node. Arguments and results go through the value codec: structured cloning would flatten
 * a class instance that `send` refuses, and cannot carry XML.
 */
export type HandleRequest =
  | { type: 'call'; id: number; method: HandleMethod | StreamMethod; args: string }
  | { type: 'unwatch'; id: number }
  | { type: 'close' };

/** From a node to its handle. A call gets one `value` and a watch any number, and then `end`. */
export type HandleAnswer =
  | { type: 'value'; id: number; value: string }
  | { type: 'end'; id: number; failure?: Failure }
  | { type: 'close' };

/** An error, as it travels. Cloning would lose its class and its `code`. */
export interface Failure {
  name: string;
  message: string;
  fields: Record<string, string | number>;
}

/** Named here, since a minifier renames classes, and the two ends may be separate bundles. */
const ERROR_CLASSES: Record<string, { prototype: Error }> = {
  ...errors,
  ...versionErrors,
  CorruptionError,
  LimitError,
  StorageError,
  ValueError,
  VertepError,
};

/** The form in which an error travels. */
export function failureOf(error: unknown): Failure {
  if (!(error instanceof Error)) return { name: 'Error', message: messageOf(error), fields: {} };
  const own = Object.entries(error).filter(([, value]) => ['string', 'number'].includes(typeof value));
  const known = Object.keys(ERROR_CLASSES).find((name) => ERROR_CLASSES[name] === error.constructor);
  const name = known ?? (error instanceof VertepError ? 'VertepError' : 'Error');
  return { name, message: error.message, fields: Object.fromEntries(own) };
}

/** The inverse of `failureOf`. */
export function errorOf({ name, message, fields }: Failure): Error {
  const error = Object.assign(new Error(message), fields);
  return Object.setPrototypeOf(error, (ERROR_CLASSES[name] ?? Error).prototype) as Error;
}
