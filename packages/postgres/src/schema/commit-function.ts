import { BY_INDEX, REQUIRE_FLUSH } from './function-settings.js';

/**
 * `commit_writes` is a whole commit. Each argument is a JSON array of rows for one table, or null; `w` is the
 * index of the write that a row belongs to. It returns the writes that it refused.
 *
 * Every caller locks fences first and actors second, each in key order, and touches an actor's other rows
 * only under that actor's lock. So two commits cannot deadlock, and neither can a commit and a grant.
 */
export const COMMIT_FUNCTION = `
CREATE FUNCTION commit_writes(
  fence_rows jsonb, write_rows jsonb, entry_rows jsonb, state_rows jsonb, variable_rows jsonb,
  put_task_rows jsonb, remove_task_rows jsonb, letter_rows jsonb, retire_rows jsonb, snapshot_rows jsonb,
  OUT fenced integer[], OUT conflicts integer[]
) ${BY_INDEX} AS $function$
DECLARE
  refused integer[];
BEGIN
  ${REQUIRE_FLUSH}

  -- ON CONFLICT locks the row even where it changes nothing. A grant therefore either waits for this commit
  -- to end, or has ended before the check below reads the epoch.
  IF fence_rows IS NOT NULL THEN
    INSERT INTO leases AS l (key, scope, epoch)
    SELECT * FROM jsonb_to_recordset(fence_rows) AS r(key uuid, scope text, epoch bigint) ORDER BY r.key
    ON CONFLICT (key) DO UPDATE SET epoch = excluded.epoch WHERE excluded.epoch > l.epoch;
  END IF;

  INSERT INTO actors AS a (actor, address)
  SELECT * FROM jsonb_to_recordset(write_rows) AS r(actor uuid, address text) ORDER BY r.actor
  ON CONFLICT (actor) DO UPDATE SET head = a.head WHERE false;

  SELECT coalesce(array_agg(w) FILTER (WHERE is_fenced), '{}'),
         coalesce(array_agg(w) FILTER (WHERE is_fenced IS NOT TRUE AND is_behind), '{}')
  INTO fenced, conflicts
  FROM (
    SELECT r.w,
           r.fence IS NOT NULL AND r.epoch < (SELECT l.epoch FROM leases l WHERE l.key = r.fence) AS is_fenced,
           r.expected <> (SELECT a.head FROM actors a WHERE a.actor = r.actor) AS is_behind
    FROM jsonb_to_recordset(write_rows) AS r(w integer, actor uuid, expected bigint, fence uuid, epoch bigint)
  ) verdicts;
  refused := fenced || conflicts;

  IF entry_rows IS NOT NULL THEN
    UPDATE actors a
    SET head = r.head, type = coalesce(r.type, a.type), key = coalesce(r.key, a.key),
        version = coalesce(r.version, a.version), status = coalesce(r.status, a.status)
    FROM jsonb_to_recordset(write_rows)
      AS r(w integer, actor uuid, head bigint, type text, key text, version text, status text)
    WHERE a.actor = r.actor AND r.head IS NOT NULL AND r.w <> ALL (refused);

    INSERT INTO entries (actor, position, time, message, version, body)
    SELECT r.actor, r.position, r.time, r.message, r.version, r.body
    FROM jsonb_to_recordset(entry_rows)
      AS r(w integer, actor uuid, position bigint, time float8, message uuid, version text, body text)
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
    );
  END IF;
END
$function$;
`;
