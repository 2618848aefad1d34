/** A payment provider. */
export interface Gateway {
  /** Takes the money once for each key. It rejects if the provider cannot be reached. */
  charge(customer: string, cents: number, key: string): Promise<'paid' | 'declined'>;
}

/** A stand-in that loses every third answer, after it has taken the money. */
export class FlakyGateway implements Gateway {
  /** The customers whose cards it declines. */
  readonly declining = new Set<string>();
  /** What it has taken, by key. */
  readonly payments = new Map<string, { customer: string; cents: number }>();
  calls = 0;

  async charge(customer: string, cents: number, key: string): Promise<'paid' | 'declined'> {
    if (!this.declining.has(customer)) this.payments.set(key, { customer, cents });
    if (++this.calls % 3 === 0) throw new Error('The gateway timed out.');
    return this.payments.has(key) ? 'paid' : 'declined';
  }
}
