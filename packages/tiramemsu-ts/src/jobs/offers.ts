import { ENTRY_PAGE_BYTES, type OfferedJob, type OfferQuery } from '@vertep/store';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';
import { JOB_COLUMNS, jobOf, type JobRow } from './job-rows.js';

/** A job of one shard that may go into a page. A long body is read only once it has. */
export interface Candidate {
  job: OfferedJob;
  sql: Sql;
  seq: number;
  /** Set while the body has yet to be read. */
  unreadLength: number | undefined;
}

/** Selects the `seq` and `due_at` of a worker's jobs that have a due time and are not paused. */
export const dueJobsSql = (worker: string): string => `
  SELECT seq, due_at FROM jobs INDEXED BY running_jobs
  WHERE worker = ${worker} AND status = 'running' AND due_at IS NOT NULL AND NOT paused
  UNION ALL
  SELECT seq, due_at FROM jobs INDEXED BY due_jobs
  WHERE worker = ${worker} AND status <> 'running' AND due_at IS NOT NULL AND NOT paused`;

const HELD = 'jobs INDEXED BY held_jobs WHERE worker = ?1 AND NOT paused';
const firstOfGroups = (groups: string): string => `
  SELECT (SELECT seq FROM ${HELD} AND held_in = name ORDER BY seq LIMIT 1) AS seq FROM (${groups})
  WHERE seq IS NOT NULL LIMIT +?2`;
const firstGroup = (condition: string): string =>
  `(SELECT held_in FROM ${HELD} AND ${condition} ORDER BY held_in LIMIT 1)`;

const offers = (page: string): string => `
  SELECT ${JOB_COLUMNS}, j.body, CASE WHEN ?3 THEN EXISTS (
    SELECT 1 FROM jobs AS e INDEXED BY jobs_by_actor
    WHERE e.actor = j.actor AND e.worker = j.worker AND e.status IN ('waiting', 'running') AND e.seq < j.seq
  ) END AS hasEarlier
  FROM (${page}) AS page CROSS JOIN jobs AS j USING (seq) CROSS JOIN actors AS a ON a.id = j.actor`;

const DUE = offers(`${dueJobsSql('?1')} ORDER BY due_at, seq LIMIT +?2`);
const HELD_IN_GROUPS = offers(firstOfGroups('SELECT value AS name FROM json_each(?4)'));
// It seeks from one group to the next, so the size of a group costs nothing.
const HELD_AFTER = offers(
  firstOfGroups(`
    WITH RECURSIVE walk (name) AS (
      SELECT iif(?4 IS NULL, ${firstGroup('held_in IS NOT NULL')}, ${firstGroup('held_in > ?4')})
      UNION ALL SELECT ${firstGroup('held_in > name')} FROM walk WHERE name IS NOT NULL LIMIT +?2
    ) SELECT name FROM walk`),
);

/** One shard's first due jobs, in no certain order. */
export function readDueJobs(sql: Sql, query: OfferQuery): Promise<Candidate[]> {
  return readCandidates(sql, DUE, query, []);
}

/** The first job of each of one shard's first groups, in no certain order. */
export function readHeldJobs(
  sql: Sql,
  query: OfferQuery & { groups?: readonly string[] | undefined; after?: string | undefined },
): Promise<Candidate[]> {
  const { groups, after } = query;
  return groups
    ? readCandidates(sql, HELD_IN_GROUPS, query, [JSON.stringify(groups.map(toSqlText))])
    : readCandidates(sql, HELD_AFTER, query, [after === undefined ? null : toSqlText(after)]);
}

/** The first candidates that fit a page, with their bodies. One that has gone meanwhile is left out. */
export async function pageOf(candidates: readonly Candidate[], limit: number): Promise<OfferedJob[]> {
  let length = 0;
  const page = candidates.slice(0, toSqlLimit(limit)).filter(({ job, unreadLength }) => {
    const fits = length < ENTRY_PAGE_BYTES;
    length += unreadLength ?? job.body.length;
    return fits;
  });
  const gone = new Set<Candidate>();
  const unread = page.filter(({ unreadLength }) => unreadLength !== undefined);
  for (const sql of new Set(unread.map((candidate) => candidate.sql))) {
    const share = unread.filter((candidate) => candidate.sql === sql);
    const rows = await sql.all<{ body: string | null }>(
      'SELECT (SELECT body FROM job_bodies WHERE job = value) AS body FROM json_each(?)',
      [JSON.stringify(share.map(({ seq }) => seq))],
    );
    rows.forEach(({ body }, index) => {
      if (body === null) gone.add(share[index]!);
      else share[index]!.job.body = fromSqlText(body);
    });
  }
  const kept = page.filter((candidate) => !gone.has(candidate));
  if (kept.length > 0 || page.length === 0) return kept.map(({ job }) => job);
  return pageOf(candidates.slice(page.length), limit);
}

async function readCandidates(
  sql: Sql,
  statement: string,
  { worker, limit, ordered }: OfferQuery,
  more: readonly (string | null)[],
): Promise<Candidate[]> {
  const rows = await sql.all<JobRow & { body: string | number; hasEarlier: number | null }>(statement, [
    toSqlText(worker),
    toSqlLimit(limit),
    +ordered,
    ...more,
  ]);
  return rows.map((row) => {
    const body = typeof row.body === 'string' ? fromSqlText(row.body) : '';
    const job = Object.assign(jobOf(row), { body, hasEarlier: row.hasEarlier === 1 });
    return { job, sql, seq: row.seq, unreadLength: typeof row.body === 'number' ? row.body : undefined };
  });
}
