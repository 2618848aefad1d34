import type { JobQuery, JobWrite, StoredJob } from '@vertep/store';
import type { JobLabel, JobRow, Reading, Writing } from './schema.js';

/** The label of the jobs that a filter of `list` selects. */
export function listLabel({
  actor,
  worker,
  status,
}: Pick<JobQuery, 'actor' | 'worker' | 'status'>): JobLabel {
  return ['list', JSON.stringify(actor === undefined ? [worker, status] : actor)];
}

function labelsOf({ worker, actor, handle, status, dueAtMs, heldIn, paused }: StoredJob): JobLabel[] {
  const labels = [listLabel({ actor }), listLabel({ status }), listLabel({ worker, status })];
  if (status !== 'done') labels.push(listLabel({}), listLabel({ worker }));
  if (status === 'waiting' || status === 'running') labels.push(['live', worker, actor]);
  if (handle !== null) labels.push(['handle', actor, handle]);
  if (dueAtMs !== null && !paused) labels.push(['due', worker, dueAtMs]);
  if (heldIn !== null && !paused) labels.push(['held', worker, heldIn]);
  return labels;
}

/** The row of the job that has this id. */
export function findJob(tx: Reading, id: string): Promise<JobRow | undefined> {
  return tx.objectStore('jobs').index('id').get(id);
}

/** Sets some fields of a job or, given null, removes it. */
export async function replaceJob(tx: Writing, row: JobRow, fields: Partial<StoredJob> | null): Promise<void> {
  const order = row.order!;
  const job = fields && { ...row.job, ...fields };
  const jobs = tx.objectStore('jobs');
  await Promise.all([
    job ? jobs.put({ order, job, labels: labelsOf(job) }) : jobs.delete(order),
    (!job || job.status === 'done') && tx.objectStore('jobBodies').delete(order),
  ]);
}

/** Applies `ActorWrite.jobs`. */
export async function writeJobs(tx: Writing, actor: string, writes: readonly JobWrite[]): Promise<void> {
  const jobs = tx.objectStore('jobs');
  for (const write of writes) {
    if (write.kind === 'put') {
      if (await findJob(tx, write.job.id)) continue;
      const job = { ...write.job, actor };
      await tx.objectStore('jobBodies').put(write.body, await jobs.add({ job, labels: labelsOf(job) }));
    } else if ('id' in write) {
      const row = await findJob(tx, write.id);
      if (row?.job.actor !== actor) continue;
      const failed = { status: 'failed', dueAtMs: null, heldIn: null, claims: row.job.claims + 1 } as const;
      await replaceJob(tx, row, write.kind === 'fail' ? { ...failed, outcome: write.outcome } : null);
    } else {
      const handle = write.kind === 'cancel' ? write.handle : undefined;
      const label: JobLabel = handle === undefined ? listLabel({ actor }) : ['handle', actor, handle];
      const fields = write.kind === 'pause' ? { paused: write.paused } : null;
      const rows = (await jobs.index('label').getAll(label)).filter(
        ({ job }) => fields || handle !== undefined || job.status !== 'done',
      );
      await Promise.all(rows.map((row) => replaceJob(tx, row, fields)));
    }
  }
}
