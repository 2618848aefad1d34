import { toJson } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import { QueryPool } from '@vertep/sparql';
import { type Answer, protect } from './answer.js';
import { assetResponse } from './assets.js';
import { isCommand, runOnce } from './command-keys.js';
import { HttpError, errorResponse } from '../http/errors.js';
import { idempotencyKeyOf } from '../http/idempotency-key.js';
import { checkAccess, checkCaller, checkHost } from './guard.js';
import type { FetchHandler } from './handler.js';
import type { Incoming } from '../http/incoming.js';
import { inputOf } from './input.js';
import { describeApi } from './openapi.js';
import type { Access, Settings } from '../http/options.js';
import type { Route, Services } from '../http/route.js';
import { actorRoutes } from '../http/routes/actor.js';
import { commandRoutes } from '../http/routes/commands.js';
import { controlRoutes } from '../http/routes/control.js';
import { deletionRoutes } from '../http/routes/deletion.js';
import { jobRoutes } from '../http/routes/jobs.js';
import { overviewRoutes } from '../http/routes/overview.js';
import { queryRoute } from '../http/routes/query.js';
import { sendRoutes } from '../http/routes/send.js';
import { searchRoutes } from '../http/routes/search.js';
import { streamRoutes } from '../http/routes/streams.js';
import { subscriptionRoutes } from '../http/routes/subscriptions.js';
import { clusterRoutes } from '../http/routes/cluster.js';
import { triageRoutes } from '../http/routes/triage.js';
import { EventStreams } from '../http/event-streams.js';
import { StoreProbe, checkHealth } from './health.js';

/** The part of a handler that loads with its first request. */
export interface App {
  /** It never rejects: a failure is an answer too. */
  answer(request: Incoming): Promise<Answer>;
  close(): Promise<void>;
}

const ROUTES = [
  ...sendRoutes,
  ...commandRoutes,
  ...controlRoutes,
  ...deletionRoutes,
  ...actorRoutes,
  ...streamRoutes,
  ...jobRoutes,
  ...subscriptionRoutes,
  ...searchRoutes,
  ...triageRoutes,
  ...clusterRoutes,
  ...overviewRoutes,
  queryRoute,
];
const ROUTE_BY_PATH = new Map(ROUTES.map((route) => [route.path, route]));
const HEALTHY = JSON.stringify({ status: 'ok' });

const MAX_WAITING_QUERIES = 32;

/** Wires the routes behind their checks. */
export function createApp(
  node: Node,
  settings: Settings,
  mounts: ReadonlyMap<string, FetchHandler>,
  closing: AbortSignal,
): App {
  const storeProbe = new StoreProbe(node, settings);
  const services = {
    node,
    settings,
    queries: new QueryPool({ timeoutMs: settings.queryTimeoutMs, maxWaiting: MAX_WAITING_QUERIES }),
    streams: new EventStreams(settings),
    checkStore: () => storeProbe.check(),
  };

  // The health checks and the page's files need no token, and tell nothing of the actors. A probe has none, and the
  // page has to load before it can ask for one.
  const answerAnyone = (request: Incoming, path: string): Answer | Promise<Answer> | undefined => {
    if (path === '/healthz' || path === '/livez') {
      checkHealth(node, settings);
      return path === '/livez' ? HEALTHY : storeProbe.check().then(() => HEALTHY);
    }
    const asset = assetResponse(path, settings);
    if (asset) checkHost(request, settings);
    return asset;
  };

  const dispatch = (request: Incoming): Answer | Promise<Answer> => {
    if (closing.aborted || node.status === 'crashed')
      throw new HttpError(503, 'closed', 'This server has stopped serving.');
    const path = pathOf(request, settings);
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    const open = method === 'GET' && answerAnyone(request, path);
    if (open) return open;
    checkCaller(request, settings);
    if (method === 'GET' && path === '/v1/openapi.json') return JSON.stringify(describeApi(ROUTES, settings));
    const route = ROUTE_BY_PATH.get(path);
    if (!route) return answerMounted(request, path, mounts, settings);
    return route.method === method ? answerRoute(route, request, services) : wrongMethod(route, settings);
  };

  return {
    async answer(request) {
      try {
        const answer = await dispatch(request);
        return typeof answer === 'string' ? answer : protect(answer, request.method);
      } catch (error) {
        return protect(errorResponse(error, settings), request.method);
      }
    },
    close() {
      services.streams.close();
      return services.queries.close();
    },
  };
}

async function answerRoute(route: Route, request: Incoming, services: Services): Promise<Answer> {
  const { settings } = services;
  const body = route.method === 'POST' ? await request.body(settings.maxBodyBytes) : undefined;
  const input = inputOf(route, request, body);
  if (settings.readOnly || settings.authorize) {
    for (const access of accessesOf(route, input))
      await checkAccess(() => request.withoutBody(), access, settings);
  }
  const run = (): unknown => route.answer(input, services, request);
  const key = isCommand(route) && !input.dryRun ? idempotencyKeyOf(request) : undefined;
  const result = await (key ? runOnce(services.node.storage, key, route, input, run) : run());
  return result instanceof Response ? result : JSON.stringify(route.isPlain ? result : toJson(result));
}

function accessesOf(route: Route, input: Record<string, unknown>): Access[] {
  const actors = [input.actor, input.to, input.source, input.target].filter(
    (item) => typeof item === 'string',
  );
  return route.accesses?.(input) ?? [{ operation: route.operation, action: route.action, actors }];
}

async function answerMounted(
  given: Incoming,
  path: string,
  mounts: ReadonlyMap<string, FetchHandler>,
  settings: Settings,
): Promise<Response> {
  for (const [prefix, handler] of mounts) {
    if (!`${path}/`.startsWith(`${prefix}/`)) continue;
    const request = await given.withBody(settings.maxBodyBytes);
    const action = request.method === 'GET' || request.method === 'HEAD' ? 'read' : 'write';
    await checkAccess(() => request, { operation: prefix, action, actors: [] }, settings);
    return handler(request);
  }
  throw noRoute(path);
}

/** The path of a request, below the base path. */
function pathOf({ path }: Incoming, { basePath }: Settings): string {
  if (basePath !== '' && !`${path}/`.startsWith(`${basePath}/`)) throw noRoute(path);
  return path.slice(basePath.length);
}

function noRoute(path: string): HttpError {
  return new HttpError(404, 'no-such-route', `There is no route ${path}. See /v1/openapi.json.`);
}

function wrongMethod({ method, path }: Route, settings: Settings): Response {
  const response = errorResponse(new HttpError(405, 'wrong-method', `${path} takes ${method}.`), settings);
  response.headers.set('allow', method);
  return response;
}
