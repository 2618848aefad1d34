import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** What a tombstone has in place of an address: the first 128 bits of its SHA-256, in hexadecimal. */
export function addressHash(address: string): string {
  return bytesToHex(sha256(utf8ToBytes(address)).subarray(0, 16));
}
