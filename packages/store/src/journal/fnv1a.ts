const OFFSET_BASIS = 0x811c9dc5;
const PRIME = 0x01000193;

/**
 * The 32-bit FNV-1a hash of a text's UTF-16 code units, which for ASCII are its bytes. Shard placement and
 * stored checksums rest on it, so it can never change. Pass an earlier result as `seed` to continue it.
 */
export function fnv1a(text: string, seed: number = OFFSET_BASIS): number {
  let hash = seed | 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), PRIME);
  return hash >>> 0;
}
