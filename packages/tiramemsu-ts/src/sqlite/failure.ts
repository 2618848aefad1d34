import { messageOf, VertepError } from '@vertep/core';
import { CorruptionError, StorageError } from '@vertep/store';
import { resultCodeOf } from './driver.js';

const ADVICE = new Map([
  ['SQLITE_BUSY', 'Another process has held its lock for too long. Try again, or raise lockTimeoutMs.'],
  ['SQLITE_FULL', 'Free some disk space and try again.'],
  ['SQLITE_IOERR', 'Check the disk and its free space, and try again.'],
  ['SQLITE_CANTOPEN', 'Check the path and its permissions.'],
  ['SQLITE_READONLY', 'Check its permissions.'],
]);

/** What SQLite or the file system threw, as one of the store's errors. */
export function storageFailure(path: string, cause: unknown): VertepError {
  if (cause instanceof VertepError) return cause;
  const code = resultCodeOf(cause) ?? '';
  if (code === 'SQLITE_CORRUPT' || code === 'SQLITE_NOTADB') {
    return new CorruptionError(
      `${path} is damaged or truncated (${messageOf(cause)}). Restore it from a backup.`,
      { cause },
    );
  }
  return new StorageError(`Cannot use ${path}: ${messageOf(cause)}. ${ADVICE.get(code) ?? ''}`.trimEnd(), {
    cause,
  });
}

/** The result code behind an error from `storageFailure`. */
export function causeCodeOf(thrown: unknown): string | undefined {
  return thrown instanceof Error ? resultCodeOf(thrown.cause) : undefined;
}
