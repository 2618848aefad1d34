import { COMMIT_ACTORS } from './commit-actors.js';
import { BY_INDEX, lookUp, REQUIRE_FLUSH } from './function-settings.js';
import { COMMIT_JOBS } from './job-writes.js';
import { COMMIT_ROWS } from './row-types.js';
import { COMMIT_KEYS, INDEXES_LOCK } from './search-tables.js';

const ROW_PARAMETERS = Object.entries(COMMIT_ROWS).map(([parameter, { name }]) => `${parameter} ${name}[]`);

/**
 * `apply_writes` is a whole commit. It takes the arrays of `COMMIT_ROWS`, each null if it is empty. It returns the
 * writes that it refused or, having written nothing, that `rebase_commit_order` must be called or the searches read first.
 *
 * Every caller locks fences, then makes the actors that are missing, then locks the others, each in key order. It touches
 * an actor's other rows only under that actor's lock. So two commits cannot deadlock, and neither can a commit and a grant.
 */
export const COMMIT_FUNCTION: string = `
CREATE FUNCTION apply_writes(
  ${ROW_PARAMETERS.join(', ')}, last_search integer,
  OUT must_read_searches boolean, OUT fenced integer[], OUT conflicts integer[], OUT erased integer[], OUT must_rebase boolean
) ${BY_INDEX} AS $function$
DECLARE
  refused integer[];
  accepted integer[];
  is_tallied boolean;
  tallied uuid[];
  new_actors uuid[];
  order_base bigint;
  own_order bigint;
  lowest_order bigint;
  round commit_job_round;
BEGIN
  ${REQUIRE_FLUSH}

  -- This comes before any write, so that the transaction's id is above every id that the check has seen.
  IF entry_rows IS NOT NULL THEN
    PERFORM pg_advisory_xact_lock_shared(${INDEXES_LOCK});
    SELECT s.order_base, s.order_checked_for <> pg_postmaster_start_time(),
      EXISTS (SELECT FROM variable_searches WHERE search > last_search), EXISTS (SELECT FROM tally_progress)
    INTO order_base, must_rebase, must_read_searches, is_tallied FROM store s;
    IF must_rebase OR must_read_searches THEN RETURN; END IF;
  END IF;

  ${COMMIT_ACTORS}

  IF entry_rows IS NOT NULL THEN
    INSERT INTO entries (actor, position, time, message, version, body, commit_order, change)
    SELECT r.actor, r.position, r.time, r.message, r.version, r.body, own_order, r.change
    FROM unnest(entry_rows) r WHERE r.w <> ALL (refused);
  END IF;

  -- A state that is kept through a migration takes the time of the state that it was.
  IF migration_rows IS NOT NULL THEN
    state_rows := ARRAY(
      SELECT (r.w, r.actor, r.state, r.id,
        coalesce((SELECT entered_at_ms FROM states WHERE actor = r.actor AND state = r.kept), r.time), NULL)::commit_state
      FROM unnest(state_rows) r);
    DELETE FROM states s USING unnest(migration_rows) r WHERE ${lookUp('s', 'actor')} AND r.w <> ALL (refused);
  END IF;

  -- A join on the key may be planned to read all the actors in a state. The subquery can only look one row up.
  IF state_rows IS NOT NULL THEN
    MERGE INTO states s USING (
      SELECT *, (SELECT ctid FROM states WHERE actor = k.actor AND state = k.state) AS stored
      FROM unnest(state_rows) k WHERE w <> ALL (refused) OFFSET 0
    ) r ON s.ctid = r.stored
    WHEN MATCHED AND r.time IS NULL THEN DELETE
    WHEN MATCHED THEN UPDATE SET entered_at_ms = r.time
    WHEN NOT MATCHED AND r.time IS NOT NULL THEN INSERT VALUES (r.actor, r.state, r.time, r.id);
  END IF;

  IF tallied IS NOT NULL THEN PERFORM tally_actors(tallied, 1); END IF;

  IF variable_rows IS NOT NULL THEN
    MERGE INTO variables v USING (SELECT * FROM unnest(variable_rows) WHERE w <> ALL (refused)) r
    ON ${lookUp('v', 'actor')} AND v.variable = r.variable
    WHEN MATCHED AND r.value IS NULL THEN DELETE
    WHEN MATCHED THEN UPDATE SET value = r.value
    WHEN NOT MATCHED AND r.value IS NOT NULL THEN INSERT VALUES (r.actor, r.variable, r.name, r.value);
  END IF;

  IF key_rows IS NOT NULL THEN ${COMMIT_KEYS}
  END IF;

  IF put_task_rows IS NOT NULL THEN
    INSERT INTO tasks (actor, kind, task, due_at_ms, address, id, body)
    SELECT r.actor, r.kind, r.task, r.due, r.address, r.id, r.body
    FROM unnest(put_task_rows) r
    WHERE r.w <> ALL (refused)
    ON CONFLICT (actor, kind, task) DO UPDATE SET due_at_ms = excluded.due_at_ms;
  END IF;

  IF remove_task_rows IS NOT NULL THEN
    DELETE FROM tasks t USING unnest(remove_task_rows) r
    WHERE ${lookUp('t', 'actor')} AND t.kind = r.kind AND t.task = r.task AND r.w <> ALL (refused);
  END IF;

  IF job_rounds IS NOT NULL THEN ${COMMIT_JOBS}
  END IF;

  IF letter_rows IS NOT NULL THEN
    INSERT INTO dead_letters (actor, message, body)
    SELECT r.actor, r.message, r.body
    FROM unnest(letter_rows) r
    WHERE r.w <> ALL (refused)
    ON CONFLICT DO NOTHING;
  END IF;

  IF retire_rows IS NOT NULL THEN
    UPDATE dead_letters d SET retired = true
    FROM unnest(retire_rows) r
    WHERE d.actor = r.actor AND d.message = r.message AND r.w <> ALL (refused);
  END IF;

  IF snapshot_rows IS NOT NULL THEN
    INSERT INTO snapshots (actor, position, body)
    SELECT r.actor, r.position, r.body
    FROM unnest(snapshot_rows) r
    WHERE r.w <> ALL (refused)
    ON CONFLICT (actor, position) DO UPDATE SET body = excluded.body;

    DELETE FROM snapshots s USING unnest(snapshot_rows) r
    WHERE s.actor = r.actor AND r.w <> ALL (refused) AND s.position < (
      SELECT k.position FROM snapshots k WHERE k.actor = r.actor ORDER BY k.position DESC OFFSET 1 LIMIT 1
    ) AND s.position + 1 <> (SELECT first_position FROM actors a WHERE a.actor = r.actor);
  END IF;
END
$function$;
`;
