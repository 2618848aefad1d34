import { type Envelope, type Node, UndeliverableError } from '@vertep/runtime';
import type { SimProcess } from './process.js';

/** An address that the transport refuses for good. */
export const NOWHERE = 'wire:nowhere';

const REFUSED = new Error('The simulated transport refused the message.');
const SLOWEST_MS = 2000;

/** The address by which an actor is reached over the transport, rather than locally. */
export function overWire(address: string): string {
  return `wire:${address}`;
}

/**
 * Gives a node a transport for `wire:` addresses, which refuses, delays and repeats messages and loses receipts.
 * @param arrive Hands a message to some node. It may be called again for a message, long after.
 */
export function connectFaultyTransport(
  node: Node,
  process: SimProcess,
  faultRate: number,
  arrive: (envelope: Envelope) => Promise<unknown>,
): void {
  const { world, name } = process;
  const { scheduler, random } = world;
  const strikes = (kind: string): boolean => world.strikes(kind, faultRate, name);
  const carry = async (envelope: Envelope): Promise<void> => {
    if (envelope.to === NOWHERE) throw new UndeliverableError('Nobody lives there.');
    if (strikes('delivery is refused')) throw REFUSED;
    if (strikes('delivery is duplicated')) {
      // Nobody waits for the copy, so its refusal is nobody's concern.
      scheduler.after(random.between(0, SLOWEST_MS), () => void Promise.allSettled([arrive(envelope)]));
    }
    await scheduler.sleep(random.between(0, strikes('delivery is delayed') ? SLOWEST_MS : 5));
    await arrive(envelope).catch(() => Promise.reject(REFUSED));
    if (strikes('receipt is lost')) throw REFUSED;
  };
  node.registerResolver('wire', {
    resolve: (address) => ({
      address: address === NOWHERE ? address : address.slice(5),
      transport: 'urn:sim:wire',
    }),
  });
  node.registerTransport({
    types: ['urn:sim:wire'],
    deliver: (envelope) =>
      new Promise((resolve, reject) => {
        if (!process.acts()) return;
        world.ledger.sawEffect(`${name}'s transport`, envelope.message);
        carry(envelope).then(
          () => process.after(1, () => resolve(undefined)),
          (error: unknown) => process.after(1, () => reject(error)),
        );
      }),
  });
}
