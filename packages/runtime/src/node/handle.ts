import { decodeValue, encodeValue } from '@vertep/core';
import { Observable } from '../common/observable.js';
import { NodeStateError } from '../common/errors.js';
import type { Node } from './node.js';
import {
  HANDLE_METHODS,
  type HandleAnswer,
  type HandleMethod,
  type HandleRequest,
  type StreamMethod,
  errorOf,
} from './handle-protocol.js';

/** A node as another thread sees it. Each method does what the node's does, and errors keep their class and code. */
export interface NodeHandle extends Pick<Node, HandleMethod | StreamMethod>, Disposable {
  /** Rejects the calls in flight, completes the watches and closes the port. The node runs on. */
  close(): void;
}

/** What a handle needs of a `MessagePort`, in Node or in a browser. */
export interface HandlePort extends Pick<EventTarget, 'addEventListener'> {
  postMessage(message: unknown): void;
  start(): void;
  close(): void;
}

/** Makes a handle from the port that `node.handle()` gave, in the thread that the port was transferred to. */
export function connectHandle(port: HandlePort): NodeHandle {
  const client = new HandleClient(port);
  const calls = HANDLE_METHODS.map((method) => [method, (...args: unknown[]) => client.call(method, args)]);
  return {
    ...(Object.fromEntries(calls) as Pick<Node, HandleMethod>),
    watch: (...args) => client.watch('watch', args),
    emitted: (...args) => client.watch('emitted', args),
    close: () => client.close(),
    [Symbol.dispose]: () => client.close(),
  };
}

interface Receiver {
  value(value: unknown): void;
  end(error: Error | undefined): void;
}

class HandleClient {
  readonly #port: HandlePort;
  readonly #receivers = new Map<number, Receiver>();
  #lastId = 0;
  #closed = false;

  constructor(port: HandlePort) {
    this.#port = port;
    port.addEventListener('message', (event) => this.#read((event as MessageEvent<HandleAnswer>).data));
    port.addEventListener('close', () => this.close());
    port.start();
  }

  call(method: HandleMethod, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const id = this.#begin(method, args, {
        value: (value) => {
          this.#receivers.delete(id);
          resolve(value);
        },
        end: (error) => reject(error ?? closedError()),
      });
    });
  }

  watch<Item>(method: StreamMethod, args: unknown[]): Observable<Item> {
    return new Observable((subscriber) => {
      const id = this.#begin(method, args, {
        value: (item) => subscriber.next(item as Item),
        end: (error) => (error ? subscriber.error(error) : subscriber.complete()),
      });
      return () => {
        if (this.#receivers.delete(id)) this.#post({ type: 'unwatch', id });
      };
    });
  }

  close(): void {
    if (this.#closed) return;
    // Not every browser tells a port that its other end has closed.
    this.#post({ type: 'close' });
    this.#closed = true;
    this.#port.close();
    for (const receiver of this.#receivers.values()) receiver.end(undefined);
    this.#receivers.clear();
  }

  #begin(method: HandleMethod | StreamMethod, args: unknown[], receiver: Receiver): number {
    if (this.#closed) throw closedError();
    const id = ++this.#lastId;
    this.#post({ type: 'call', id, method, args: encodeValue(args) });
    this.#receivers.set(id, receiver);
    return id;
  }

  #post(request: HandleRequest): void {
    if (!this.#closed) this.#port.postMessage(request);
  }

  #read(answer: HandleAnswer): void {
    if (answer.type === 'close') return this.close();
    const receiver = this.#receivers.get(answer.id);
    if (answer.type === 'value') return receiver?.value(decodeValue(answer.value));
    this.#receivers.delete(answer.id);
    receiver?.end(answer.failure && errorOf(answer.failure));
  }
}

function closedError(): NodeStateError {
  return new NodeStateError(
    'closed',
    'The handle or its node is closed. A send in flight may have been applied: repeat it with the same id.',
  );
}
