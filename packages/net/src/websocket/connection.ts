import type { IncomingMessage } from 'node:http';
import { messageOf } from '@vertep/core';
import { type Greeting, Link, type LinkTransport } from '@vertep/link';
import type { Envelope, Node, Shell } from '@vertep/runtime';
import type { WebSocket } from 'ws';
import type { Settings } from './options.js';
import { Permit } from './permit.js';

/** Room for the answers that a client which keeps to its window can leave unread. */
const ANSWER_BYTES = 256 * 1024;
/** A close frame has room for 123 bytes. */
const REASON_LENGTH = 120;

/** What the connections of one server share. */
export interface ServerContext {
  node: Node;
  settings: Settings;
  shell: Shell;
  transport: LinkTransport;
}

/** The server's end of one client's link. */
export class Connection {
  readonly #server: ServerContext;
  readonly #socket: WebSocket;
  readonly #link: Link;
  #permit: Permit | undefined;
  #removeRoutes: (() => void) | undefined;

  constructor(server: ServerContext, socket: WebSocket, request: IncomingMessage) {
    const { shell, settings } = server;
    this.#server = server;
    this.#socket = socket;
    this.#link = new Link(
      {
        shell,
        logger: settings.logger,
        write: (frame) => this.#write(frame),
        greeted: (greeting) => void this.#admit(greeting, request),
        receive: (envelope) => this.#receive(envelope),
        closed: (reason) => {
          this.#removeRoutes?.();
          socket.close(1000, reason.slice(0, REASON_LENGTH));
        },
      },
      Math.min(settings.heartbeatMs, 5000),
    );
    socket.on('message', (data, isBinary) => this.#link.read(isBinary ? data : (data as Buffer).toString()));
    // These are the client's faults, such as a frame over the limit. `ws` has told it so in a close frame.
    socket.on('error', () => this.close('The connection failed.'));
    socket.on('close', () => this.close('The connection was closed.'));
  }

  /** Whether the client may speak as this address. */
  covers(address: string): boolean {
    return this.#permit?.covers(address) ?? false;
  }

  /** `reason` must be ASCII. */
  close(reason: string): void {
    this.#link.close(reason);
  }

  #write(frame: string): void {
    if (this.#socket.bufferedAmount > this.#server.settings.maxFrameBytes + ANSWER_BYTES) {
      this.close('The client does not read.');
      this.#socket.terminate();
    } else this.#socket.send(frame);
  }

  async #admit(greeting: Greeting, request: IncomingMessage): Promise<void> {
    const { node, settings, transport } = this.#server;
    const { protocol } = Link;
    if (greeting.type !== 'hello') return this.close('A client begins with a hello.');
    if (greeting.protocol !== protocol) {
      return this.#refuse(`This server speaks protocol ${protocol}, not ${greeting.protocol}.`);
    }
    try {
      const grant = await settings.authorize?.(greeting.credential, request);
      if (!grant) return this.#refuse('The credential was not accepted.');
      this.#permit = new Permit(node, grant);
    } catch (error) {
      settings.logger.error(`The WebSocket authorize hook failed: ${messageOf(error)}`, { error });
      return this.#refuse('The credential could not be checked.');
    }
    const terms = { maxFrameBytes: settings.maxFrameBytes, heartbeatMs: settings.heartbeatMs };
    this.#link.say({ type: 'welcome', protocol, ...terms });
    this.#link.open(terms);
    if (!this.#link.isClosed) this.#removeRoutes = transport.add(this.#link, [...this.#permit.speaksAs]);
  }

  #refuse(reason: string): void {
    this.#link.say({ type: 'refuse', reason });
    this.close(reason);
  }

  async #receive(envelope: Envelope): Promise<void> {
    await this.#permit!.check(envelope);
    await this.#server.node.receive(envelope);
  }
}
