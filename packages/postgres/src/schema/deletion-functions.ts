import { bucketOf, nextGeneration } from './deletion-tables.js';
import { BY_INDEX, IN_INDEX_ORDER, REQUIRE_FLUSH } from './function-settings.js';
import { HOLD_TALLIES } from './tallies.js';

/** One call of `purge_actors` deletes at most this many rows of each table. */
const MOST_ROWS = 4096;

const deleteAll = (tables: string[]): string =>
  tables.map((table) => `DELETE FROM ${table} WHERE actor = ANY (keys);`).join('\n  ');

const deleteSome = (table: string): string => `
  DELETE FROM ${table} WHERE actor = ANY (keys)
    AND ctid = ANY (ARRAY(SELECT ctid FROM ${table} WHERE actor = ANY (keys) LIMIT ${MOST_ROWS}));
  GET DIAGNOSTICS deleted = ROW_COUNT;
  IF deleted = ${MOST_ROWS} THEN RETURN false; END IF;`;

/** The part of a commit that follows the insertion of `new_actors`. It sees every erasure that the insertion waited for. */
export const CHECK_NEW_ACTORS: string = `
    UPDATE actors a
    SET generation = n.generation,
        commit_order = coalesce((SELECT max(e.commit_order) FROM actor_erasures e WHERE e.actor = n.actor), 0)
    FROM (SELECT k.actor, ${nextGeneration('k.actor')} AS generation FROM unnest(new_actors) AS k(actor) OFFSET 0) n
    WHERE n.generation <> 0 AND a.actor = ANY (ARRAY[n.actor]);`;

/** Erasure and compaction. Like a commit, each locks its actors in key order before it touches their other rows. */
export const DELETION_FUNCTIONS: string = `
-- A row with a generation takes over a tombstone from elsewhere, and -1 stands for one that is for good. Gives each
-- erasure that happened as [n, address, running jobs], or null if rebase_commit_order and then this must be called.
CREATE FUNCTION begin_erasures(erasure_rows jsonb, now_ms float8) RETURNS json ${BY_INDEX} AS $function$
DECLARE
  order_base bigint;
  unknown uuid[];
  keys uuid[];
  chosen jsonb;
  begun json;
BEGIN
  ${REQUIRE_FLUSH}
  SELECT s.order_base INTO order_base FROM store s WHERE s.order_checked_for = pg_postmaster_start_time();
  IF NOT FOUND THEN RETURN NULL; END IF;
  ${HOLD_TALLIES}

  -- An address with no row gets one for the time being, so that a commit which would make it has to wait.
  WITH made AS (
    INSERT INTO actors (actor, address)
    SELECT r.actor, '' FROM jsonb_to_recordset(erasure_rows) AS r(actor uuid) ORDER BY r.actor
    ON CONFLICT DO NOTHING RETURNING actor
  ) SELECT coalesce(array_agg(actor), '{}') INTO unknown FROM made;

  -- If a row has been purged meanwhile, making it again now would break the order of locks.
  IF (SELECT bool_or(a.head IS NULL)
      FROM (SELECT * FROM jsonb_to_recordset(erasure_rows) AS r(actor uuid) ORDER BY r.actor) r
      LEFT JOIN LATERAL (SELECT head FROM actors WHERE actor = r.actor FOR NO KEY UPDATE) a ON true)
  THEN
    DELETE FROM actors WHERE actor = ANY (unknown);
    RETURN NULL;
  END IF;

  SELECT coalesce(jsonb_agg(jsonb_build_object('n', n, 'actor', actor, 'next', CASE
           WHEN generation IS NOT NULL THEN generation WHEN reusable AND before >= 0 THEN before + 1 ELSE -1 END,
           'before', before)), '[]'),
         coalesce(array_agg(actor), '{}')
  INTO chosen, keys
  FROM (
    SELECT r.*, ${nextGeneration('r.actor')} AS before
    FROM jsonb_to_recordset(erasure_rows) AS r(n integer, actor uuid, reusable boolean, generation integer, if_ended float8)
    WHERE r.if_ended IS NULL OR r.if_ended = (SELECT ended_at_ms FROM actors a WHERE a.actor = r.actor) OFFSET 0
  ) asked
  WHERE generation IS NULL OR (before >= 0 AND (generation < 0 OR generation > before));

  INSERT INTO actor_tombstones AS t
  SELECT ${bucketOf('r.actor')}, array_agg(r.actor)
  FROM jsonb_to_recordset(chosen) AS r(actor uuid, next integer, before integer)
  WHERE r.next < 0 AND r.before >= 0 GROUP BY 1 ORDER BY 1
  ON CONFLICT (bucket) DO UPDATE SET actors = t.actors || excluded.actors;

  INSERT INTO reused_addresses
  SELECT r.actor, r.next FROM jsonb_to_recordset(chosen) AS r(actor uuid, next integer) WHERE r.next > 0
  ON CONFLICT (actor) DO UPDATE SET generation = excluded.generation;

  DELETE FROM actors WHERE actor = ANY (unknown);
  SELECT coalesce(json_agg(json_build_array(r.n,
    (SELECT address FROM actors a WHERE a.actor = r.actor),
    ARRAY(SELECT id FROM actor_jobs j WHERE j.actor = r.actor AND (status = 'running') IS TRUE))), '[]')
  INTO begun FROM jsonb_to_recordset(chosen) AS r(n integer, actor uuid);

  INSERT INTO actor_erasures (actor, commit_order, time, type, address)
  SELECT actor, greatest(commit_order, order_base + pg_current_xact_id()::text::bigint), now_ms,
    coalesce(type, substring(address FROM '^(.*)/')), address
  FROM actors WHERE actor = ANY (keys) AND generation >= 0
  ON CONFLICT (actor, commit_order) DO UPDATE SET finished = false;

  PERFORM tally_actors(keys, -1);
  ${deleteAll(['tasks', 'actor_jobs', 'states', 'variables', 'sorted_variables'])}
  UPDATE actors SET generation = -1, erased_head = head, head = 0,
    type = NULL, key = NULL, version = NULL, status = NULL, ended_at_ms = NULL
  WHERE actor = ANY (keys) AND generation >= 0;
  RETURN begun;
END
$function$;

CREATE FUNCTION purge_actors(keys uuid[]) RETURNS boolean ${BY_INDEX} AS $function$
DECLARE
  deleted bigint;
BEGIN
  ${REQUIRE_FLUSH}
  keys := ARRAY(SELECT actor FROM actors WHERE actor = ANY (keys) AND generation < 0 ORDER BY actor FOR UPDATE);
  IF keys = '{}' THEN RETURN true; END IF;
  ${['entries', 'dead_letters', 'kept_message_ids', 'kept_receivers'].map(deleteSome).join('')}
  ${deleteAll(['tasks', 'snapshots', 'journal_notes', 'actors'])}
  UPDATE actor_erasures SET finished = true WHERE actor = ANY (keys) AND NOT finished;
  PERFORM purge_erasures();
  RETURN true;
END
$function$;

CREATE FUNCTION keep_ids(actor_key uuid, id_rows jsonb) RETURNS void ${BY_INDEX} AS $function$
BEGIN
  INSERT INTO kept_message_ids
  SELECT actor_key, r.* FROM jsonb_to_recordset(id_rows) AS r(stem uuid, last bigint, count bigint, position bigint, until float8)
  ON CONFLICT DO NOTHING;
END
$function$;

-- A copy calls it too, for an actor that has a row and no entries.
CREATE FUNCTION start_journal(
  actor_key uuid, last_dropped bigint, snapshot text, new_note text, receiver_rows jsonb
) RETURNS void ${BY_INDEX} AS $function$
BEGIN
  UPDATE actors SET first_position = last_dropped + 1, head = greatest(head, last_dropped) WHERE actor = actor_key;
  INSERT INTO snapshots VALUES (actor_key, last_dropped, snapshot)
  ON CONFLICT (actor, position) DO UPDATE SET body = excluded.body;
  INSERT INTO journal_notes AS n VALUES (actor_key, new_note)
  ON CONFLICT (actor) DO UPDATE SET note = excluded.note WHERE n.note <> excluded.note;
  INSERT INTO kept_receivers SELECT actor_key, r.* FROM jsonb_to_recordset(receiver_rows) AS r(receiver uuid, address text)
  ON CONFLICT DO NOTHING;
END
$function$;

CREATE FUNCTION compact_journal(
  actor_key uuid, last_dropped bigint, snapshot text, new_note text, receiver_rows jsonb,
  id_rows jsonb, if_first bigint, if_generation integer, now_ms float8
) RETURNS boolean ${BY_INDEX} AS $function$
BEGIN
  PERFORM FROM actors
  WHERE actor = actor_key AND first_position = if_first AND generation = if_generation
    AND last_dropped >= first_position AND last_dropped < head
  FOR NO KEY UPDATE;
  IF NOT FOUND THEN RETURN false; END IF;
  DELETE FROM kept_message_ids WHERE actor = actor_key AND until_ms < now_ms;
  PERFORM keep_ids(actor_key, id_rows), start_journal(actor_key, last_dropped, snapshot, new_note, receiver_rows);
  DELETE FROM entries WHERE actor = actor_key AND position BETWEEN if_first AND last_dropped;
  DELETE FROM snapshots WHERE actor = actor_key AND position < last_dropped;
  RETURN true;
END
$function$;

CREATE FUNCTION journal_extent(actor_key uuid, OUT first bigint, OUT head bigint, OUT generation integer)
STABLE ${BY_INDEX} AS $function$
BEGIN
  SELECT a.first_position, coalesce(a.erased_head, a.head), a.generation INTO first, head, generation
  FROM actors a WHERE a.actor = actor_key;
  IF NOT FOUND THEN SELECT 1, 0, ${nextGeneration('actor_key')} INTO first, head, generation; END IF;
END
$function$;

CREATE FUNCTION ended_actors(of_type text, after_ms float8, after_actor uuid, until_ms float8, page_size bigint)
RETURNS TABLE (key uuid, address text, ended_at_ms float8, is_busy boolean) STABLE ${IN_INDEX_ORDER} AS $function$
BEGIN
  RETURN QUERY
  SELECT a.actor, a.address, a.ended_at_ms,
    EXISTS (SELECT FROM tasks t WHERE t.actor = a.actor AND (t.due_at_ms IS NOT NULL) IS TRUE OFFSET 0)
      OR EXISTS (SELECT FROM actor_jobs j WHERE j.actor = a.actor AND j.live OFFSET 0)
  FROM actors a
  WHERE hashtextextended(a.type, 0) = hashtextextended(of_type, 0) AND a.type = of_type
    AND (a.ended_at_ms, a.actor) > (after_ms, after_actor) AND a.ended_at_ms <= until_ms
  ORDER BY a.ended_at_ms, a.actor LIMIT page_size;
END
$function$;
`;
