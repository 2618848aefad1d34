import { VertepError, messageOf, checkOptions, option } from '@vertep/core';
import { type Greeting, Link, LinkTransport } from '@vertep/link';
import { type Logger, type Node, Shell } from '@vertep/runtime';

const HANDSHAKE_BEAT_MS = 5000;
const FIRST_BACKOFF_MS = 250;

const OPTIONS = {
  url: option.anything,
  credential: option.anything,
  onStatus: option.callback,
  maxBackoffMs: option.atLeast(1),
  WebSocket: option.callback,
  logger: option.anything,
};

/** `refused` means that the server turned the hello down. Like `offline`, it is followed by another attempt. */
export type LinkStatus = 'connecting' | 'open' | 'offline' | 'refused' | 'closed';

/** The settings of `connectWebSocket`. */
export interface ConnectOptions {
  /** Where the server's `serveWebSocket` listens. In a browser it may be relative, such as `/v1/link`. */
  url: string | URL;
  /** What the hello carries. A function is called for each attempt, so it can renew a token. */
  credential?: string | (() => string | Promise<string>) | undefined;
  /** Hears of each change of status, and for `offline` and `refused`, why. */
  onStatus?: ((status: LinkStatus, reason?: string) => void) | undefined;
  /** The longest wait between attempts. 30,000 by default. */
  maxBackoffMs?: number | undefined;
  /** Where there is no global one, as in Node 20: the class from the `ws` package. */
  WebSocket?: (new (url: string) => unknown) | undefined;
  /** `console`, by default. */
  logger?: Pick<Logger, 'warn' | 'error'> | undefined;
}

/** A node's link to its server. */
export interface WebSocketLink extends Disposable {
  readonly status: LinkStatus;
  /** Stops for good. Later sends wait in their outboxes, for the next node on this store. */
  close(): void;
}

/** Gives a node the WebSocket processor, and keeps it connected to a server. Call it before `node.start()`. */
export function connectWebSocket(node: Node, options: ConnectOptions): WebSocketLink {
  checkOptions('connectWebSocket', options, OPTIONS, invalid);
  return new ReconnectingLink(node, options);
}

class ReconnectingLink implements WebSocketLink {
  readonly #node: Node;
  readonly #options: ConnectOptions;
  readonly #url: string;
  readonly #Socket: typeof WebSocket;
  readonly #logger: Pick<Logger, 'warn' | 'error'>;
  readonly #shell = Shell.real();
  readonly #transport = new LinkTransport();
  #link: Link | undefined;
  #cancelRetry: (() => void) | undefined;
  #failures = 0;
  status: LinkStatus = 'connecting';

  constructor(node: Node, options: ConnectOptions) {
    this.#node = node;
    this.#options = options;
    this.#url = socketUrl(options.url);
    this.#Socket = (options.WebSocket ?? globalThis.WebSocket) as typeof WebSocket;
    this.#logger = options.logger ?? console;
    if (!this.#Socket) throw invalid('There is no global WebSocket here. Pass the class as `WebSocket`.');
    node.registerTransport(this.#transport);
    this.#connect();
    globalThis.addEventListener?.('online', this.#retryNow);
  }

  close(): void {
    if (this.status === 'closed') return;
    globalThis.removeEventListener?.('online', this.#retryNow);
    this.#cancelRetry?.();
    this.#report('closed');
    this.#link?.close('The link was closed.');
  }

  [Symbol.dispose](): void {
    this.close();
  }

  readonly #retryNow = (): void => {
    if (!this.#cancelRetry) return;
    this.#cancelRetry();
    this.#cancelRetry = undefined;
    this.#report('connecting');
    this.#connect();
  };

  #connect(): void {
    const socket = new this.#Socket(this.#url);
    let removeRoute: (() => void) | undefined;
    let refused = false;
    const greeted = (greeting: Greeting): void => {
      if (greeting.type !== 'welcome' || greeting.protocol !== Link.protocol) {
        refused = true;
        return link.close(
          greeting.type === 'refuse' ? greeting.reason : 'The server speaks another protocol.',
        );
      }
      link.open(greeting);
      removeRoute = this.#transport.add(link);
      // Only a link that lasts resets the backoff, so one that breaks at its first frame does not spin.
      const lasted = (): void => {
        if (!link.isClosed) this.#failures = 0;
      };
      this.#shell.setTimer(HANDSHAKE_BEAT_MS, lasted, { background: true });
      this.#report('open');
    };
    const link: Link = new Link(
      {
        shell: this.#shell,
        logger: this.#logger,
        write: (frame) => socket.send(frame),
        greeted,
        receive: (envelope) => this.#node.receive(envelope),
        closed: (reason) => {
          removeRoute?.();
          socket.close();
          if (this.status !== 'closed') this.#retryLater(refused ? 'refused' : 'offline', reason);
        },
      },
      HANDSHAKE_BEAT_MS,
    );
    this.#link = link;
    socket.onopen = () => void this.#sayHello(link);
    socket.onmessage = ({ data }) => link.read(data);
    socket.onerror = () => link.close(`The connection to ${this.#url} failed.`);
    socket.onclose = ({ reason }) => link.close(reason || `The connection to ${this.#url} was closed.`);
  }

  async #sayHello(link: Link): Promise<void> {
    const { credential: source } = this.#options;
    try {
      const credential = typeof source === 'function' ? await source() : source;
      link.say({ type: 'hello', protocol: Link.protocol, credential });
    } catch (error) {
      this.#logger.warn(`The credential for ${this.#url} could not be had: ${messageOf(error)}`, { error });
      link.close(messageOf(error));
    }
  }

  /** The jitter spreads out the clients of a server that restarts. */
  #retryLater(status: 'offline' | 'refused', reason: string): void {
    const ceilingMs = Math.min(
      FIRST_BACKOFF_MS * 2 ** this.#failures++,
      this.#options.maxBackoffMs ?? 30_000,
    );
    this.#cancelRetry = this.#shell.setTimer((ceilingMs * (1 + this.#shell.random())) / 2, this.#retryNow);
    if (status === 'refused' && !this.#options.onStatus)
      this.#logger.warn(`${this.#url} refused the link: ${reason}`);
    this.#report(status, reason);
  }

  /** The listener runs later, so neither what it throws nor a `close` from it lands in the middle of a change. */
  #report(status: LinkStatus, reason?: string): void {
    this.status = status;
    queueMicrotask(() => this.#options.onStatus?.(status, reason));
  }
}

function socketUrl(given: string | URL): string {
  const base = globalThis.location?.href;
  const url = given && URL.canParse(given, base) ? new URL(given, base).href.replace(/^http/, 'ws') : '';
  if (!/^wss?:[^#]*$/.test(url))
    throw invalid(`url must be a ws:, wss:, http: or https: URL, not ${String(given)}.`);
  return url;
}

function invalid(message: string): VertepError {
  return new VertepError('invalid-setting', message);
}
