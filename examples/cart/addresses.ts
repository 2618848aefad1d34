import { Address } from 'vertep/web';

export const CART_TYPE = 'https://example.org/charts/cart';
export const ORDER_TYPE = 'https://example.org/charts/order';

/** The shop has no accounts. The key is a hash of the browser's secret, so only that browser can claim it. */
export async function addressesFor(secret: string): Promise<{ key: string; cart: string; order: string }> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(secret));
  const key = Array.from(new Uint8Array(digest, 0, 16), (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  );
  return { key, cart: Address.virtualActor(CART_TYPE, key), order: Address.virtualActor(ORDER_TYPE, key) };
}
