import { VertepError } from '@vertep/core';
import { StorageError } from '@vertep/store';
import type { Settings } from '../settings.js';

/** Whether trying again cannot help, as with a damaged journal. */
export function isLasting(error: unknown): boolean {
  return error instanceof VertepError && !(error instanceof StorageError);
}

/** The wait after so many faults in a row. The first retry is at once. */
export function storageBackoffMs(faults: number, { failureBackoffMs }: Settings): number {
  return faults <= 1 ? 0 : Math.max(1, Math.min(50 * 2 ** (faults - 2), failureBackoffMs));
}
