import { on } from 'node:events';
import type { Server } from 'node:http';
import { messageOf } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import { type WebSocket, WebSocketServer } from 'ws';
import { Refusal } from '../common/refusal.js';
import type { Gate } from '../http/gate.js';
import { keepAlive } from '../http/keep-alive.js';
import { LiveFeed } from './live-feed.js';
import type { Mailboxes } from './mailboxes.js';
import type { Connection, Mediator } from './mediator.js';

/** A socket is for clients. It is dropped if none has spoken over it by this time. */
const GREETING_MS = 10_000;
/** Enough for the longest receipt. Messages for others come by POST. */
const LARGEST_FRAME_BYTES = 512 * 1024;

interface Ports {
  gate: Gate;
  mediator: Pick<Mediator, 'take'>;
  mailboxes: Mailboxes;
  logger: Logger;
}

/** The relay's WebSockets. Each frame is one envelope, and proves its own sender. */
export class Sockets {
  readonly #ports: Ports;
  readonly #server = new WebSocketServer({ noServer: true, maxPayload: LARGEST_FRAME_BYTES });
  readonly #feeds = new Map<string, Set<LiveFeed>>();

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  attach(server: Server): void {
    server.on('upgrade', (request, stream, head) => {
      const caller = this.#ports.gate.callerOf(request);
      this.#server.handleUpgrade(request, stream, head, (socket) => void this.#serve(socket, caller));
    });
  }

  /**
   * Has the live connection of a client, or of each, look at the mailbox. A cluster has one for each member. Only the
   * newest is fed, so that each message is decrypted once, and the one before it too while that one is stalled.
   */
  wake(client?: string): void {
    const sets = client === undefined ? this.#feeds.values() : [this.#feeds.get(client) ?? []];
    for (const feeds of sets) {
      for (const feed of [...feeds].reverse()) {
        feed.wake();
        if (!feed.isStalled) break;
      }
    }
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#server.clients) socket.terminate();
  }

  async #serve(socket: WebSocket, caller: string): Promise<void> {
    const { gate, mediator, mailboxes, logger } = this.#ports;
    const greeting = setTimeout(() => socket.terminate(), GREETING_MS).unref();
    // It waits until the frame has left, so that a client which reads nothing is sent no more.
    const send = (envelope: string): Promise<void> =>
      new Promise((resolve) => socket.send(envelope, () => resolve()));
    const fail = (error: unknown): void => {
      if (socket.readyState === socket.OPEN && !(error instanceof Refusal))
        logger.warn(`The connection from ${caller} failed: ${messageOf(error)}`);
      socket.close(1008, error instanceof Refusal ? error.code : 'busy');
    };
    let feed: LiveFeed | undefined;
    const connection: Connection = {
      get isLive() {
        return feed !== undefined;
      },
      heardFromClient: () => clearTimeout(greeting),
      goLive: (client, pack) => {
        connection.stopLive();
        feed = new LiveFeed(client, mailboxes, async (message) => send(await pack(message)), fail);
        this.#feeds.set(client, (this.#feeds.get(client) ?? new Set()).add(feed));
        feed.wake();
      },
      stopLive: () => {
        feed?.stop();
        if (feed) this.#feeds.get(feed.client)!.delete(feed);
        feed = undefined;
      },
    };
    // The loop below gets each error, but one may come after it has ended.
    keepAlive(socket.on('error', () => {}));
    try {
      const frames = on(socket, 'message', { close: ['close'], highWaterMark: 2 }) as AsyncIterable<[Buffer]>;
      for await (const [frame] of frames) {
        const answer = await gate.pass(caller, frame.length, () => mediator.take(String(frame), connection));
        if (answer !== undefined) await send(answer);
      }
    } catch (error) {
      fail(error);
      socket.resume();
    } finally {
      connection.stopLive();
    }
  }
}
