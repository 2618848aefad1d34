import { readdirSync } from 'node:fs';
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
  /** The parts of the store that are meant to grow. */
  tombstoneBytes: number;
  messageIdBytes: number;
  /** All other pages that are in use. */
  dataBytes: number;
  /** The rest of the store's files: pages that wait to be used again, and the write-ahead log. */
  freeBytes: number;
  logBytes: number;
}

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc') as () => void;

/** Measures this process, and its store. */
export async function takeSample(storage: Storage, orders: number): Promise<Sample> {
  const { bytes, freeBytes = 0, parts } = await storage.deletion.usage();
  const partBytes = (part: string): number => parts.find(({ name }) => name === part)?.bytes ?? 0;
  const tombstoneBytes = partBytes('tombstones');
  const messageIdBytes = partBytes('message ids');
  const logBytes = partBytes('write-ahead log');
  collect();
  const { heapUsed, external, rss } = process.memoryUsage();
  return {
    orders,
    heapBytes: heapUsed + external,
    residentBytes: rss,
    handles: readdirSync('/dev/fd').length + process.getActiveResourcesInfo().length,
    tombstoneBytes,
    messageIdBytes,
    dataBytes: bytes - tombstoneBytes - messageIdBytes - freeBytes - logBytes,
    freeBytes,
    logBytes,
  };
}

/** The least of each figure. A leak raises it, but neither a passing backlog nor a cache that fills and is emptied does. */
export function floorOf(samples: readonly Sample[]): Sample {
  const floor = { ...samples[0]! };
  for (const figure of Object.keys(floor) as (keyof Sample)[])
    floor[figure] = Math.min(...samples.map((sample) => sample[figure]));
  return floor;
}
