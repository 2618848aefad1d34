import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CrashPoint } from '@vertep/runtime';
import { MemoryStore, type Storage } from '@vertep/store';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';

/** Where one test keeps its journal. It outlives the nodes that open it. */
export interface Disk {
  /** Runs a job with the storage open. */
  use<T>(job: (storage: Storage) => Promise<T>): Promise<T>;
  remove(): Promise<void>;
}

/** One way to run every test. */
export interface Mode {
  name: string;
  createDisk(): Promise<Disk>;
  /** Each node crashes at this point of its first entry, and another takes its place. */
  crashAt?: CrashPoint;
  snapshotInterval?: number;
}

async function memoryDisk(): Promise<Disk> {
  const storage = new MemoryStore();
  return { use: (job) => job(storage), remove: () => storage.close() };
}

async function tiramemsuDisk(): Promise<Disk> {
  const folder = await mkdtemp(join(tmpdir(), 'vertep-conformance-'));
  return {
    async use(job) {
      const storage = await TiramemsuBackend.open(folder, { shards: 1 });
      try {
        return await job(storage);
      } finally {
        await storage.close();
      }
    },
    remove: () => rm(folder, { recursive: true }),
  };
}

/** Every mode, in the order that they run. */
export const MODES: readonly Mode[] = [
  { name: 'memory', createDisk: memoryDisk },
  { name: 'tiramemsu', createDisk: tiramemsuDisk },
  { name: 'crash-replay', createDisk: tiramemsuDisk, crashAt: 'after-append', snapshotInterval: 0 },
  { name: 'crash-snapshot', createDisk: tiramemsuDisk, crashAt: 'after-append', snapshotInterval: 1 },
];
