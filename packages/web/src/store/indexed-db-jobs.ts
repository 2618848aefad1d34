import type {
  JobChange,
  JobCounts,
  JobQuery,
  JobStore,
  OfferQuery,
  OfferedJob,
  StoredJob,
  StoredWorker,
} from '@vertep/store';
import type { Connection } from './connection.js';
import type * as JobCalls from './job-calls.js';
import { JOB_TABLES, byLabel, dueRange } from './job-tables.js';
import type { Reading } from './schema.js';

let calls: typeof JobCalls | undefined;

async function loadCalls(): Promise<typeof JobCalls> {
  return (calls ??= await import('./job-calls.js'));
}

/** The jobs in a database. */
export class IndexedDbJobs implements JobStore {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  declare(names: readonly string[]): Promise<void> {
    return this.#connection.transact(['workers'], 'readwrite', async (tx) => {
      const workers = tx.objectStore('workers');
      for (const name of names) {
        if (!(await workers.get(name))) await workers.add({ name, revision: 0, note: null });
      }
    });
  }

  workers(): Promise<(StoredWorker & { hasJobs: boolean })[]> {
    return this.#read(async (tx) =>
      Promise.all(
        (await tx.objectStore('workers').getAll()).map(async (worker) => ({
          ...worker,
          hasJobs: (await byLabel(tx).getKey(dueRange(worker.name))) !== undefined,
        })),
      ),
    );
  }

  worker(name: string): Promise<StoredWorker | undefined> {
    return this.#read((tx) => tx.objectStore('workers').get(name));
  }

  async due(query: OfferQuery): Promise<OfferedJob[]> {
    const { due } = calls ?? (await loadCalls());
    return this.#read((tx) => due(tx, query));
  }

  async held(query: JobCalls.HeldQuery): Promise<OfferedJob[]> {
    const { held } = calls ?? (await loadCalls());
    return this.#read((tx) => held(tx, query));
  }

  async change(changes: readonly JobChange[], guard?: StoredWorker): Promise<boolean[]> {
    const { change } = calls ?? (await loadCalls());
    return this.#connection.transact(JOB_TABLES, 'readwrite', (tx) => change(tx, changes, guard));
  }

  async list(query: JobQuery): Promise<(StoredJob & { cursor: string })[]> {
    const { list } = calls ?? (await loadCalls());
    return this.#read((tx) => list(tx, query));
  }

  async body(id: string): Promise<string | undefined> {
    const { body } = calls ?? (await loadCalls());
    return this.#read((tx) => body(tx, id));
  }

  async counts(): Promise<JobCounts[]> {
    const { counts } = calls ?? (await loadCalls());
    return this.#read(counts);
  }

  #read<Result>(use: (tx: Reading) => Promise<Result>): Promise<Result> {
    return this.#connection.transact(JOB_TABLES, 'readonly', use);
  }
}
