import { VertepError, decodeValue, encodeValue } from '@vertep/core';
import type { Observable, Subscription } from 'rxjs';
import type { Node } from './node.js';
import { follow } from '../shell/abort.js';
import {
  HANDLE_METHODS,
  type HandleAnswer,
  type HandleMethod,
  type HandleRequest,
  type StreamMethod,
  failureOf,
} from './handle-protocol.js';

/** Answers the calls of one handle. */
export class HandleServer {
  readonly #node: Node;
  readonly #port: MessagePort;
  readonly #watches = new Map<number, Subscription>();
  readonly #calls = new Set<Promise<void>>();
  #stopFollowing: (() => void) | undefined;

  constructor(node: Node, port: MessagePort) {
    this.#node = node;
    this.#port = port;
  }

  listen(stopping: AbortSignal): void {
    if (stopping.aborted) return void this.#close();
    this.#stopFollowing = follow(stopping, () => void this.#close());
    this.#port.addEventListener('close', () => void this.#close());
    this.#port.onmessage = ({ data }: MessageEvent<HandleRequest | null>) => {
      if (data?.type === 'call') this.#call(data);
      else if (data?.type === 'unwatch') this.#watches.get(data.id)?.unsubscribe();
      else void this.#close();
    };
  }

  #call({ id, method, args }: Extract<HandleRequest, { type: 'call' }>): void {
    const running =
      method === 'watch' || method === 'emitted'
        ? this.#watch(id, method, args)
        : this.#run(id, method, args);
    const call = running
      .catch((error: unknown) => this.#fail(id, error))
      .finally(() => this.#calls.delete(call));
    this.#calls.add(call);
  }

  async #run(id: number, method: HandleMethod, args: string): Promise<void> {
    if (!HANDLE_METHODS.includes(method)) {
      throw new VertepError('invalid-argument', `A handle cannot call ${method}. Call it on the node.`);
    }
    const result: unknown = await Reflect.apply(
      this.#node[method],
      this.#node,
      decodeValue(args) as unknown[],
    );
    this.#answer({ type: 'value', id, value: encodeValue(result) });
  }

  async #watch(id: number, method: StreamMethod, args: string): Promise<void> {
    const items = Reflect.apply(
      this.#node[method],
      this.#node,
      decodeValue(args) as unknown[],
    ) as Observable<unknown>;
    const subscription = items.subscribe({
      next: (item) => this.#answer({ type: 'value', id, value: encodeValue(item) }),
      error: (error: unknown) => this.#fail(id, error),
      complete: () => this.#answer({ type: 'end', id }),
    });
    this.#watches.set(id, subscription);
    subscription.add(() => this.#watches.delete(id));
  }

  #fail(id: number, error: unknown): void {
    this.#answer({ type: 'end', id, failure: failureOf(error) });
  }

  #answer(answer: HandleAnswer): void {
    this.#port.postMessage(answer);
  }

  /** A send that the node finished while it closed still gets its receipt. */
  async #close(): Promise<void> {
    this.#stopFollowing?.();
    this.#port.onmessage = null;
    for (const subscription of this.#watches.values()) subscription.unsubscribe();
    await Promise.all(this.#calls);
    this.#answer({ type: 'close' });
    this.#port.close();
  }
}
