import type { Node } from 'vertep';
import { elapsedMs } from './rounds.js';
import { median } from './row.js';

const REPEATS = 31;

/** The median time to bring an actor back from storage. `spawn` loads an existing actor and writes nothing. */
export async function activationMs(node: Node, address: string): Promise<number> {
  const samples: number[] = [];
  while (samples.length < REPEATS) {
    await node.deactivate(address);
    samples.push(await elapsedMs(() => node.spawn(address)));
  }
  return median(samples);
}
