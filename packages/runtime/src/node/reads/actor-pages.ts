import type { ActorQuery, ActorSummary } from '@vertep/store';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'storage'>;

const PAGE = 128;

/** The actors that match, a page at a time. */
export async function* actorPages(
  drivers: Ports,
  query: Omit<ActorQuery, 'limit' | 'after'>,
): AsyncGenerator<ActorSummary[]> {
  for (let after: string | undefined; ;) {
    const page = await drivers.storage.actors({ ...query, after, limit: PAGE });
    if (page.length > 0) yield page;
    if (page.length < PAGE) return;
    after = page.at(-1)!.address;
  }
}
