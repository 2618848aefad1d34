import { isDeepStrictEqual } from 'node:util';
import { VertepError } from '@vertep/core';

/** @throws VertepError with the code `copy-differs`, unless the two are equal. */
export function compare(what: string, original: unknown, copy: unknown): void {
  if (isDeepStrictEqual(original, copy)) return;
  throw new VertepError(
    'copy-differs',
    `The copy differs in ${what}. Stop every node on both stores, and copy again into a new schema.`,
  );
}
