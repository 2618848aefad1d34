import type { JobCounts, JobQuery } from '@vertep/store';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';
import { JOB_COLUMNS, type JobRow, toNullable } from './job-rows.js';

// The parameters are the id, the worker, the actor, the status, the last `seq` of the page before, and the limit.
const ACTOR = '(SELECT id FROM actors WHERE address = ?3)';
const OTHERS = "jobs INDEXED BY other_jobs WHERE status <> 'running'";
const isAskedFor = (status: string): string => `(${status} = ?4 OR ?4 IS NULL AND ${status} <> 'done')`;

/**
 * An index keeps jobs in order within each worker and status. This takes a page from the front of each such list.
 * @param jobs The index, with the condition that leads to the lists.
 * @param ofStatus The further condition under which the index has the workers in order.
 */
const frontsOfLists = (jobs: string, ofStatus: (status: string) => string): string => `
  WITH RECURSIVE lists (list_status, list_worker) AS (
    SELECT value, coalesce(?2, (SELECT min(worker) FROM ${jobs} AND ${ofStatus('value')}))
    FROM json_each('["waiting", "running", "failed", "done"]') WHERE ${isAskedFor('value')}
    UNION ALL
    SELECT list_status, (SELECT min(worker) FROM ${jobs} AND ${ofStatus('list_status')} AND worker > list_worker)
    FROM lists WHERE ?2 IS NULL AND list_worker IS NOT NULL
  )
  SELECT listed.seq FROM lists CROSS JOIN jobs AS listed ON listed.seq IN (
    SELECT seq FROM ${jobs} AND status = list_status AND worker = list_worker AND seq > ?5 ORDER BY seq LIMIT ?6)`;

const BY_ID = `SELECT seq FROM jobs
  WHERE id = ?1 AND worker = coalesce(?2, worker) AND status = coalesce(?4, status) AND (?3 IS NULL OR actor = ${ACTOR})`;

const BY_ACTOR = frontsOfLists(`jobs INDEXED BY jobs_by_actor WHERE actor = ${ACTOR}`, () => 'true');

/** Few jobs run at a time, so those are simply sorted. */
const byStatus = (ofWorker: string): string => `
  ${frontsOfLists(OTHERS, (status) => `status = ${status}`)}
  UNION ALL
  SELECT seq FROM jobs INDEXED BY running_jobs
  WHERE ${isAskedFor("'running'")} AND status = 'running' AND ${ofWorker} AND seq > ?5`;

/** One shard's part of a list, after the job with the number `afterSeq`. */
export function listJobs(sql: Sql, query: JobQuery, afterSeq: number): Promise<JobRow[]> {
  const { id = null, worker = null, actor = null, status = null, limit } = query;
  const all =
    id !== null ? BY_ID : actor !== null ? BY_ACTOR : byStatus(worker === null ? 'true' : 'worker = ?2');
  return sql.all(
    `SELECT ${JOB_COLUMNS} FROM (SELECT seq FROM (${all}) ORDER BY seq LIMIT ?6) AS page
     CROSS JOIN jobs AS j USING (seq) CROSS JOIN actors AS a ON a.id = j.actor ORDER BY j.seq`,
    [...[id, worker, actor].map(toNullable), status, afterSeq, toSqlLimit(limit)],
  );
}

/** The body of a job that is not done, in whichever shard has it. */
export async function readJobBody(shards: readonly Sql[], id: string): Promise<string | undefined> {
  for (const sql of shards) {
    const [row] = await sql.all<{ body: string }>(
      `SELECT coalesce(b.body, j.body) AS body FROM jobs AS j LEFT JOIN job_bodies AS b ON job = seq
       WHERE id = ? AND status <> 'done'`,
      [toSqlText(id)],
    );
    if (row) return fromSqlText(row.body);
  }
  return undefined;
}

/** Counts the jobs of several shards. */
export async function countJobs(shards: readonly Sql[]): Promise<JobCounts[]> {
  const byWorker = new Map<string, JobCounts>();
  const counts = (jobs: string): string =>
    `SELECT worker, status, count(*) AS count, min(created_at) AS oldest FROM ${jobs}`;
  for (const sql of shards) {
    const rows = await sql.all<{
      worker: string;
      status: 'waiting' | 'running' | 'failed';
      count: number;
      oldest: number;
    }>(
      `${counts(OTHERS)} AND status IN ('waiting', 'failed') GROUP BY status, worker
       UNION ALL ${counts('jobs INDEXED BY running_jobs')} WHERE status = 'running' GROUP BY worker`,
    );
    for (const { worker: name, status, count, oldest } of rows) {
      const worker = fromSqlText(name);
      const sum = byWorker.get(worker) ?? {
        worker,
        waiting: 0,
        running: 0,
        failed: 0,
        oldestAtMs: undefined,
      };
      byWorker.set(worker, sum);
      sum[status] += count;
      if (status !== 'failed') sum.oldestAtMs = Math.min(sum.oldestAtMs ?? Infinity, oldest);
    }
  }
  return [...byWorker.values()];
}
