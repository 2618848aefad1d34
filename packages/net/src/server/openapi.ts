import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import type * as v from 'valibot';
import type { Settings } from '../http/options.js';
import type { Route } from '../http/route.js';
import { failure } from '../http/schemas.js';
import { COMMAND_HEADERS, isCommand } from './command-keys.js';

/** The OpenAPI 3.1 description of the routes. */
export function describeApi(routes: readonly Route[], { basePath, token }: Settings): object {
  const health = {
    operationId: 'health',
    summary: 'Tells a probe whether the node is running, and its store answers within two seconds.',
    security: [],
    responses: { 200: { description: 'It does.' }, 503: { $ref: '#/components/responses/failure' } },
  };
  const liveness = {
    ...health,
    operationId: 'liveness',
    summary: 'As /healthz, but the store is not asked.',
  };
  const paths = routes.map((route) => [route.path, { [route.method.toLowerCase()]: describeRoute(route) }]);
  return {
    openapi: '3.1.0',
    info: { title: 'Vertep', version: '1' },
    servers: [{ url: basePath || '/' }],
    security: token === undefined ? [] : [{ token: [] }],
    paths: {
      ...Object.fromEntries(paths),
      '/healthz': { get: health },
      '/livez': { get: liveness },
    },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: { failure: { description: 'A failure, with a stable code.', content: content(failure) } },
    },
  };
}

function describeRoute(route: Route): object {
  const { operation, method, summary, input, output, streams } = route;
  const headers = { ...route.headers, ...(isCommand(route) && COMMAND_HEADERS) };
  const { properties = {}, required = [] } = schemaOf(input);
  const inQuery = Object.entries(method === 'GET' ? properties : {}).map(([name, schema]) => {
    return { name, in: 'query', required: required.includes(name), schema };
  });
  const inHeaders = Object.entries(headers).map(([name, description]) => {
    return { name, in: 'header', description, schema: { type: 'string' } };
  });
  return {
    operationId: operation,
    summary,
    parameters: [...inQuery, ...inHeaders],
    ...(method === 'POST' && { requestBody: { required: true, content: content(input) } }),
    responses: {
      200: streams
        ? {
            description: `Events named ${streams}, with this data.`,
            content: content(output, 'text/event-stream'),
          }
        : { description: 'The answer.', content: content(output) },
      ...(streams === 'state' && {
        204: { description: 'The actor is done, and has no entry from that position on.' },
      }),
      default: { $ref: '#/components/responses/failure' },
    },
  };
}

function content(schema: v.GenericSchema, mediaType = 'application/json'): object {
  return { [mediaType]: { schema: schemaOf(schema) } };
}

function schemaOf(schema: v.GenericSchema): JsonSchema {
  const { $schema: _, ...rest } = toJsonSchema(schema, { target: 'draft-2020-12' });
  return rest;
}
