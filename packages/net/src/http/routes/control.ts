import { ACTOR_STATUSES } from '@vertep/store';
import * as v from 'valibot';
import { type Route, route } from '../route.js';
import { about, address, whole } from '../schemas.js';

const SUMMARIES = {
  pause: "Stops an actor's turns. Its mail, timers and jobs wait.",
  resume: 'Lets a paused actor go on.',
  terminate: 'Ends an actor with its timers, children and jobs. No chart code runs.',
};

const fields = {
  actor: address,
  reason: v.optional(about('Why it is done. The entry keeps it.', v.string())),
  dryRun: v.optional(v.boolean()),
};

const report = v.object({
  changed: about('Whether an entry was added or, in a dry run, would be.', v.boolean()),
  status: v.picklist(ACTOR_STATUSES),
  position: v.number(),
});

/** The routes by which an operator stops an actor, and lets it go on. */
export const controlRoutes: Route[] = [
  ...(['pause', 'resume', 'terminate'] as const).map((operation) =>
    route({
      operation,
      method: 'POST',
      path: `/v1/${operation}`,
      action: 'write',
      summary: SUMMARIES[operation],
      input: v.strictObject(fields),
      output: report,
      answer: ({ actor, ...options }, { node }) => node[operation](actor, options),
    }),
  ),
  route({
    operation: 'rewind',
    method: 'POST',
    path: '/v1/rewind',
    action: 'write',
    summary: 'Gives an actor the state that it had after an entry, and leaves it paused.',
    input: v.strictObject({ ...fields, position: whole(1) }),
    output: report,
    answer: ({ actor, position, ...options }, { node }) => node.rewind(actor, position, options),
  }),
];
