/** A window is kept in about this many parts, however high its limit is. */
const PARTS = 32;

/** The attempts that have lately begun, so that no span of `perMs` holds more than `limit`. It is kept as a worker's note. */
export class RateWindow {
  readonly #limit: number;
  readonly #perMs: number;
  readonly #nowMs: number;
  /** Oldest first: when a part's first and last attempts began, and how many it has. */
  readonly #parts: [firstMs: number, lastMs: number, count: number][];
  #used = 0;

  constructor({ limit, perMs }: { limit: number; perMs: number }, note: string | null, nowMs: number) {
    this.#limit = limit;
    this.#perMs = perMs;
    this.#nowMs = nowMs;
    const parts = JSON.parse(note ?? '[]') as [number, number, number][];
    // What a clock that ran far ahead has noted would otherwise hold the worker up for as long.
    this.#parts = parts.filter(([, lastMs]) => lastMs > nowMs - perMs && lastMs < nowMs + perMs + 60_000);
    for (const [, , count] of this.#parts) this.#used += count;
  }

  get isFull(): boolean {
    return this.#used + 1 > this.#limit;
  }

  /** When its oldest attempts stop counting. */
  get freesAtMs(): number {
    return (this.#parts[0]?.[1] ?? this.#nowMs) + this.#perMs;
  }

  get note(): string {
    return JSON.stringify(this.#parts);
  }

  count(): void {
    const last = this.#parts.at(-1);
    this.#used++;
    if (!last || this.#nowMs - last[0] > this.#perMs / PARTS) this.#parts.push([this.#nowMs, this.#nowMs, 1]);
    else last.splice(1, 2, Math.max(last[1], this.#nowMs), last[2] + 1);
  }
}
