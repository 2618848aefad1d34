/**
 * Stands in for your payment provider. A job may run again after a crash, so pass `key` on as the provider's
 * idempotency key.
 */
export async function charge(amount: number, key: string): Promise<string> {
  if (amount > 1000) throw new Error('The amount is over the limit of 1000.');
  return `receipt for ${key}`;
}
