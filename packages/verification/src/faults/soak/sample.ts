import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Storage } from '@vertep/store';

/** What a process and its store hold at one moment. */
export interface Sample {
  orders: number;
  /** The heap after a full collection, with the buffers that it holds. */
  heapBytes: number;
  residentBytes: number;
  /** Open files, and whatever keeps the event loop alive. */
  handles: number;
  /** The size of the store's files. */
  diskBytes: number;
  /** The parts of the store that are meant to grow. */
  tombstoneBytes: number;
  messageIdBytes: number;
}

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc') as () => void;

/** Measures this process, and the store in a directory. */
export async function takeSample(storage: Storage, directory: string, orders: number): Promise<Sample> {
  const { parts } = await storage.deletion.usage();
  const partBytes = (part: string): number => parts.find(({ name }) => name === part)?.bytes ?? 0;
  collect();
  const { heapUsed, external, rss } = process.memoryUsage();
  return {
    orders,
    heapBytes: heapUsed + external,
    residentBytes: rss,
    handles: readdirSync('/dev/fd').length + process.getActiveResourcesInfo().length,
    diskBytes: readdirSync(directory).reduce((sum, name) => sum + statSync(join(directory, name)).size, 0),
    tombstoneBytes: partBytes('tombstones'),
    messageIdBytes: partBytes('message ids'),
  };
}

/** The upper quartile of each figure. A passing backlog does not move it, nor does a cache that fills and is emptied. */
export function levelOf(samples: readonly Sample[]): Sample {
  const level = { ...samples[0]! };
  const rank = Math.floor(samples.length * 0.75);
  for (const figure of Object.keys(level) as (keyof Sample)[])
    level[figure] = samples.map((sample) => sample[figure]).sort((a, b) => a - b)[rank]!;
  return level;
}
