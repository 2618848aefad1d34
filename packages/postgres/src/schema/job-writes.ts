import { BY_INDEX, REQUIRE_FLUSH } from './function-settings.js';

/** What `stateColumns` gives. */
const STATE = `status text, due float8, attempts bigint, crashes bigint, retries bigint, claims bigint,
  key text, group_key uuid, held_in text, outcome text`;
const IS_LIVE = `r.status IN ('waiting', 'running')`;

/**
 * Joins `j` to `r` in a way that leaves the planner one plan: to look each `r` up by this column. With a plain `=`,
 * a plan that is made while the table is empty may read the whole table.
 */
const lookUp = (column: string): string => `j.${column} = ANY (ARRAY[r.${column}])`;
const OWN_JOB = `${lookUp('job')} AND (j.actor = r.actor) IS TRUE`;

/** The part of `commit_writes` that applies `job_rounds`, which is what `JobRounds` gives. */
export const COMMIT_JOBS: string = `
  FOR round IN SELECT jsonb_array_elements(job_rounds) LOOP
    IF round ? 'remove' THEN
      DELETE FROM actor_jobs j USING jsonb_to_recordset(round -> 'remove') AS r(w integer, actor uuid, job uuid)
      WHERE ${OWN_JOB} AND r.w <> ALL (refused);
    END IF;

    IF round ? 'cancel' THEN
      DELETE FROM actor_jobs j USING jsonb_to_recordset(round -> 'cancel') AS r(w integer, handle_key uuid)
      WHERE ${lookUp('handle_key')} AND r.w <> ALL (refused);
    END IF;

    IF round ? 'cancelAll' THEN
      DELETE FROM actor_jobs j USING jsonb_to_recordset(round -> 'cancelAll') AS r(w integer, actor uuid)
      WHERE ${lookUp('actor')} AND j.status <> 'done' AND r.w <> ALL (refused);
    END IF;

    IF round ? 'fail' THEN
      UPDATE actor_jobs j
      SET status = 'failed', live = false, due_at_ms = NULL, group_key = NULL, held_in = NULL,
          outcome = r.outcome, claims = j.claims + 1
      FROM jsonb_to_recordset(round -> 'fail') AS r(w integer, actor uuid, job uuid, outcome text)
      WHERE ${OWN_JOB} AND r.w <> ALL (refused);
    END IF;

    IF round ? 'pause' THEN
      UPDATE actor_jobs j SET paused = r.paused
      FROM jsonb_to_recordset(round -> 'pause') AS r(w integer, actor uuid, paused boolean)
      WHERE ${lookUp('actor')} AND j.paused <> r.paused AND r.w <> ALL (refused);
    END IF;

    IF round ? 'put' THEN
      INSERT INTO actor_jobs (
        job, actor, worker, handle_key, group_key, created_at_ms, due_at_ms, attempts, crashes, retries, claims,
        paused, live, status, id, address, worker_name, handle, key, held_in, outcome, body
      )
      SELECT r.job, r.actor, r.worker, r.handle_key, r.group_key, r.created, r.due, r.attempts, r.crashes, r.retries,
        r.claims, r.paused, ${IS_LIVE}, r.status, r.id, r.address, r.name, r.handle, r.key, r.held_in, r.outcome, r.body
      FROM jsonb_to_recordset(round -> 'put') AS r(
        w integer, job uuid, actor uuid, worker uuid, handle_key uuid, created float8, paused boolean,
        id text, address text, name text, handle text, body text, ${STATE}
      )
      WHERE r.w <> ALL (refused)
      ON CONFLICT (job) DO NOTHING;
    END IF;
  END LOOP;`;

const IS_AS_SEEN = `${OWN_JOB} AND j.claims = r.if_claims
  AND (NOT r.checks_due OR (j.due_at_ms IS NOT DISTINCT FROM r.if_due AND NOT j.paused))`;

/**
 * `change_jobs` returns the `n` of each change that happened. A row with no status removes its job. It locks the
 * worker, which no commit does, and then the actors in key order, as a commit does. So the two cannot deadlock.
 */
export const CHANGE_JOBS: string = `
CREATE FUNCTION change_jobs(change_rows jsonb, worker_key uuid, if_revision bigint, new_note text)
RETURNS integer[] ${BY_INDEX} AS $function$
DECLARE
  changed integer[];
BEGIN
  ${REQUIRE_FLUSH}
  IF worker_key IS NOT NULL THEN
    UPDATE job_workers SET revision = revision + 1, note = new_note WHERE worker = worker_key AND revision = if_revision;
    IF NOT FOUND THEN RETURN '{}'; END IF;
  END IF;

  PERFORM FROM actors WHERE actor = ANY (ARRAY(SELECT r.actor FROM jsonb_to_recordset(change_rows) AS r(actor uuid)))
  ORDER BY actor FOR NO KEY UPDATE;

  WITH r AS (
    SELECT * FROM jsonb_to_recordset(change_rows)
      AS r(n integer, job uuid, actor uuid, if_claims bigint, checks_due boolean, if_due float8, ${STATE})
  ), removed AS (
    DELETE FROM actor_jobs j USING r WHERE r.status IS NULL AND ${IS_AS_SEEN} RETURNING r.n
  ), updated AS (
    UPDATE actor_jobs j
    SET status = r.status, live = ${IS_LIVE}, due_at_ms = r.due, attempts = r.attempts, crashes = r.crashes,
        retries = r.retries, claims = r.claims, key = r.key, group_key = r.group_key, held_in = r.held_in,
        outcome = r.outcome, body = CASE r.status WHEN 'done' THEN '' ELSE j.body END
    FROM r WHERE r.status IS NOT NULL AND ${IS_AS_SEEN} RETURNING r.n
  )
  SELECT ARRAY(TABLE removed UNION ALL TABLE updated) INTO changed;
  RETURN changed;
END
$function$;
`;

/** `declare_workers` adds those that are new. */
export const DECLARE_WORKERS: string = `
CREATE FUNCTION declare_workers(keys uuid[], names text[]) RETURNS void ${BY_INDEX} AS $function$
BEGIN
  ${REQUIRE_FLUSH}
  INSERT INTO job_workers (worker, name) SELECT * FROM unnest(keys, names) ORDER BY 1 ON CONFLICT DO NOTHING;
END
$function$;
`;
