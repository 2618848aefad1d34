// The calls on jobs that only a node with a handler, or an operator, makes. They are loaded on first use.
import {
  ENTRY_PAGE_BYTES,
  type JobChange,
  type JobCounts,
  type JobQuery,
  type JobStore,
  type OfferQuery,
  type OfferedJob,
  type StoredJob,
  type StoredWorker,
} from '@vertep/store';
import { findJob, listLabel, replaceJob } from './job-rows.js';
import { byLabel, dueRange } from './job-tables.js';
import { type JobRow, LAST, type Reading, type Writing } from './schema.js';

export type HeldQuery = Parameters<JobStore['held']>[0];

export function due(tx: Reading, query: OfferQuery): Promise<OfferedJob[]> {
  return offer(tx, rowsIn(tx, dueRange(query.worker), 'next'), query);
}

export function held(tx: Reading, query: HeldQuery): Promise<OfferedJob[]> {
  return offer(tx, firstHeld(tx, query), query);
}

export async function change(
  tx: Writing,
  changes: readonly JobChange[],
  guard: StoredWorker | undefined,
): Promise<boolean[]> {
  if (guard) {
    const { name, revision, note } = guard;
    const workers = tx.objectStore('workers');
    if ((await workers.get(name))?.revision !== revision) return changes.map(() => false);
    await workers.put({ name, revision: revision + 1, note });
  }
  return Promise.all(changes.map((each) => applyChange(tx, each)));
}

export async function list(tx: Reading, query: JobQuery): Promise<(StoredJob & { cursor: string })[]> {
  const { id, worker, actor, status, limit } = query;
  const page: (StoredJob & { cursor: string })[] = [];
  for await (const { job, order } of candidates(tx, query)) {
    if (page.length >= limit) break;
    const hasStatus = status ? job.status === status : job.status !== 'done' || id !== undefined;
    if (hasStatus && job.worker === (worker ?? job.worker) && job.actor === (actor ?? job.actor))
      page.push({ ...job, cursor: String(order) });
  }
  return page;
}

export async function body(tx: Reading, id: string): Promise<string | undefined> {
  const row = await findJob(tx, id);
  if (!row || row.job.status === 'done') return undefined;
  return (await tx.objectStore('jobBodies').get(row.order!)) ?? '';
}

export async function counts(tx: Reading): Promise<JobCounts[]> {
  const byWorker = new Map<string, JobCounts>();
  for await (const { job } of rowsIn(tx, IDBKeyRange.only(listLabel({})), 'next')) {
    const { worker, status, createdAtMs } = job;
    const sums = byWorker.get(worker) ?? {
      worker,
      waiting: 0,
      running: 0,
      failed: 0,
      oldestAtMs: undefined,
    };
    byWorker.set(worker, sums);
    if (status !== 'done') sums[status]++;
    if (status !== 'failed') sums.oldestAtMs = Math.min(sums.oldestAtMs ?? Infinity, createdAtMs);
  }
  return Array.from(byWorker.values());
}

async function* rowsIn(
  tx: Reading,
  range: IDBKeyRange,
  direction: IDBCursorDirection,
): AsyncGenerator<JobRow> {
  for await (const { value } of byLabel(tx).iterate(range, direction)) yield value;
}

async function* firstHeld(tx: Reading, { worker, groups, after }: HeldQuery): AsyncGenerator<JobRow> {
  if (!groups) {
    const start = after === undefined ? ['held', worker] : ['held', worker, after];
    yield* rowsIn(tx, IDBKeyRange.bound(start, ['held', worker, LAST], true), 'nextunique');
    return;
  }
  for (const group of groups) {
    const row = await byLabel(tx).get(['held', worker, group]);
    if (row) yield row;
  }
}

/** The rows that a query of `list` might select, in order. */
async function* candidates(tx: Reading, query: JobQuery): AsyncGenerator<JobRow> {
  const first = Number(query.after ?? 0) + 1;
  if (query.id !== undefined) {
    const row = await findJob(tx, query.id);
    if (row && row.order! >= first) yield row;
    return;
  }
  const label = listLabel(query);
  let cursor = await byLabel(tx).openCursor(label);
  if (cursor && cursor.primaryKey < first) cursor = await cursor.continuePrimaryKey(label, first);
  for (; cursor; cursor = await cursor.continue()) yield cursor.value;
}

async function offer(tx: Reading, rows: AsyncIterable<JobRow>, query: OfferQuery): Promise<OfferedJob[]> {
  const page: OfferedJob[] = [];
  let length = 0;
  for await (const { job, order } of rows) {
    if (page.length >= query.limit || length >= ENTRY_PAGE_BYTES) break;
    const [text = '', earliest = Infinity] = await Promise.all([
      tx.objectStore('jobBodies').get(order!),
      query.ordered ? byLabel(tx).getKey(['live', job.worker, job.actor]) : undefined,
    ]);
    page.push({ ...job, body: text, hasEarlier: earliest < order! });
    length += text.length;
  }
  return page;
}

async function applyChange(tx: Writing, { id, ifClaims, ifDueAtMs, to }: JobChange): Promise<boolean> {
  const row = await findJob(tx, id);
  if (row?.job.claims !== ifClaims) return false;
  if (ifDueAtMs !== undefined && (row.job.dueAtMs !== ifDueAtMs || row.job.paused)) return false;
  if (!to) await replaceJob(tx, row, null);
  else {
    const { status, dueAtMs, attempts, crashes, retries, claims, key, heldIn, outcome } = to;
    await replaceJob(tx, row, { status, dueAtMs, attempts, crashes, retries, claims, key, heldIn, outcome });
  }
  return true;
}
