import type { Node } from '@vertep/runtime';
import * as v from 'valibot';
import { HttpError } from '../errors.js';
import { type Route, route } from '../route.js';
import { about, address, limit } from '../schemas.js';

const status = v.picklist(['waiting', 'running', 'failed']);

const job = v.object({
  id: v.string(),
  worker: v.string(),
  actor: v.optional(about('Its caller. A job from outside has none.', v.string())),
  status,
  attempts: v.number(),
  createdAt: v.number(),
  lastError: v.optional(
    v.object({
      message: v.string(),
      name: v.string(),
      code: v.optional(v.unknown()),
      data: v.optional(v.unknown()),
    }),
  ),
  nextAttemptAt: v.optional(v.number()),
  cursor: v.string(),
});

const changing = {
  method: 'POST',
  action: 'write',
  input: v.strictObject({
    id: v.string(),
    actor: v.optional(
      about("With it, only this actor's job is changed, and `authorize` is told so.", v.string()),
    ),
  }),
  output: v.object({ id: v.string() }),
} as const;

/** The routes that list and change jobs. */
export const jobRoutes: Route[] = [
  route({
    operation: 'jobs',
    method: 'GET',
    path: '/v1/jobs',
    action: 'read',
    summary: 'Jobs that wait or run, and those that failed and were not handled.',
    input: v.strictObject({
      worker: v.optional(about("A worker's address, or the type of an invoke.", v.string())),
      actor: v.optional(address),
      status: v.optional(v.picklist([...status.options, 'retrying'])),
      after: v.optional(about('The `cursor` of the last job of the page before.', v.string())),
      limit,
    }),
    output: v.array(job),
    answer: (query, { node }) => node.jobs(query),
  }),
  route({
    ...changing,
    operation: 'retryJob',
    path: '/v1/retry-job',
    summary: 'Runs a job now, with fresh attempts.',
    input: v.strictObject({
      ...changing.input.entries,
      unlessRunning: v.optional(
        about('Refuses a job that is running, which would start again.', v.boolean()),
      ),
    }),
    async answer({ id, actor, unlessRunning }, { node }) {
      await checkCaller(node, id, actor);
      await node.retryJob(id, { unlessRunning });
      return { id };
    },
  }),
  route({
    ...changing,
    operation: 'cancelJob',
    path: '/v1/cancel-job',
    summary: 'Ends a job, and tells its caller.',
    async answer({ id, actor }, { node }) {
      await checkCaller(node, id, actor);
      await node.cancelJob(id);
      return { id };
    },
  }),
];

/** `authorize` has allowed the request for the actor that it names, so the job must be that actor's. */
async function checkCaller({ storage }: Node, id: string, actor: string | undefined): Promise<void> {
  if (actor === undefined) return;
  const [found] = await storage.jobs.list({ id, limit: 1 });
  if (found?.actor !== actor)
    throw new HttpError(404, 'no-such-job', `${actor} has no job ${id}. It may have ended.`);
}
