/** The tables of `JobStore`. A job's row is changed only under the lock of its actor's row in `actors`. */
export const JOB_TABLES = `
-- Rows come and go all the time, so a vacuum does not wait for a fifth of a long backlog to be dead.
CREATE TABLE actor_jobs (
  job uuid PRIMARY KEY,
  actor uuid NOT NULL,
  worker uuid NOT NULL,
  handle_key uuid,
  group_key uuid,
  sequence bigint GENERATED ALWAYS AS IDENTITY,
  created_at_ms float8 NOT NULL,
  due_at_ms float8,
  attempts bigint NOT NULL,
  crashes bigint NOT NULL,
  retries bigint NOT NULL,
  claims bigint NOT NULL,
  paused boolean NOT NULL,
  live boolean NOT NULL,
  status text COLLATE "C" NOT NULL,
  id text NOT NULL,
  address text NOT NULL,
  worker_name text NOT NULL,
  handle text,
  key text,
  held_in text,
  outcome text,
  body text NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.01, vacuum_truncate = off);
CREATE INDEX actor_jobs_by_due_time ON actor_jobs (worker, due_at_ms, sequence) WHERE due_at_ms IS NOT NULL AND NOT paused;
CREATE INDEX actor_jobs_by_group ON actor_jobs (worker, group_key, sequence) WHERE group_key IS NOT NULL AND NOT paused;
CREATE INDEX actor_jobs_by_status ON actor_jobs (worker, status, sequence);
CREATE INDEX actor_jobs_by_actor ON actor_jobs (actor, worker, live, sequence);
CREATE INDEX actor_jobs_by_handle ON actor_jobs (handle_key) WHERE handle_key IS NOT NULL;

CREATE TABLE job_workers (
  worker uuid PRIMARY KEY,
  revision bigint NOT NULL DEFAULT 0,
  name text NOT NULL,
  note text
);
`;
