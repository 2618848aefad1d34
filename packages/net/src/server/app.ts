import { toJson } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import { QueryPool } from '@vertep/sparql';
import { type Context, Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { assetResponse } from './assets.js';
import { HttpError, errorResponse } from '../http/errors.js';
import { checkAccess, checkCaller, checkHost } from './guard.js';
import type { FetchHandler } from './handler.js';
import { limitBody, readInput } from './input.js';
import { describeApi } from './openapi.js';
import type { Settings } from '../http/options.js';
import type { Route, Services } from '../http/route.js';
import { actorRoutes } from '../http/routes/actor.js';
import { commandRoutes } from '../http/routes/commands.js';
import { controlRoutes } from '../http/routes/control.js';
import { jobRoutes } from '../http/routes/jobs.js';
import { overviewRoutes } from '../http/routes/overview.js';
import { queryRoute } from '../http/routes/query.js';
import { streamRoutes } from '../http/routes/streams.js';
import { EventStreams } from '../http/event-streams.js';
import { StoreProbe, checkHealth } from './health.js';

/** The part of a handler that loads with its first request. */
export interface App {
  fetch: FetchHandler;
  close(): Promise<void>;
}

const ROUTES = [
  ...commandRoutes,
  ...controlRoutes,
  ...actorRoutes,
  ...streamRoutes,
  ...jobRoutes,
  ...overviewRoutes,
  queryRoute,
];
const SELF = ["'self'"];
const NONE = ["'none'"];

const protectiveHeaders = secureHeaders({
  // Whether a whole domain is HTTPS-only is for its owner to say.
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    workerSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
  },
});

const MAX_WAITING_QUERIES = 32;

/** Wires the routes behind their checks. */
export function createApp(
  node: Node,
  settings: Settings,
  mounts: ReadonlyMap<string, FetchHandler>,
  closing: AbortSignal,
): App {
  const services = {
    node,
    settings,
    queries: new QueryPool({ timeoutMs: settings.queryTimeoutMs, maxWaiting: MAX_WAITING_QUERIES }),
    streams: new EventStreams(settings),
  };
  const app = new Hono().basePath(settings.basePath);
  app.onError((error) => errorResponse(error, settings));
  app.use(protectiveHeaders, async (_, next) => {
    if (closing.aborted || node.status === 'crashed')
      throw new HttpError(503, 'closed', 'This server has stopped serving.');
    await next();
  });

  // The health checks and the page's files need no token, and tell nothing of the actors. A probe has none, and the
  // page has to load before it can ask for one.
  app.get('/healthz', (c) => {
    checkHealth(node, settings);
    return c.json({ status: 'ok' });
  });
  const storeProbe = new StoreProbe(node, settings);
  app.get('/readyz', async (c) => {
    checkHealth(node, settings);
    await storeProbe.check();
    return c.json({ status: 'ok' });
  });
  app.get('*', async (c, next) => {
    const asset = assetResponse(pathOf(c, settings), settings);
    if (!asset) return next();
    checkHost(c.req.raw, settings);
    return asset;
  });

  app.use(async (c, next) => {
    checkCaller(c.req.raw, settings);
    c.req.raw = await limitBody(c.req.raw, settings.maxBodyBytes);
    await next();
    if (!c.res.headers.has('cache-control')) c.header('cache-control', 'no-store');
  });
  app.get('/v1/openapi.json', (c) => c.json(describeApi(ROUTES, settings)));
  for (const route of ROUTES) {
    app.on(route.method, route.path, (c) => answer(route, c.req.raw, services));
    app.all(route.path, () => wrongMethod(route, settings));
  }
  app.all('*', (c) => answerMounted(c.req.raw, pathOf(c, settings), mounts, settings));
  app.notFound((c) => errorResponse(noRoute(c.req.path), settings));

  return {
    fetch: (request) => app.fetch(request),
    close() {
      services.streams.close();
      return services.queries.close();
    },
  };
}

async function answer(route: Route, request: Request, services: Services): Promise<Response> {
  const input = await readInput(route, request);
  const actors = [input.actor, input.to, input.source, input.target].filter(
    (item) => typeof item === 'string',
  );
  await checkAccess(request, { operation: route.operation, action: route.action, actors }, services.settings);
  const result = await route.answer(input, services, request);
  return result instanceof Response ? result : Response.json(toJson(result));
}

async function answerMounted(
  request: Request,
  path: string,
  mounts: ReadonlyMap<string, FetchHandler>,
  settings: Settings,
): Promise<Response> {
  for (const [prefix, handler] of mounts) {
    if (!`${path}/`.startsWith(`${prefix}/`)) continue;
    const action = request.method === 'GET' || request.method === 'HEAD' ? 'read' : 'write';
    await checkAccess(request, { operation: prefix, action, actors: [] }, settings);
    return handler(request);
  }
  throw noRoute(path);
}

function pathOf(c: Context, { basePath }: Settings): string {
  return c.req.path.slice(basePath.length);
}

function noRoute(path: string): HttpError {
  return new HttpError(404, 'no-such-route', `There is no route ${path}. See /v1/openapi.json.`);
}

function wrongMethod({ method, path }: Route, settings: Settings): Response {
  const response = errorResponse(new HttpError(405, 'wrong-method', `${path} takes ${method}.`), settings);
  response.headers.set('allow', method);
  return response;
}
