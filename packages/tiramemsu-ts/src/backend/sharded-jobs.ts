import type {
  JobChange,
  JobCounts,
  JobQuery,
  JobStore,
  OfferedJob,
  OfferQuery,
  StoredJob,
  StoredWorker,
} from '@vertep/store';
import type { StoreFile } from '../file/store-file.js';
import { applyChanges, commitChanges } from '../jobs/job-changes.js';
import { countJobs, listJobs, readJobBody } from '../jobs/job-lists.js';
import { jobOf } from '../jobs/job-rows.js';
import { type Candidate, pageOf, readDueJobs, readHeldJobs } from '../jobs/offers.js';
import { declareWorkers, putWorker, readWorker, readWorkers } from '../jobs/workers.js';
import type { Sql } from '../sqlite/connection.js';
import { toSqlText } from '../sqlite/text.js';
import type { ShardSet } from './shard-set.js';

/** The jobs of a directory. A job is in the shard of its actor, and the workers are in shard 0. */
export class ShardedJobs implements JobStore {
  readonly #set: ShardSet;
  readonly #files: readonly StoreFile[];
  readonly #readers: readonly Sql[];

  constructor(set: ShardSet) {
    this.#set = set;
    this.#files = set.all.map(({ file }) => file);
    this.#readers = this.#files.map(({ reader }) => reader);
  }

  declare(names: readonly string[]): Promise<void> {
    return this.#set.track(() => declareWorkers(this.#files[0]!.writer, names));
  }

  workers(): Promise<(StoredWorker & { hasJobs: boolean })[]> {
    return this.#set.track(() => readWorkers(this.#readers));
  }

  worker(name: string): Promise<StoredWorker | undefined> {
    return this.#set.track(() => readWorker(this.#readers[0]!, name));
  }

  due(query: OfferQuery): Promise<OfferedJob[]> {
    return this.#set.track(async () => {
      const candidates = (await Promise.all(this.#readers.map((sql) => readDueJobs(sql, query)))).flat();
      candidates.sort((a, b) => a.job.dueAtMs! - b.job.dueAtMs! || a.seq - b.seq);
      return pageOf(candidates, query.limit);
    });
  }

  held(query: Parameters<JobStore['held']>[0]): Promise<OfferedJob[]> {
    return this.#set.track(async () => {
      const firsts = new Map<string, Candidate>();
      for (const candidate of (
        await Promise.all(this.#readers.map((sql) => readHeldJobs(sql, query)))
      ).flat()) {
        const { heldIn, createdAtMs } = candidate.job;
        // Only their times say which of two shards' jobs was put first.
        if (createdAtMs < (firsts.get(heldIn!)?.job.createdAtMs ?? Infinity)) firsts.set(heldIn!, candidate);
      }
      const groups = query.groups ?? inSqlOrder([...firsts.keys()]);
      return pageOf(
        groups.flatMap((group) => firsts.get(group) ?? []),
        query.limit,
      );
    });
  }

  change(changes: readonly JobChange[], guard?: StoredWorker): Promise<boolean[]> {
    if (!guard)
      return this.#set.scatter(changes, actorOf, ({ file }, share) => commitChanges(file.writer, share));
    return this.#set.track(() =>
      this.#files[0]!.write((first) => this.#changeGuarded(first, changes, guard)),
    );
  }

  list(query: JobQuery): Promise<(StoredJob & { cursor: string })[]> {
    return this.#set.track(async () => {
      const [firstShard = 0, afterSeq = 0] = query.after?.split('.').map(Number) ?? [];
      const page: (StoredJob & { cursor: string })[] = [];
      for (const [shard, sql] of this.#readers.entries()) {
        if (shard < firstShard || (query.actor !== undefined && shard !== this.#set.indexOf(query.actor)))
          continue;
        const rest = { ...query, limit: query.limit - page.length };
        for (const row of await listJobs(sql, rest, shard === firstShard ? afterSeq : 0))
          page.push({ ...jobOf(row), cursor: `${shard}.${row.seq}` });
      }
      return page;
    });
  }

  body(id: string): Promise<string | undefined> {
    return this.#set.track(() => readJobBody(this.#readers, id));
  }

  counts(): Promise<JobCounts[]> {
    return this.#set.track(() => countJobs(this.#files.map(({ scanner }) => scanner)));
  }

  /**
   * Shard 0 is locked throughout and commits last, so its revision shows only when all the changes do. Each other shard
   * records the new revision with its changes. If a crash came before shard 0 had it, the next guarded change finds it there.
   */
  async #changeGuarded(first: Sql, changes: readonly JobChange[], guard: StoredWorker): Promise<boolean[]> {
    const refused = changes.map(() => false);
    if ((await readWorker(first, guard.name))?.revision !== guard.revision) return refused;
    for (const sql of this.#readers.slice(1)) {
      const cutOff = await readWorker(sql, guard.name);
      if (cutOff && cutOff.revision > guard.revision) return putWorker(first, cutOff).then(() => refused);
    }
    const happened = new Set<JobChange>();
    for (const [shard, file] of this.#files.entries()) {
      const share = changes.filter(({ actor }) => this.#set.indexOf(actor) === shard);
      const apply = async (sql: Sql): Promise<void> => {
        await putWorker(sql, { ...guard, revision: guard.revision + 1 });
        (await applyChanges(sql, share)).forEach((did, index) => did && happened.add(share[index]!));
      };
      if (shard === 0) await apply(first);
      else if (share.length > 0) await file.write(apply);
    }
    return changes.map((change) => happened.has(change));
  }
}

const actorOf = ({ actor }: JobChange): string => actor;

function inSqlOrder(names: readonly string[]): string[] {
  return names
    .map((name) => ({ name, bytes: Buffer.from(toSqlText(name)) }))
    .sort((a, b) => Buffer.compare(a.bytes, b.bytes))
    .map(({ name }) => name);
}
