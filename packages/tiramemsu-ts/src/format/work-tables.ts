/**
 * Jobs and their workers. Most jobs are running from the commit that puts them to the next, which removes them.
 * One index serves to find those both by status and by due time.
 */
export const JOB_TABLES = `
CREATE TABLE jobs (
  seq INTEGER PRIMARY KEY AUTOINCREMENT, -- never given twice, so it can serve as a cursor
  id TEXT NOT NULL UNIQUE,
  actor INTEGER NOT NULL,
  worker TEXT NOT NULL,
  handle TEXT,
  created_at REAL NOT NULL,
  paused INTEGER NOT NULL,
  status TEXT NOT NULL,
  due_at REAL,
  attempts INTEGER NOT NULL,
  crashes INTEGER NOT NULL,
  retries INTEGER NOT NULL,
  claims INTEGER NOT NULL,
  key TEXT,
  held_in TEXT,
  outcome TEXT,
  body ANY NOT NULL -- the text or, if that is in job_bodies, its length
) STRICT;
CREATE INDEX running_jobs ON jobs (worker, due_at) WHERE status = 'running';
CREATE INDEX other_jobs ON jobs (status, worker) WHERE status <> 'running';
CREATE INDEX due_jobs ON jobs (worker, due_at) WHERE status <> 'running' AND due_at IS NOT NULL AND NOT paused;
CREATE INDEX held_jobs ON jobs (worker, held_in) WHERE held_in IS NOT NULL AND NOT paused;
CREATE INDEX jobs_by_actor ON jobs (actor, worker, status);
CREATE INDEX jobs_by_handle ON jobs (actor, handle) WHERE handle IS NOT NULL;

-- Long bodies are apart, so that a claim or a renewal does not write them again.
CREATE TABLE job_bodies (job INTEGER PRIMARY KEY, body TEXT NOT NULL) STRICT;
CREATE TRIGGER remove_job_body AFTER DELETE ON jobs WHEN typeof(OLD.body) = 'integer'
BEGIN DELETE FROM job_bodies WHERE job = OLD.seq; END;
CREATE TRIGGER clear_job_body AFTER UPDATE OF body ON jobs WHEN typeof(OLD.body) = 'integer' AND NEW.body = ''
BEGIN DELETE FROM job_bodies WHERE job = OLD.seq; END;

-- Shard 0 has the rows that count. Another shard has the revision of the last guarded change to its jobs.
CREATE TABLE workers (name TEXT PRIMARY KEY, revision INTEGER NOT NULL, note TEXT) STRICT, WITHOUT ROWID;`;

/** How far each feed has read this file. */
export const SUBSCRIPTION_TABLES = `
CREATE TABLE subscriptions (
  name TEXT PRIMARY KEY,
  type TEXT, -- null for all types
  last_entry INTEGER NOT NULL,
  last_erasure INTEGER NOT NULL,
  cursor TEXT NOT NULL, -- in shard 0, how far it has read every shard
  revision TEXT NOT NULL DEFAULT '',
  note TEXT NOT NULL DEFAULT ''
) STRICT, WITHOUT ROWID;`;
