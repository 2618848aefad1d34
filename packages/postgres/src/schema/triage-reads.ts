import { IN_INDEX_ORDER } from './function-settings.js';
import { LETTER_REASON } from './triage-tables.js';

const LISTED = 'FROM dead_letters WHERE NOT retired';
const RETRYING = 'FROM actor_jobs WHERE live AND outcome IS NOT NULL';

const letters = (condition: string, order: string): string => `RETURN QUERY
  SELECT d.actor, d.message, d.sequence, octet_length(d.body) FROM (
    SELECT * ${LISTED} AND ${condition} AND sequence < below ORDER BY ${order} sequence DESC LIMIT page_size
  ) d;`;

/** The table `workers`, found by stepping through an index from one worker to the next. */
const workers = (jobs: string, order: string): string => `WITH RECURSIVE workers AS (
  (SELECT worker, worker_name ${jobs} ORDER BY worker, ${order} LIMIT 1)
  UNION ALL SELECT later.* FROM workers w,
    LATERAL (SELECT worker, worker_name ${jobs} AND worker > w.worker ORDER BY worker, ${order} LIMIT 1) later)`;

const withStatus = (status: string): string => `FROM actor_jobs WHERE status = '${status}'`;
const front = (column: string, jobs: string, size: string): string =>
  `SELECT ${column} ${jobs} AND worker = w.worker ORDER BY sequence LIMIT ${size}`;
const count = (jobs: string): string => `(SELECT count(*) FROM (${front('', jobs, 'most')}) counted)`;

/** The reads of `TriageStore`. They are functions so that the planner keeps to the indexes, whatever its statistics. */
export const TRIAGE_READS: string = `
CREATE FUNCTION newest_letters(actor_key uuid, of_reason text, below bigint, page_size bigint)
RETURNS TABLE (actor_found uuid, message_found uuid, number bigint, size integer) STABLE ${IN_INDEX_ORDER} AS $function$
BEGIN
  -- A range, unlike one value, leaves the first column in the order, which then only the intended index can give.
  IF actor_key IS NOT NULL THEN
    ${letters(`actor >= actor_key AND actor <= actor_key AND (of_reason IS NULL OR ${LETTER_REASON} || '' = of_reason)`, 'actor DESC,')}
  ELSIF of_reason IS NOT NULL THEN
    ${letters(`${LETTER_REASON} BETWEEN of_reason AND of_reason`, `${LETTER_REASON} DESC,`)}
  ELSE
    ${letters('true', '')}
  END IF;
END
$function$;

CREATE FUNCTION letter_counts(most bigint) RETURNS TABLE (reason text, letters bigint)
STABLE ${IN_INDEX_ORDER} AS $function$
BEGIN
  RETURN QUERY
  WITH RECURSIVE reasons AS (
    (SELECT ${LETTER_REASON} AS name ${LISTED} ORDER BY 1 LIMIT 1)
    UNION ALL SELECT later.* FROM reasons r,
      LATERAL (SELECT ${LETTER_REASON} ${LISTED} AND ${LETTER_REASON} > r.name ORDER BY 1 LIMIT 1) later
  )
  SELECT r.name, (
    SELECT count(*) FROM (
      SELECT ${LISTED} AND ${LETTER_REASON} = r.name LIMIT most
    ) counted
  ) FROM reasons r WHERE r.name IS NOT NULL;
END
$function$;

CREATE FUNCTION worker_backlogs(most bigint)
RETURNS TABLE (name text, waiting bigint, running bigint, failed bigint, retrying bigint, oldest float8)
STABLE ${IN_INDEX_ORDER} AS $function$
BEGIN
  RETURN QUERY
  ${workers('FROM actor_jobs WHERE true', 'status')}
  SELECT w.worker_name, ${['waiting', 'running', 'failed'].map(withStatus).map(count).join(', ')}, ${count(RETRYING)},
    least(${['waiting', 'running'].map((status) => `(${front('created_at_ms', withStatus(status), '1')})`).join(', ')})
  FROM workers w;
END
$function$;

-- A page for each worker. The caller merges them.
CREATE FUNCTION retrying_jobs(worker_key uuid, actor_key uuid, after_sequence bigint, page_size bigint)
RETURNS SETOF actor_jobs STABLE ${IN_INDEX_ORDER} AS $function$
BEGIN
  RETURN QUERY
  ${workers(RETRYING, 'sequence')}
  SELECT j.* FROM workers w, LATERAL (
    (${front('*', `${RETRYING} AND actor_key IS NULL AND sequence > after_sequence`, 'page_size')})
    UNION ALL (${front('*', `${RETRYING} AND actor = actor_key AND sequence > after_sequence`, 'page_size')})
  ) j WHERE w.worker = coalesce(worker_key, w.worker);
END
$function$;
`;
