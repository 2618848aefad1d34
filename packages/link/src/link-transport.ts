import type { Envelope, Transport } from '@vertep/runtime';
import type { Link } from './link.js';
import { WEBSOCKET_PROCESSOR, coveringNames } from './routing.js';

/** Stands for every address. */
const ANY = '';

/** The WebSocket Event I/O Processor. A send waits, in its outbox, until an open link leads to its receiver. */
export class LinkTransport implements Transport {
  readonly types: readonly string[] = [WEBSOCKET_PROCESSOR, 'websocket'];
  readonly waitsForPeer: boolean = true;
  readonly #links = new SetsByName<Link>();
  readonly #waiting = new SetsByName<() => void>();
  /** The waiting sends of each signal. They share one listener, since Node warns of a leak at eleven. */
  readonly #waitingBySignal = new WeakMap<AbortSignal, Set<() => void>>();

  /**
   * Routes to a link the actors that `names` cover, or without `names` all. Of several links, the newest is used.
   * @returns A function that takes the link out again.
   */
  add(link: Link, names: readonly string[] = [ANY]): () => void {
    const remove = this.#links.add(names, link);
    for (const wake of this.#waiting.get(names)) wake();
    return remove;
  }

  async deliver(envelope: Envelope, { signal }: { signal: AbortSignal }): Promise<void> {
    const names = [ANY, ...coveringNames(envelope.to).reverse()];
    for (;;) {
      signal.throwIfAborted();
      const link = this.#links.get(names).findLast(({ isClosed }) => !isClosed);
      if (!link) await this.#nextLink(names, signal);
      else if (await link.deliver(envelope, signal)) return;
    }
  }

  #nextLink(names: string[], signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        stopWaiting();
        sameSignal.delete(wake);
        resolve();
      };
      const stopWaiting = this.#waiting.add(names, wake);
      const sameSignal = this.#wokenBy(signal).add(wake);
    });
  }

  #wokenBy(signal: AbortSignal): Set<() => void> {
    const known = this.#waitingBySignal.get(signal);
    if (known) return known;
    const wakers = new Set<() => void>();
    this.#waitingBySignal.set(signal, wakers);
    signal.addEventListener('abort', () => wakers.forEach((wake) => wake()));
    return wakers;
  }
}

class SetsByName<Item> {
  readonly #sets = new Map<string, Set<Item>>();

  add(names: readonly string[], item: Item): () => void {
    for (const name of names) this.#sets.set(name, (this.#sets.get(name) ?? new Set<Item>()).add(item));
    return () => {
      for (const name of names) {
        const set = this.#sets.get(name);
        if (set?.delete(item) && set.size === 0) this.#sets.delete(name);
      }
    };
  }

  get(names: readonly string[]): Item[] {
    return names.flatMap((name) => [...(this.#sets.get(name) ?? [])]);
  }
}
