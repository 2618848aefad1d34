import { decodeValue } from '@vertep/core';
import type { Message } from '@vertep/store';
import { AskFailedError, AskTimeoutError } from '../errors.js';
import type { Parts } from '../parts.js';
import type { Envelope, Receipt } from './envelope.js';
import type { Waiter } from './mail.js';

const PREFIX = 'urn:vertep:ask:';

export function isAskAddress(address: string): boolean {
  return address.startsWith(PREFIX);
}

/** The callers outside the actor system that wait for a reply. Each has an address for as long as it waits. */
export class Asks {
  readonly #parts: Parts;
  readonly #open = new Map<string, Waiter<unknown> & { to: string }>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async ask(
    to: string,
    message: Message,
    timeoutMs: number,
    send: (request: Message) => Promise<Receipt>,
  ): Promise<unknown> {
    const origin = PREFIX + this.#parts.newId();
    let cancelTimeout: (() => void) | undefined;
    try {
      return await new Promise((resolve, reject) => {
        this.#open.set(origin, { to, resolve, reject });
        cancelTimeout = this.#parts.shell.setTimer(timeoutMs, () =>
          reject(new AskTimeoutError(to, timeoutMs)),
        );
        send({ ...message, origin, correlationId: origin }).catch(reject);
      });
    } finally {
      cancelTimeout?.();
      this.#open.delete(origin);
    }
  }

  /** An answer that nobody waits for is dropped: its caller has been told of the timeout, or is gone. */
  async answer(envelope: Envelope): Promise<Receipt> {
    const { to, message } = envelope;
    const nodeId = to.slice(PREFIX.length, to.lastIndexOf('.'));
    const asker = this.#open.get(to);
    if (nodeId !== this.#parts.nodeId) await this.#parts.placement?.answer?.(nodeId, envelope);
    const data = asker && message.payload !== undefined ? decodeValue(message.payload) : undefined;
    if (message.name === 'vt:reply') asker?.resolve(data);
    else if (message.answers !== undefined) {
      const text = (data as { message?: unknown } | undefined)?.message;
      asker?.reject(
        new AskFailedError(asker.to, typeof text === 'string' ? `${message.name}: ${text}` : message.name),
      );
    }
    return { messageId: message.messageId, outcome: 'journaled' };
  }

  rejectAll(reason: unknown): void {
    for (const asker of this.#open.values()) asker.reject(reason);
  }
}
