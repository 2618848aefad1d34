import { createHmac, timingSafeEqual } from 'node:crypto';

const SEAL_LENGTH = 22;

/**
 * A mark that only this identity can make. A peer shows it to prove that what it answers or refuses was sent to it,
 * which needs no look-up, and so still works once the journal has been compacted.
 */
export function sealOf(secret: string, parts: (string | undefined)[]): string {
  return createHmac('sha256', secret).update(JSON.stringify(parts)).digest('base64url').slice(0, SEAL_LENGTH);
}

export function isSeal(given: string, secret: string, parts: (string | undefined)[]): boolean {
  const [shown, right] = [Buffer.from(given), Buffer.from(sealOf(secret, parts))];
  return shown.length === right.length && timingSafeEqual(shown, right);
}
