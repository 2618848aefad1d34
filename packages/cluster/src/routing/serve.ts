import type { Outcome, Request } from '../links/frames.js';
import type { Parts } from '../parts.js';
import { failureOf } from './failures.js';

/** Does what a peer asks. Each message has an outcome of its own; any other request has one only if it fails. */
export async function serve(parts: Parts, request: Request): Promise<Outcome[]> {
  try {
    if (request.type === 'deliver') return await deliver(parts, request);
    if (request.type === 'spawn') await parts.spawns.spawnHere(request);
    else await parts.abilities.adopt(request.actor, request.ability);
    return [];
  } catch (error) {
    const failure = failureOf(error);
    return request.type === 'deliver' ? request.envelopes.map(() => ({ failure })) : [{ failure }];
  }
}

async function deliver({ host }: Parts, request: Extract<Request, { type: 'deliver' }>): Promise<Outcome[]> {
  if (request.afterStoredMail) await host.syncMail();
  // All in one turn of the event loop, so the actor cannot arrive or leave between two of them.
  const results = await Promise.allSettled(request.envelopes.map((envelope) => host.deliver(envelope)));
  return results.map((result) =>
    result.status === 'fulfilled' ? { receipt: result.value } : { failure: failureOf(result.reason) },
  );
}
