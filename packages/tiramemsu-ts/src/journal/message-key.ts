import { codeUnitAt, fnv1a } from '@vertep/primitives';
import { hashOf } from '../file/addresses.js';
import { toSqlText } from '../sqlite/text.js';

const LONGEST_COUNTER = 8;

/**
 * A message id as 32 bits, for the index. Keys may collide: a match is checked against the entry.
 * An id that ends in a dot and a base-36 counter gets its stem's hash plus the counter, so a run of such ids
 * fills neighbouring pages of the index.
 */
export function messageKey(messageId: string): number {
  let counter = 0;
  let weight = 1;
  const end = Math.max(0, messageId.length - 1 - LONGEST_COUNTER);
  for (let i = messageId.length - 1; i >= end; i--) {
    const code = codeUnitAt(messageId, i);
    if (code === 0x2e) return (fnv1a(messageId.slice(0, i)) + counter) | 0;
    if (code >= 0x30 && code <= 0x39) counter += (code - 0x30) * weight;
    else if (code >= 0x61 && code <= 0x7a) counter += (code - 0x61 + 10) * weight;
    else break;
    weight *= 36;
  }
  return fnv1a(messageId) | 0;
}

/** The id of a send begins with its sender's address, which must not stay in the receiver once the entry has gone. */
const STEM_OF_A_SEND = /^(?=.*\/entry\/)[ -~]+$/;

/** The stem of kept ids, as the file has it. */
export function storedStem(stem: string): string {
  return STEM_OF_A_SEND.test(stem) ? `!${hashOf(stem)}` : toSqlText(stem);
}
