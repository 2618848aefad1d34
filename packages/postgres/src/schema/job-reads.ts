import { ENTRY_PAGE_BYTES } from '@vertep/store';
import { IN_INDEX_ORDER } from './function-settings.js';

/** The columns of `actor_jobs` under the names that `StoredJob` has. */
export const JOB_FIELDS = `id, worker_name AS worker, address AS actor, handle, created_at_ms AS "createdAtMs", paused,
  status, due_at_ms AS "dueAtMs", attempts, crashes, retries, claims, key, held_in AS "heldIn", outcome`;

/** The rows of a query as a JSON array of `OfferedJob`, up to the one that fills a page. */
const offer = (query: string): string => `(
  SELECT coalesce(json_agg(offered), '[]') FROM (
    SELECT ${JOB_FIELDS}, body, ordered AND coalesce(j.sequence > (
      SELECT e.sequence FROM actor_jobs e WHERE e.actor = j.actor AND e.worker = j.worker AND e.live
      ORDER BY e.sequence LIMIT 1
    ), false) AS "hasEarlier"
    FROM (
      SELECT *, sum(octet_length(body)) OVER (ROWS UNBOUNDED PRECEDING) - octet_length(body) AS bytes_before
      FROM (${query} LIMIT page_size) page
    ) j WHERE bytes_before < ${ENTRY_PAGE_BYTES}
  ) offered
)`;

const firstHeld = (condition: string): string => `(
  SELECT * FROM actor_jobs WHERE worker = worker_key AND NOT paused AND group_key ${condition}
  ORDER BY group_key, sequence LIMIT 1
)`;

const DUE = 'FROM actor_jobs WHERE worker = worker_key AND due_at_ms IS NOT NULL AND NOT paused';

/** The reads of `JobStore`. Each `ORDER BY` is one that only the intended index can give. */
export const JOB_READS: string = `
CREATE FUNCTION due_jobs(worker_key uuid, page_size bigint, ordered boolean) RETURNS json
STABLE ${IN_INDEX_ORDER} AS $function$
BEGIN
  RETURN ${offer(`SELECT * ${DUE} ORDER BY due_at_ms, sequence`)};
END
$function$;

CREATE FUNCTION held_jobs(worker_key uuid, page_size bigint, ordered boolean, group_keys uuid[], after_key uuid)
RETURNS json STABLE ${IN_INDEX_ORDER} AS $function$
BEGIN
  IF group_keys IS NOT NULL THEN
    RETURN ${offer(`SELECT head.* FROM unnest(group_keys) AS wanted, LATERAL ${firstHeld('= wanted')} head`)};
  END IF;
  RETURN ${offer(`
    WITH RECURSIVE heads AS (
      ${firstHeld('> after_key')}
      UNION ALL SELECT head.* FROM heads, LATERAL ${firstHeld('> heads.group_key')} head
    )
    SELECT * FROM heads`)};
END
$function$;

CREATE FUNCTION declared_workers() RETURNS TABLE (name text, revision bigint, note text, "hasJobs" boolean)
STABLE ${IN_INDEX_ORDER} AS $function$
BEGIN
  RETURN QUERY
  SELECT w.name, w.revision, w.note, (SELECT due_at_ms ${DUE} ORDER BY due_at_ms, sequence LIMIT 1) IS NOT NULL
  FROM job_workers w, LATERAL (SELECT w.worker AS worker_key) k ORDER BY w.worker;
END
$function$;

-- A page for each worker and status. The caller merges them.
CREATE FUNCTION job_pages(worker_key uuid, actor_key uuid, statuses text[], after_sequence bigint, page_size bigint)
RETURNS SETOF actor_jobs STABLE ${IN_INDEX_ORDER} AS $function$
DECLARE
  worker_keys uuid[] := ARRAY[worker_key];
BEGIN
  IF worker_key IS NULL THEN
    WITH RECURSIVE workers AS (
      (SELECT worker FROM actor_jobs ORDER BY worker, status LIMIT 1)
      UNION ALL SELECT later.worker FROM workers w,
        LATERAL (SELECT worker FROM actor_jobs WHERE worker > w.worker ORDER BY worker, status LIMIT 1) later
    )
    SELECT array_agg(worker) INTO worker_keys FROM workers;
  END IF;
  IF actor_key IS NULL THEN
    RETURN QUERY SELECT j.* FROM unnest(worker_keys) AS w, unnest(statuses) AS s, LATERAL (
      SELECT * FROM actor_jobs WHERE worker = w AND status = s COLLATE "C" AND sequence > after_sequence
      ORDER BY sequence LIMIT page_size
    ) j;
  ELSE
    RETURN QUERY SELECT j.* FROM unnest(worker_keys) AS w, unnest(ARRAY[true, false]) AS l, LATERAL (
      SELECT * FROM actor_jobs WHERE actor = actor_key AND worker = w AND live = l AND sequence > after_sequence
        AND (status = ANY (statuses)) IS TRUE
      ORDER BY sequence LIMIT page_size
    ) j WHERE statuses && CASE WHEN l THEN ARRAY['waiting', 'running'] ELSE ARRAY['failed', 'done'] END;
  END IF;
END
$function$;
`;
