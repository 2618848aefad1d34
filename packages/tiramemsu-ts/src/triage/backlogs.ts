import type { Backlog, JobQuery, StoredJob } from '@vertep/store';
import { IS_RETRYING } from '../format/triage-tables.js';
import { JOB_COLUMNS, type JobRow, jobOf, toNullable } from '../jobs/job-rows.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit } from '../sqlite/text.js';

const others = (status: string): string =>
  `jobs INDEXED BY other_jobs WHERE status <> 'running' AND status = '${status}'`;

/** For each count, the index that has its jobs by worker. */
const LISTS = {
  waiting: others('waiting'),
  running: "jobs INDEXED BY running_jobs WHERE status = 'running'",
  failed: others('failed'),
  retrying: `jobs INDEXED BY retrying_jobs WHERE ${IS_RETRYING}`,
};

/** The table `names` of the workers in a list, found by stepping from one to the next. Its last row is null. */
const workersIn = (list: string): string => `WITH RECURSIVE names (name) AS (
  SELECT (SELECT min(worker) FROM ${list})
  UNION ALL SELECT (SELECT min(worker) FROM ${list} AND worker > name) FROM names WHERE name IS NOT NULL)`;

/** `TriageStore.backlogs`. */
export async function readBacklogs(shards: readonly Sql[], most: number): Promise<Backlog[]> {
  const backlogs = new Map<string, Backlog>();
  for (const sql of shards) {
    for (const [count, list] of Object.entries(LISTS) as [keyof typeof LISTS, string][]) {
      // Waiting jobs are listed as they were put, so the oldest is the first. Few run at a time.
      const oldest = {
        waiting: `(SELECT created_at FROM ${list} AND worker = name ORDER BY seq LIMIT 1)`,
        running: `(SELECT min(created_at) FROM ${list} AND worker = name)`,
      }[count as string];
      const rows = await sql.all<{ name: string; jobs: number; oldest: number | null }>(
        `${workersIn(list)}
         SELECT name, (SELECT count(*) FROM (SELECT 1 FROM ${list} AND worker = name LIMIT ?1)) AS jobs,
           ${oldest ?? 'NULL'} AS oldest
         FROM names WHERE name IS NOT NULL`,
        [toSqlLimit(most)],
      );
      for (const row of rows) {
        const worker = fromSqlText(row.name);
        const sum = backlogs.get(worker) ?? {
          worker,
          waiting: 0,
          running: 0,
          failed: 0,
          retrying: 0,
          oldestAtMs: undefined,
        };
        backlogs.set(worker, sum);
        sum[count] = Math.min(most, sum[count] + row.jobs);
        if (row.oldest !== null) sum.oldestAtMs = Math.min(sum.oldestAtMs ?? Infinity, row.oldest);
      }
    }
  }
  return [...backlogs.values()];
}

/** `TriageStore.retryingJobs`, with the cursors of `JobStore.list`. */
export async function readRetryingJobs(
  shards: readonly Sql[],
  { worker, actor, after, limit }: Omit<JobQuery, 'id' | 'status'>,
): Promise<(StoredJob & { cursor: string })[]> {
  const [firstShard = 0, afterSeq = 0] = after?.split('.').map(Number) ?? [];
  const numbers =
    actor === undefined
      ? `${workersIn(LISTS.retrying)} SELECT listed.seq FROM names CROSS JOIN jobs AS listed ON listed.seq IN (
           SELECT seq FROM ${LISTS.retrying} AND worker = name AND seq > ?3 ORDER BY seq LIMIT ?4)
         WHERE name = coalesce(?1, name)`
      : `SELECT seq FROM jobs INDEXED BY jobs_by_actor WHERE actor = (SELECT id FROM actors WHERE address = ?2)
         AND ${IS_RETRYING} AND worker = coalesce(?1, worker) AND seq > ?3`;
  const page: (StoredJob & { cursor: string })[] = [];
  for (let shard = firstShard; shards[shard] && page.length < limit; shard++) {
    const rows = await shards[shard]!.all<JobRow>(
      `SELECT ${JOB_COLUMNS} FROM (SELECT seq FROM (${numbers}) ORDER BY seq LIMIT ?4) AS page
       CROSS JOIN jobs AS j USING (seq) CROSS JOIN actors AS a ON a.id = j.actor ORDER BY j.seq`,
      [
        toNullable(worker ?? null),
        toNullable(actor ?? null),
        shard === firstShard ? afterSeq : 0,
        toSqlLimit(limit - page.length),
      ],
    );
    for (const row of rows) page.push({ ...jobOf(row), cursor: `${shard}.${row.seq}` });
  }
  return page;
}
