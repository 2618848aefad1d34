import type { Node } from '@vertep/runtime';
import { type Answer, responseOf } from './answer.js';
import type { App } from './app.js';
import { checkAccess, checkCaller } from './guard.js';
import { FetchIncoming } from '../http/fetch-incoming.js';
import type { Incoming } from '../http/incoming.js';
import { type Access, type HandlerOptions, settingsOf } from '../http/options.js';

/** A function from a fetch-standard request to its response. */
export type FetchHandler = (request: Request) => Response | Promise<Response>;

/** The HTTP API of a node. Call it with a request. */
export interface Handler extends AsyncDisposable {
  (request: Request): Promise<Response>;
  /**
   * Hands the requests for a path, and for those under it, to another handler. They first pass the checks of
   * `admit` and the body limit, as writes unless they are GET or HEAD. What it throws is answered as JSON.
   */
  mount(prefix: string, handler: FetchHandler): void;
  /**
   * Applies the host, origin, token, read-only and `authorize` checks to a request that is answered elsewhere,
   * such as a WebSocket upgrade.
   * @throws HttpError
   */
  admit(request: Request, access: Access): Promise<void>;
  /** Ends the open streams and queries. The node stays open. */
  close(): Promise<void>;
}

/**
 * Makes the HTTP API of a node, to mount in any server that speaks `Request` and `Response`. It cannot see what
 * address that server listens on: beyond loopback, give it a `token` or `authorize`.
 */
export function createHandler(node: Node, options: HandlerOptions = {}): Handler {
  const { answer, ...rest } = createApi(node, options);
  const handle = async (request: Request): Promise<Response> =>
    responseOf(await answer(new FetchIncoming(request)), request.method);
  return Object.assign(handle, rest, { [Symbol.asyncDispose]: rest.close });
}

/** A handler, before its answers are made responses. */
export interface Api {
  answer: (request: Incoming) => Promise<Answer>;
  mount: Handler['mount'];
  admit: Handler['admit'];
  close: Handler['close'];
}

/** The routes load with the first request. */
export function createApi(node: Node, options: HandlerOptions): Api {
  const settings = settingsOf(options);
  const mounts = new Map<string, FetchHandler>();
  const closing = new AbortController();
  let loading: Promise<App> | undefined;
  let app: App | undefined;
  const load = async (): Promise<App> =>
    (app = (await import('./app.js')).createApp(node, settings, mounts, closing.signal));

  return {
    answer: (request) => app?.answer(request) ?? (loading ??= load()).then((late) => late.answer(request)),
    mount(prefix, handler) {
      mounts.set(prefix.replace(/^\/?/, '/').replace(/\/$/, ''), handler);
    },
    async admit(request, access) {
      checkCaller(new FetchIncoming(request), settings);
      await checkAccess(() => request, access, settings);
    },
    async close() {
      closing.abort();
      await (await loading)?.close();
    },
  };
}
