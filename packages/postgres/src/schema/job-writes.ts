import { BY_INDEX, lookUp, REQUIRE_FLUSH } from './function-settings.js';

const IS_LIVE = `r.status IN ('waiting', 'running')`;
const OWN_JOB = `${lookUp('j', 'job')} AND (j.actor = r.actor) IS TRUE`;

/** The part of `apply_writes` that applies `job_rounds`, which is what `JobRounds` gives. */
export const COMMIT_JOBS: string = `
  FOREACH round IN ARRAY job_rounds LOOP
    IF round.remove IS NOT NULL THEN
      DELETE FROM actor_jobs j USING unnest(round.remove) r
      WHERE ${OWN_JOB} AND r.w <> ALL (refused);
    END IF;

    IF round.cancel IS NOT NULL THEN
      DELETE FROM actor_jobs j USING unnest(round.cancel) r
      WHERE ${lookUp('j', 'handle_key')} AND r.w <> ALL (refused);
    END IF;

    IF round.cancel_all IS NOT NULL THEN
      DELETE FROM actor_jobs j USING unnest(round.cancel_all) r
      WHERE ${lookUp('j', 'actor')} AND j.status <> 'done' AND r.w <> ALL (refused);
    END IF;

    IF round.fail IS NOT NULL THEN
      UPDATE actor_jobs j
      SET status = 'failed', live = false, due_at_ms = NULL, group_key = NULL, held_in = NULL,
          outcome = r.outcome, claims = j.claims + 1
      FROM unnest(round.fail) r
      WHERE ${OWN_JOB} AND r.w <> ALL (refused);
    END IF;

    IF round.pause IS NOT NULL THEN
      UPDATE actor_jobs j SET paused = r.paused
      FROM unnest(round.pause) r
      WHERE ${lookUp('j', 'actor')} AND j.paused <> r.paused AND r.w <> ALL (refused);
    END IF;

    IF round.put IS NOT NULL THEN
      INSERT INTO actor_jobs (
        job, actor, worker, handle_key, group_key, created_at_ms, due_at_ms, attempts, crashes, retries, claims,
        paused, live, status, id, address, worker_name, handle, key, held_in, outcome, body
      )
      SELECT r.job, r.actor, r.worker, r.handle_key, r.group_key, r.created, r.due, r.attempts, r.crashes, r.retries,
        r.claims, r.paused, ${IS_LIVE}, r.status, r.id, r.address, r.name, r.handle, r.key, r.held_in, r.outcome, r.body
      FROM unnest(round.put) r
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
CREATE FUNCTION change_jobs(change_rows job_state_change[], worker_key uuid, if_revision bigint, new_note text)
RETURNS integer[] ${BY_INDEX} AS $function$
DECLARE
  changed integer[];
BEGIN
  ${REQUIRE_FLUSH}
  IF worker_key IS NOT NULL THEN
    UPDATE job_workers SET revision = revision + 1, note = new_note WHERE worker = worker_key AND revision = if_revision;
    IF NOT FOUND THEN RETURN '{}'; END IF;
  END IF;

  PERFORM FROM actors WHERE actor = ANY (ARRAY(SELECT r.actor FROM unnest(change_rows) r))
  ORDER BY actor FOR NO KEY UPDATE;

  WITH removed AS (
    DELETE FROM actor_jobs j USING unnest(change_rows) r WHERE r.status IS NULL AND ${IS_AS_SEEN} RETURNING r.n
  ), updated AS (
    UPDATE actor_jobs j
    SET status = r.status, live = ${IS_LIVE}, due_at_ms = r.due, attempts = r.attempts, crashes = r.crashes,
        retries = r.retries, claims = r.claims, key = r.key, group_key = r.group_key, held_in = r.held_in,
        outcome = r.outcome, body = CASE r.status WHEN 'done' THEN '' ELSE j.body END
    FROM unnest(change_rows) r WHERE r.status IS NOT NULL AND ${IS_AS_SEEN} RETURNING r.n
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
