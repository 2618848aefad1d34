import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The heap in use after a full collection, with the buffers that it holds. */
export function liveBytes(): number {
  if (!globalThis.gc) throw new Error('Measuring the heap needs `node --expose-gc`.');
  // The second collection frees what the first left to finalizers.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The size of all files in a directory. */
export function diskBytes(directory: string): number {
  return readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .map((name) => statSync(join(directory, name)))
    .reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
}
