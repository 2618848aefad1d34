const MOST_BUCKETS = 10_000;

/** A token bucket for each caller. It holds one second's worth, and may be overdrawn once. */
export class RateLimit {
  readonly #perSecond: number;
  /** By caller, when its bucket will be full again. The caller that was charged last comes last. */
  readonly #fullAtMs = new Map<string, number>();

  constructor(perSecond: number) {
    this.#perSecond = perSecond;
  }

  allows(caller: string): boolean {
    return (this.#fullAtMs.get(caller) ?? 0) - performance.now() < 1000;
  }

  charge(caller: string, tokens: number): void {
    const fromMs = Math.max(this.#fullAtMs.get(caller) ?? 0, performance.now());
    this.#fullAtMs.delete(caller);
    this.#fullAtMs.set(caller, fromMs + (tokens * 1000) / this.#perSecond);
    if (this.#fullAtMs.size > MOST_BUCKETS) this.#fullAtMs.delete(this.#fullAtMs.keys().next().value!);
  }
}
