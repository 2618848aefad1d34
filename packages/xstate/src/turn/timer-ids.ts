/**
 * The ids of one actor's timers. If XState sets a timer under the id of a pending one, both fire, `cancel` reaches only
 * the later, and reaches none once either has fired. Vertep would cancel both, so the later gets a number after its id.
 */
export class TimerIds {
  readonly pending = new Set<string>();
  /** For each id that was used twice at once, the number of the timer that `cancel` reaches, or 0. */
  readonly clashes: Map<string, number>;

  constructor(clashes: Record<string, number> = {}) {
    this.clashes = new Map(Object.entries(clashes));
  }

  /** Gives the id that a new timer is stored under. */
  set(id: string, newNumber: () => number): string {
    if (this.pending.has(id) || this.clashes.has(id)) this.clashes.set(id, newNumber());
    const stored = this.#reachedBy(id);
    this.pending.add(stored);
    return stored;
  }

  /** Gives the stored id of the timer that is cancelled, if there is one. */
  cancel(id: string): string | undefined {
    const stored = this.#reachedBy(id);
    if (!this.pending.has(stored)) return undefined;
    this.ended(stored);
    return stored;
  }

  /** A timer has fired, or is cancelled. */
  ended(stored: string): void {
    this.pending.delete(stored);
    if (this.clashes.size === 0) return;
    const id = this.#idOf(stored);
    if (!this.clashes.has(id)) return;
    if (Array.from(this.pending).some((other) => this.#idOf(other) === id)) this.clashes.set(id, 0);
    else this.clashes.delete(id);
  }

  #reachedBy(id: string): string {
    return this.clashes.has(id) ? `${id}#${this.clashes.get(id)}` : id;
  }

  #idOf(stored: string): string {
    return this.clashes.has(stored) ? stored : stored.replace(/#\d+$/, '');
  }
}
