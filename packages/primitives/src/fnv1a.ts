import { codeUnitAt } from './code-unit.js';

const OFFSET_BASIS = 0x811c9dc5;
const PRIME = 0x01000193;

/**
 * The 32-bit FNV-1a hash of a text's UTF-16 code units, which for ASCII are its bytes. Shard placement and
 * stored checksums rest on it, so it can never change. Pass an earlier result as `seed` to continue it.
 */
export function fnv1a(text: string, seed: number = OFFSET_BASIS): number {
  let hash = seed | 0;
  const { length } = text;
  for (let i = 0; i < length; i++) hash = Math.imul(hash ^ codeUnitAt(text, i), PRIME);
  return hash >>> 0;
}
