import { type Chart, VertepError } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import * as v from 'valibot';
import { HttpError } from '../errors.js';
import { type Route, route } from '../route.js';
import { chart } from '../schemas.js';
import { viewsOf } from './query.js';

const NO_ACTORS = { actors: 0, states: [], statuses: { running: 0, paused: 0, done: 0, terminated: 0 } };
const reading = { method: 'GET', action: 'read', input: v.strictObject({}) } as const;

/** The routes that read across actors. */
export const overviewRoutes: Route[] = [
  route({
    ...reading,
    operation: 'types',
    path: '/v1/types',
    summary:
      'The chart types, each with its latest version, and how many actors are in each state and status.',
    output: v.array(
      v.object({
        type: v.string(),
        version: v.string(),
        actors: v.number(),
        states: v.array(v.object({ id: v.string(), actors: v.number() })),
        statuses: v.object({
          running: v.number(),
          paused: v.number(),
          done: v.number(),
          terminated: v.number(),
        }),
      }),
    ),
    answer: (_, { node }) => describeTypes(node),
  }),
  route({
    ...reading,
    operation: 'chart',
    path: '/v1/chart',
    summary: 'The chart of a version, as plain data.',
    input: v.strictObject({ version: v.string() }),
    output: chart,
    // A chart is JSON already, and may nest deeper than `toJson` shows.
    answer: async ({ version }, { node }) => Response.json(await chartOf(node, version)),
  }),
  route({
    ...reading,
    operation: 'info',
    path: '/v1/info',
    summary: 'What this server can do.',
    output: v.object({ readOnly: v.boolean(), query: v.boolean(), asOf: v.boolean(), cluster: v.boolean() }),
    answer(_, { node, settings }) {
      const { quads, viewAsOfTime } = viewsOf(node);
      return {
        readOnly: !!settings.readOnly,
        query: !!quads,
        asOf: !!viewAsOfTime,
        cluster: !!settings.members,
      };
    },
  }),
];

async function describeTypes({ storage }: Node): Promise<unknown[]> {
  const [versions, counts] = await Promise.all([storage.versions(), storage.counts()]);
  const counted = new Map(counts.map((count) => [count.type, count]));
  const latest = new Map<string, string>();
  for (const { type, version, retired } of versions)
    if (!retired || !latest.has(type)) latest.set(type, version);
  return [...latest.keys()]
    .sort()
    .map((type) => ({ type, version: latest.get(type), ...NO_ACTORS, ...counted.get(type) }));
}

async function chartOf(node: Node, version: string): Promise<Chart> {
  try {
    return await node.chart(version);
  } catch (error) {
    // Elsewhere a missing version is the server's trouble. Here the caller named it.
    if (!(error instanceof VertepError) || error.code !== 'missing-version') throw error;
    throw new HttpError(404, error.code, error.message, { cause: error });
  }
}
