import type { Entry } from './entry.js';

/** A page of entries ends with the one that brings its bodies to this size. */
export const ENTRY_PAGE_BYTES: number = 8 * 1024 * 1024;

/** About the size of an entry's body: the length of the parts that can be long. */
export function entryLength({ input, sends, detail }: Entry): number {
  let length = (input?.payload?.length ?? 0) + (input?.raw?.length ?? 0) + (detail?.length ?? 0);
  for (const send of sends) length += send.payload?.length ?? 0;
  return length;
}
