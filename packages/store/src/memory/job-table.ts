import type {
  JobChange,
  JobCounts,
  JobQuery,
  JobState,
  JobStore,
  JobWrite,
  OfferQuery,
  OfferedJob,
  StoredJob,
  StoredWorker,
} from '../journal/job-store.js';
import { ENTRY_PAGE_BYTES } from '../journal/page-size.js';
import { SortedSet, compareText } from './sorted-set.js';

/** A job is never changed in place, so that each index can find the row that it holds. */
interface Row {
  readonly job: StoredJob;
  readonly body: string;
  readonly order: number;
}

const byOrder = (a: Row, b: Row): number => a.order - b.order;
const isLive = ({ status }: JobState): boolean => status === 'waiting' || status === 'running';
const probe = (order: number): Row => ({ order }) as Row;

/** Sorted sets by name, none of which is empty. */
class Index {
  readonly #sets = new Map<string, SortedSet<Row>>();
  readonly #compare: (a: Row, b: Row) => number;

  constructor(compare: (a: Row, b: Row) => number = byOrder) {
    this.#compare = compare;
  }

  rows(name: string, after?: Row): Iterable<Row> {
    return this.#sets.get(name)?.after(after) ?? [];
  }

  first(name: string): Row | undefined {
    for (const row of this.rows(name)) return row;
    return undefined;
  }

  set(name: string, row: Row, isIn: boolean): void {
    const set = this.#sets.get(name) ?? new SortedSet(this.#compare);
    this.#sets.set(name, set);
    if (isIn) set.add(row);
    else set.delete(row);
    if (!isIn && !this.first(name)) this.#sets.delete(name);
  }
}

/** The jobs of a `MemoryStore`. */
export class JobTable implements JobStore {
  readonly #rows = new Map<string, Row>();
  readonly #workers = new Map<string, StoredWorker>();
  /** Under a name for each filter that `list` has. */
  readonly #listed = new Index();
  readonly #live = new Index();
  readonly #held = new Index();
  readonly #due = new Index((a, b) => a.job.dueAtMs! - b.job.dueAtMs! || a.order - b.order);
  readonly #groups = new Map<string, SortedSet<string>>();
  #order = 0;

  /** Applies the jobs of a write. */
  write(actor: string, writes: readonly JobWrite[]): void {
    for (const write of writes) {
      if (write.kind === 'put') {
        if (!this.#rows.has(write.job.id))
          this.#replace(undefined, { job: { ...write.job, actor }, body: write.body, order: ++this.#order });
      } else if ('id' in write) {
        const row = this.#rows.get(write.id);
        if (row?.job.actor !== actor) continue;
        if (write.kind === 'remove') this.#replace(row, undefined);
        else
          this.#update(row, {
            status: 'failed',
            dueAtMs: null,
            heldIn: null,
            outcome: write.outcome,
            claims: row.job.claims + 1,
          });
      } else {
        const handle = write.kind === 'cancel' ? write.handle : undefined;
        for (const row of Array.from(this.#listed.rows(nameOf({ actor }, handle)))) {
          if (write.kind === 'pause') this.#update(row, { paused: write.paused });
          else if (handle !== undefined || row.job.status !== 'done') this.#replace(row, undefined);
        }
      }
    }
  }

  /** Gives the ids of those that were running. */
  removeAll(actor: string): string[] {
    const rows = Array.from(this.#listed.rows(nameOf({ actor })));
    for (const row of rows) this.#replace(row, undefined);
    return rows.flatMap(({ job }) => (job.status === 'running' ? job.id : []));
  }

  hasLive(actor: string): boolean {
    return Array.from(this.#listed.rows(nameOf({ actor }))).some(({ job }) => isLive(job));
  }

  async declare(names: readonly string[]): Promise<void> {
    for (const name of names)
      if (!this.#workers.has(name)) this.#workers.set(name, { name, revision: 0, note: null });
  }

  async workers(): Promise<(StoredWorker & { hasJobs: boolean })[]> {
    return Array.from(this.#workers.values(), (worker) => ({
      ...worker,
      hasJobs: this.#due.first(worker.name) !== undefined,
    }));
  }

  async worker(name: string): Promise<StoredWorker | undefined> {
    const worker = this.#workers.get(name);
    return worker && { ...worker };
  }

  async due(query: OfferQuery): Promise<OfferedJob[]> {
    return this.#offer(this.#due.rows(query.worker), query);
  }

  async held(query: Parameters<JobStore['held']>[0]): Promise<OfferedJob[]> {
    const { worker, groups, after } = query;
    const held = this.#held;
    const firsts = function* (names: Iterable<string>): Generator<Row> {
      for (const group of names) {
        const row = held.first(JSON.stringify([worker, group]));
        if (row) yield row;
      }
    };
    return this.#offer(firsts(groups ?? this.#groups.get(worker)?.after(after) ?? []), query);
  }

  async change(changes: readonly JobChange[], guard?: StoredWorker): Promise<boolean[]> {
    if (guard && this.#workers.get(guard.name)?.revision !== guard.revision) return changes.map(() => false);
    if (guard)
      this.#workers.set(guard.name, { name: guard.name, revision: guard.revision + 1, note: guard.note });
    return changes.map(({ id, ifClaims, ifDueAtMs, to }) => {
      const row = this.#rows.get(id);
      if (row?.job.claims !== ifClaims) return false;
      if (ifDueAtMs !== undefined && (row.job.dueAtMs !== ifDueAtMs || row.job.paused)) return false;
      if (!to) this.#replace(row, undefined);
      else {
        const { status, dueAtMs, attempts, crashes, retries, claims, key, heldIn, outcome } = to;
        this.#update(row, { status, dueAtMs, attempts, crashes, retries, claims, key, heldIn, outcome });
      }
      return true;
    });
  }

  async list({
    id,
    worker,
    actor,
    status,
    after,
    limit,
  }: JobQuery): Promise<(StoredJob & { cursor: string })[]> {
    const name = nameOf(actor === undefined ? { worker, status } : { actor });
    const byId = id === undefined ? undefined : [this.#rows.get(id) ?? []].flat();
    const page: (StoredJob & { cursor: string })[] = [];
    for (const { job, order } of byId ?? this.#listed.rows(name, probe(Number(after ?? 0)))) {
      if (page.length >= limit) break;
      const hasStatus = status === undefined ? job.status !== 'done' || byId : job.status === status;
      if (hasStatus && job.worker === (worker ?? job.worker) && job.actor === (actor ?? job.actor))
        page.push({ ...job, cursor: String(order) });
    }
    return page;
  }

  async body(id: string): Promise<string | undefined> {
    const row = this.#rows.get(id);
    return row?.job.status === 'done' ? undefined : row?.body;
  }

  async counts(): Promise<JobCounts[]> {
    const byWorker = new Map<string, JobCounts>();
    for (const { job } of this.#rows.values()) {
      if (job.status === 'done') continue;
      const counts = byWorker.get(job.worker) ?? {
        worker: job.worker,
        waiting: 0,
        running: 0,
        failed: 0,
        oldestAtMs: undefined,
      };
      byWorker.set(job.worker, counts);
      counts[job.status]++;
      if (isLive(job)) counts.oldestAtMs = Math.min(counts.oldestAtMs ?? Infinity, job.createdAtMs);
    }
    return Array.from(byWorker.values());
  }

  #offer(rows: Iterable<Row>, { limit, ordered }: OfferQuery): OfferedJob[] {
    const page: OfferedJob[] = [];
    let bytes = 0;
    for (const { job, body, order } of rows) {
      if (page.length >= limit || bytes >= ENTRY_PAGE_BYTES) break;
      const hasEarlier = ordered && this.#live.first(JSON.stringify([job.worker, job.actor]))!.order < order;
      page.push({ ...job, body, hasEarlier });
      bytes += body.length;
    }
    return page;
  }

  #update(row: Row, fields: Partial<StoredJob>): void {
    const job = { ...row.job, ...fields };
    this.#replace(row, { job, body: job.status === 'done' ? '' : row.body, order: row.order });
  }

  #replace(before: Row | undefined, after: Row | undefined): void {
    if (before) this.#index(before, false);
    if (after) this.#index(after, true);
  }

  #index(row: Row, isIn: boolean): void {
    const { id, worker, actor, handle, status, dueAtMs, heldIn, paused } = row.job;
    if (isIn) this.#rows.set(id, row);
    else this.#rows.delete(id);
    const names = [
      { actor },
      { status },
      { worker, status },
      ...(status === 'done' ? [] : [{}, { worker }]),
    ].map((filter) => nameOf(filter));
    if (handle !== null) names.push(nameOf({ actor }, handle));
    for (const name of names) this.#listed.set(name, row, isIn);
    if (isLive(row.job)) this.#live.set(JSON.stringify([worker, actor]), row, isIn);
    if (dueAtMs !== null && !paused) this.#due.set(worker, row, isIn);
    if (heldIn === null || paused) return;
    const name = JSON.stringify([worker, heldIn]);
    const groups = this.#groups.get(worker) ?? new SortedSet(compareText);
    this.#groups.set(worker, groups);
    this.#held.set(name, row, isIn);
    if (this.#held.first(name)) groups.add(heldIn);
    else groups.delete(heldIn);
  }
}

function nameOf(
  { actor, worker, status }: Pick<JobQuery, 'actor' | 'worker' | 'status'>,
  handle?: string,
): string {
  return JSON.stringify([actor, worker, status, handle]);
}
