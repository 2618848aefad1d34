import { NodeStateError } from '../common/errors.js';

/** Where a node is in its life. Only a started node takes messages. */
export type NodeStatus = 'new' | 'started' | 'closing' | 'closed' | 'crashed';

/** A node's status, which only moves forwards. */
export class Life {
  readonly #stopping = new AbortController();
  #status: NodeStatus = 'new';
  #crash: Error | undefined;

  get status(): NodeStatus {
    return this.#status;
  }

  get isStarted(): boolean {
    return this.#status === 'started';
  }

  get isStopped(): boolean {
    return this.#status === 'closed' || this.#status === 'crashed';
  }

  /** Aborts when the node has closed or crashed. */
  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  start(): void {
    if (this.#status !== 'new') throw this.refusal();
    this.#status = 'started';
  }

  beginClosing(): void {
    if (this.isStarted) this.#status = 'closing';
  }

  /** Stops at once. With an error, it has crashed. */
  stop(crash?: Error): void {
    if (this.isStopped) return;
    this.#status = crash ? 'crashed' : 'closed';
    this.#crash = crash;
    this.#stopping.abort(this.refusal());
  }

  /** Why the node takes no work at present. */
  refusal(): Error {
    if (this.#crash) return this.#crash;
    return this.#status === 'new'
      ? new NodeStateError(
          'not-started',
          'The node is not started. Call `await node.start()` before sending.',
        )
      : new NodeStateError('closed', 'The node is closed. Send to another node, with the same message id.');
  }
}
