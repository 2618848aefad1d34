import { VertepError } from '../errors.js';
import { decodeValue, encodeValue } from '../values/index.js';

/** A value that a recording can hold. */
export type Recordable = string | number | bigint | boolean | null | undefined;

/**
 * The values of one entry that its chart and its input do not determine. A live turn computes each and keeps it;
 * replay reads them back in the same order, and computes none.
 */
export class Recording {
  /** In replay, the values. In a live turn, their encoded texts. */
  readonly #values: unknown[];
  readonly #stored: string | undefined;
  #read = 0;

  /** @param stored The `text` of the turn that is being replayed. */
  constructor(stored?: string) {
    this.#stored = stored;
    this.#values = stored === undefined ? [] : (decodeValue(stored) as unknown[]);
  }

  take<Value extends Recordable>(compute: () => Value): Value {
    if (this.#stored !== undefined) return this.#next() as Value;
    const value = compute();
    this.#values.push(encodeValue(value));
    return value;
  }

  /** As `take`, for any value. `compute` gives its encoded text, which must have no shared references. */
  takeEncoded(compute: () => string): unknown {
    if (this.#stored !== undefined) return this.#next();
    const text = compute();
    this.#values.push(text);
    return decodeValue(text);
  }

  #next(): unknown {
    if (this.#read < this.#values.length) return this.#values[this.#read++];
    throw new VertepError('replay-divergence', 'The turn needs more values than its entry recorded.');
  }

  /** What the entry must keep, if anything. */
  get text(): string | undefined {
    if (this.#values.length === 0) return undefined;
    return this.#stored ?? `[${this.#values.join()}]`;
  }
}
