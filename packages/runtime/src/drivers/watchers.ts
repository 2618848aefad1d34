/** Tells those who watch an actor that its journal has grown. */
export class Watchers {
  readonly #byActor = new Map<string, Set<() => void>>();

  /** @returns A function that ends the watch. */
  add(actor: string, notify: () => void): () => void {
    const watchers = this.#byActor.get(actor) ?? new Set();
    this.#byActor.set(actor, watchers.add(notify));
    return () => {
      if (watchers.delete(notify) && watchers.size === 0) this.#byActor.delete(actor);
    };
  }

  notify(actor: string): void {
    if (this.#byActor.size > 0) this.#byActor.get(actor)?.forEach((notify) => notify());
  }
}
