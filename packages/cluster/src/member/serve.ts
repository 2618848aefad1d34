import type { PlacementHost } from '@vertep/runtime';
import type { EmissionRelay } from '../drivers/emission-relay.js';
import type { Spawns } from '../drivers/spawns.js';
import { failureOf } from '../protocol/failures.js';
import type { Outcome, Request } from '../protocol/frames.js';

interface Ports {
  host: Pick<PlacementHost, 'deliver' | 'syncMail'>;
  spawns: Pick<Spawns, 'spawnHere'>;
  emissions: Pick<EmissionRelay, 'receive'>;
}

/** Does what a peer asks. Each message has an outcome of its own; any other request has one only if it fails. */
export async function serve({ host, spawns, emissions }: Ports, request: Request): Promise<Outcome[]> {
  try {
    if (request.type === 'deliver') return await deliver(host, request);
    if (request.type === 'spawn') await spawns.spawnHere(request);
    else emissions.receive(request);
    return [];
  } catch (error) {
    const failure = failureOf(error);
    return request.type === 'deliver' ? request.envelopes.map(() => ({ failure })) : [{ failure }];
  }
}

async function deliver(
  host: Ports['host'],
  request: Extract<Request, { type: 'deliver' }>,
): Promise<Outcome[]> {
  if (request.afterStoredMail) await host.syncMail();
  // With no await between them, so the actor cannot arrive or leave between two messages.
  const results = await Promise.allSettled(request.envelopes.map((envelope) => host.deliver(envelope)));
  return results.map((result) =>
    result.status === 'fulfilled' ? { receipt: result.value } : { failure: failureOf(result.reason) },
  );
}
