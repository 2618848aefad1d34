// Node's own modules are asked of the process, so that a bundler for browsers finds no import of them.
import type { Worker } from 'node:worker_threads';
import { workerScript } from './worker-script.js';

/** Whether this program can start threads. */
export const HAS_THREADS: boolean = typeof globalThis.process?.getBuiltinModule === 'function';

/** Starts a query thread. Without `heapMb` it has the heap limit of the process. */
export function startWorker(heapMb: number | undefined): Worker {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  // Flags that suit the main script, such as --input-type, would break this one.
  return new Worker(workerScript(), { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: heapMb } });
}

/** Resolves after the event loop has run its timers and I/O. In a browser it resolves at once. */
export async function nextLoopTurn(): Promise<void> {
  if (HAS_THREADS) await process.getBuiltinModule('node:timers/promises').scheduler.yield();
}
