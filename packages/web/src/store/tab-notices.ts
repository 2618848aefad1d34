/** Tells the other tabs and workers that have a database open which actors this one has written to, and hears the same of them. */
export class TabNotices {
  readonly #channel: BroadcastChannel;
  readonly #listeners = new Map<string, Set<() => void>>();
  #isClosed = false;

  constructor(databaseId: string) {
    this.#channel = new BroadcastChannel(`vertep:${databaseId}`);
    this.#channel.onmessage = ({ data }: MessageEvent<string[]>) => {
      for (const actor of data) this.#listeners.get(actor)?.forEach((notify) => notify());
    };
  }

  tell(actors: string[]): void {
    if (!this.#isClosed) this.#channel.postMessage(actors);
  }

  /** @returns A function that stops the listening. */
  listen(actor: string, notify: () => void): () => void {
    const listeners = this.#listeners.get(actor) ?? new Set();
    this.#listeners.set(actor, listeners.add(notify));
    return () => {
      if (listeners.delete(notify) && listeners.size === 0) this.#listeners.delete(actor);
    };
  }

  close(): void {
    this.#isClosed = true;
    this.#channel.close();
  }
}
