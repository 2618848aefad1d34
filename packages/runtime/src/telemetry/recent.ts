/** Keeps at least the `capacity` newest values that it was given, and at most twice as many. */
export class Recent<Value> {
  readonly #capacity: number;
  #newer = new Map<string, Value>();
  #older = new Map<string, Value>();

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get(key: string): Value | undefined {
    return this.#newer.get(key) ?? this.#older.get(key);
  }

  set(key: string, value: Value): void {
    if (this.#newer.size >= this.#capacity)
      [this.#older, this.#newer] = [this.#newer, new Map<string, Value>()];
    this.#newer.set(key, value);
  }
}
