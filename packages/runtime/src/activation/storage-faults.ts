import { VertepError } from '@vertep/core';
import { StorageError } from '@vertep/store';

/** After this many storage faults in a row, those who wait for an actor are told. The actor itself keeps trying. */
export const PATIENCE = 6;

const FIRST_BACKOFF_MS = 50;

/** Whether trying again cannot help, as with a damaged journal. */
export function isLasting(error: unknown): boolean {
  return error instanceof VertepError && !(error instanceof StorageError);
}

/** The wait after so many faults in a row. The first is retried at once. */
export function waitAfter(faults: number, longestMs: number): number {
  return faults === 1 ? 0 : Math.max(1, Math.min(FIRST_BACKOFF_MS * 2 ** (faults - 2), longestMs));
}
