import { CHECK_NEW_ACTORS } from './deletion-functions.js';
import { nextGeneration } from './deletion-tables.js';
import { BY_INDEX, REQUIRE_FLUSH, REQUIRE_RELEASE } from './function-settings.js';
import { COMMIT_JOBS } from './job-writes.js';
import { CHECK_SEARCHES, COMMIT_KEYS } from './search-tables.js';
import { UNTALLY_WRITES } from './tallies.js';

/**
 * `commit_writes` is a whole commit. Each argument is a JSON array of rows for one table, or null; `w` is the
 * index of the write that a row belongs to. It returns the writes that it refused or, having written nothing, that
 * `rebase_commit_order` must be called or the searches read first. The last arguments have defaults so that a call by
 * release 0.1.0, which lacks them, gets as far as being told to upgrade.
 *
 * Every caller locks fences first and actors second, each in key order, and touches an actor's other rows
 * only under that actor's lock. So two commits cannot deadlock, and neither can a commit and a grant.
 */
export const COMMIT_FUNCTION: string = `
CREATE FUNCTION commit_writes(
  fence_rows jsonb, write_rows jsonb, entry_rows jsonb, state_rows jsonb, variable_rows jsonb,
  put_task_rows jsonb, remove_task_rows jsonb, letter_rows jsonb, retire_rows jsonb, snapshot_rows jsonb,
  job_rounds jsonb DEFAULT NULL, key_rows jsonb DEFAULT NULL, last_search integer DEFAULT 0,
  OUT must_read_searches boolean, OUT fenced integer[], OUT conflicts integer[], OUT erased integer[], OUT must_rebase boolean
) ${BY_INDEX} AS $function$
DECLARE
  refused integer[];
  tallied uuid[];
  new_actors uuid[];
  order_base bigint;
  own_order bigint;
  round jsonb;
BEGIN
  ${REQUIRE_RELEASE}
  ${REQUIRE_FLUSH}

  -- This comes before any write, so that the transaction's id is above every id that the check has seen.
  IF entry_rows IS NOT NULL THEN
    SELECT s.order_base, s.order_checked_for <> pg_postmaster_start_time() INTO order_base, must_rebase FROM store s;
    IF must_rebase THEN RETURN; END IF;
    ${CHECK_SEARCHES}
  END IF;

  -- ON CONFLICT locks the row even where it changes nothing. A grant therefore either waits for this commit
  -- to end, or has ended before the check below reads the epoch.
  IF fence_rows IS NOT NULL THEN
    INSERT INTO leases AS l (key, scope, epoch)
    SELECT * FROM jsonb_to_recordset(fence_rows) AS r(key uuid, scope text, epoch bigint) ORDER BY r.key
    ON CONFLICT (key) DO UPDATE SET epoch = excluded.epoch WHERE excluded.epoch > l.epoch;
  END IF;

  -- The check below locks the actors that exist. If some may not, all are locked here, to keep to one order.
  IF write_rows @? '$[*] ? (!exists (@.expected) || @.expected == 0)' THEN
    WITH made AS (
      INSERT INTO actors AS a (actor, address)
      SELECT * FROM jsonb_to_recordset(write_rows) AS r(actor uuid, address text) ORDER BY r.actor
      ON CONFLICT (actor) DO UPDATE SET head = a.head WHERE false RETURNING a.actor
    ) SELECT array_agg(actor) INTO new_actors FROM made;
  END IF;
  IF new_actors IS NOT NULL THEN ${CHECK_NEW_ACTORS}
  END IF;

  SELECT coalesce(array_agg(w) FILTER (WHERE is_fenced), '{}'),
         coalesce(array_agg(w) FILTER (WHERE is_fenced IS NOT TRUE AND generation >= 0 AND is_behind), '{}'),
         coalesce(array_agg(w) FILTER (WHERE is_fenced IS NOT TRUE AND generation < 0), '{}'),
         greatest(max(commit_order), order_base + pg_current_xact_id()::text::bigint)
  INTO fenced, conflicts, erased, own_order
  FROM (
    SELECT r.w, a.commit_order, coalesce(a.generation, ${nextGeneration('r.actor')}) AS generation,
           r.fence IS NOT NULL AND r.epoch < (SELECT l.epoch FROM leases l WHERE l.key = r.fence) AS is_fenced,
           r.expected <> coalesce(a.head, 0) OR r.generation <> a.generation AS is_behind
    FROM (
      SELECT * FROM jsonb_to_recordset(write_rows) 
        AS r(w integer, actor uuid, expected bigint, generation integer, fence uuid, epoch bigint)
      ORDER BY r.actor
    ) r
    LEFT JOIN LATERAL (SELECT head, commit_order, generation FROM actors WHERE actor = r.actor FOR NO KEY UPDATE) a ON true
  ) verdicts;
  refused := fenced || conflicts || erased;

  -- A write that is refused must not bring an erased address back.
  IF new_actors IS NOT NULL AND refused <> '{}' THEN
    DELETE FROM actors WHERE actor = ANY (ARRAY(
      SELECT r.actor FROM jsonb_to_recordset(write_rows) AS r(w integer, actor uuid)
      WHERE r.w = ANY (refused) AND r.actor = ANY (new_actors)));
  END IF;

  IF entry_rows IS NOT NULL THEN ${UNTALLY_WRITES}

    UPDATE actors a
    SET head = r.head, type = coalesce(r.type, a.type), key = coalesce(r.key, a.key),
        version = coalesce(r.version, a.version), status = coalesce(r.status, a.status), commit_order = own_order,
        ended_at_ms = CASE WHEN r.status IS NULL THEN a.ended_at_ms ELSE r.ended END
    FROM jsonb_to_recordset(write_rows)
      AS r(w integer, actor uuid, head bigint, type text, key text, version text, status text, ended float8)
    WHERE a.actor = r.actor AND r.head IS NOT NULL AND r.w <> ALL (refused);

    INSERT INTO entries (actor, position, time, message, version, body, commit_order, change)
    SELECT r.actor, r.position, r.time, r.message, r.version, r.body, own_order, r.change
    FROM jsonb_to_recordset(entry_rows)
      AS r(w integer, actor uuid, position bigint, time float8, message uuid, version text, body text, change text)
    WHERE r.w <> ALL (refused);
  END IF;

  -- A state that is kept through a migration takes the time of the state that it was.
  IF state_rows @? '$[*].kept' THEN
    SELECT jsonb_agg(r || jsonb_strip_nulls(jsonb_build_object('time', s.entered_at_ms))) INTO state_rows
    FROM jsonb_array_elements(state_rows) AS r
    LEFT JOIN states s ON s.actor = (r ->> 'actor')::uuid AND s.state = (r ->> 'kept')::uuid;
  END IF;

  -- A row with no state stands for leaving them all.
  IF state_rows IS NOT NULL THEN
    DELETE FROM states s USING jsonb_to_recordset(state_rows) AS r(w integer, actor uuid, state uuid)
    WHERE s.actor = r.actor AND r.state IS NULL AND r.w <> ALL (refused);

    DELETE FROM states s USING jsonb_to_recordset(state_rows) AS r(w integer, actor uuid, state uuid)
    WHERE s.actor = r.actor AND s.state = r.state AND r.w <> ALL (refused);

    INSERT INTO states (actor, state, entered_at_ms, id)
    SELECT r.actor, r.state, r.time, r.id
    FROM jsonb_to_recordset(state_rows) AS r(w integer, actor uuid, state uuid, time float8, id text)
    WHERE r.time IS NOT NULL AND r.w <> ALL (refused);
  END IF;

  IF tallied IS NOT NULL THEN PERFORM tally_actors(tallied, 1); END IF;

  IF variable_rows IS NOT NULL THEN
    WITH r AS (
      SELECT * FROM jsonb_to_recordset(variable_rows) AS r(w integer, actor uuid, variable uuid, name text, value text)
      WHERE r.w <> ALL (refused)
    ), hidden AS (
      DELETE FROM variables v USING r WHERE r.value IS NULL AND v.actor = r.actor AND v.variable = r.variable
    )
    INSERT INTO variables (actor, variable, name, value)
    SELECT r.actor, r.variable, r.name, r.value FROM r WHERE r.value IS NOT NULL
    ON CONFLICT (actor, variable) DO UPDATE SET value = excluded.value;
  END IF;

  IF key_rows IS NOT NULL THEN ${COMMIT_KEYS}
  END IF;

  IF put_task_rows IS NOT NULL THEN
    INSERT INTO tasks (actor, kind, task, due_at_ms, address, id, body)
    SELECT r.actor, r.kind, r.task, r.due, r.address, r.id, r.body
    FROM jsonb_to_recordset(put_task_rows)
      AS r(w integer, actor uuid, kind text, task uuid, due float8, address text, id text, body text)
    WHERE r.w <> ALL (refused)
    ON CONFLICT (actor, kind, task) DO UPDATE SET due_at_ms = excluded.due_at_ms;
  END IF;

  IF remove_task_rows IS NOT NULL THEN
    DELETE FROM tasks t USING jsonb_to_recordset(remove_task_rows) AS r(w integer, actor uuid, kind text, task uuid)
    WHERE t.actor = r.actor AND t.kind = r.kind AND t.task = r.task AND r.w <> ALL (refused);
  END IF;

  IF job_rounds IS NOT NULL THEN ${COMMIT_JOBS}
  END IF;

  IF letter_rows IS NOT NULL THEN
    INSERT INTO dead_letters (actor, message, body)
    SELECT r.actor, r.message, r.body
    FROM jsonb_to_recordset(letter_rows) AS r(w integer, actor uuid, message uuid, body text)
    WHERE r.w <> ALL (refused)
    ON CONFLICT DO NOTHING;
  END IF;

  IF retire_rows IS NOT NULL THEN
    UPDATE dead_letters d SET retired = true
    FROM jsonb_to_recordset(retire_rows) AS r(w integer, actor uuid, message uuid)
    WHERE d.actor = r.actor AND d.message = r.message AND r.w <> ALL (refused);
  END IF;

  IF snapshot_rows IS NOT NULL THEN
    INSERT INTO snapshots (actor, position, body)
    SELECT r.actor, r.position, r.body
    FROM jsonb_to_recordset(snapshot_rows) AS r(w integer, actor uuid, position bigint, body text)
    WHERE r.w <> ALL (refused)
    ON CONFLICT (actor, position) DO UPDATE SET body = excluded.body;

    DELETE FROM snapshots s USING jsonb_to_recordset(snapshot_rows) AS r(w integer, actor uuid)
    WHERE s.actor = r.actor AND r.w <> ALL (refused) AND s.position < (
      SELECT k.position FROM snapshots k WHERE k.actor = r.actor ORDER BY k.position DESC OFFSET 1 LIMIT 1
    ) AND s.position + 1 <> (SELECT first_position FROM actors a WHERE a.actor = r.actor);
  END IF;
END
$function$;
`;
