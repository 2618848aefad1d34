import { ENTRY_PAGE_BYTES } from '@vertep/store';
import { keptPositionSql, nextGeneration } from './deletion-tables.js';
import { BY_INDEX, IN_INDEX_ORDER, REQUIRE_RELEASE } from './function-settings.js';

/** The reads on the path of a turn. They are functions so that their plans are kept without prepared statements. */
export const READ_FUNCTIONS: string = `
-- The entries in a range, up to the one that fills a page, and the position at which they should end.
-- The size of a stored text is known without fetching it.
CREATE FUNCTION entry_page(actor_key uuid, from_position bigint, to_position bigint) RETURNS json
STABLE ${BY_INDEX} AS $function$
DECLARE
  entry record;
  bytes bigint := 0;
BEGIN
  FOR entry IN
    SELECT position, octet_length(body) AS size FROM entries
    WHERE actor = actor_key AND position BETWEEN from_position AND to_position ORDER BY position
  LOOP
    bytes := bytes + entry.size;
    IF bytes >= ${ENTRY_PAGE_BYTES} THEN
      to_position := entry.position;
      EXIT;
    END IF;
  END LOOP;
  RETURN (
    SELECT json_build_object('last', to_position, 'rows', json_agg(e ORDER BY e.position)) FROM (
      SELECT position, time, version, body FROM entries
      WHERE actor = actor_key AND position BETWEEN from_position AND to_position
    ) e
  );
END
$function$;

CREATE FUNCTION load_actors(keys uuid[])
RETURNS TABLE (head bigint, generation integer, letter_count integer, snapshot json, entries json, tasks json)
STABLE ${BY_INDEX} AS $function$
BEGIN
  ${REQUIRE_RELEASE}
  RETURN QUERY
  SELECT
    coalesce(a.head, 0),
    coalesce(a.generation, ${nextGeneration('k.actor')}),
    nullif(a.letter_count, 0),
    to_json(newest),
    CASE WHEN a.head > coalesce(newest.position, 0) THEN
      entry_page(k.actor, coalesce(newest.position, 0) + 1, least(a.head, coalesce(newest.position, 0) + 1000))
    END,
    (SELECT json_agg(json_build_object('kind', t.kind, 'id', t.id, 'dueAtMs', t.due_at_ms, 'body', t.body)
                     ORDER BY t.sequence)
     FROM tasks t WHERE t.actor = k.actor AND t.kind IN ('send', 'mail', 'work')
       AND (t.kind <> 'work' OR t.due_at_ms IS NULL))
  FROM unnest(keys) WITH ORDINALITY AS k(actor, n)
  LEFT JOIN LATERAL (SELECT a.head, a.generation, a.letter_count FROM actors a WHERE a.actor = k.actor LIMIT 1) a ON true
  LEFT JOIN LATERAL (
    SELECT s.position, s.body FROM snapshots s WHERE s.actor = k.actor ORDER BY s.position DESC LIMIT 1
  ) newest ON true
  ORDER BY k.n;
END
$function$;

-- The first tasks of one kind that come after a place in the wake index.
CREATE FUNCTION due_tasks(
  of_kind text, after_ms float8, after_actor uuid, after_task uuid, until_ms float8, page_size bigint
) RETURNS TABLE (actor uuid, task uuid, due_at_ms float8, address text, id text, body text)
STABLE ${IN_INDEX_ORDER} AS $function$
BEGIN
  RETURN QUERY
  SELECT t.actor, t.task, t.due_at_ms, t.address, t.id, CASE WHEN of_kind = 'timer' THEN t.body END FROM tasks t
  WHERE t.kind = of_kind AND (t.due_at_ms, t.actor, t.task) > (after_ms, after_actor, after_task)
    AND t.due_at_ms <= until_ms
  ORDER BY t.due_at_ms, t.actor, t.task LIMIT page_size;
END
$function$;

-- For each place that an id is found in: [n, code], those that outrank the others first. The code is an entry's position,
-- -1 for a dead letter or -2 for mail. It gives null if it needs the stems.
CREATE FUNCTION find_messages(sought sought_message[], has_stems boolean) RETURNS json STABLE ${BY_INDEX} AS $function$
BEGIN
  RETURN (
    WITH r AS MATERIALIZED (SELECT * FROM unnest(sought) WITH ORDINALITY AS r(actor, message, stem, number, n))
    SELECT coalesce(json_agg(json_build_array(n, code) ORDER BY rank, code), '[]') FROM (
      SELECT n, 1, kept FROM (SELECT n, ${keptPositionSql('r.actor', 'r.stem', 'r.number')} AS kept FROM r OFFSET 0) k
      WHERE has_stems AND kept IS NOT NULL
      UNION ALL
      SELECT n, 2, e.position FROM r, LATERAL (SELECT position FROM entries WHERE message = r.message OFFSET 0) e
      UNION ALL
      SELECT n, 3, -1 FROM r, LATERAL (SELECT FROM dead_letters WHERE actor = r.actor AND message = r.message LIMIT 1) d
      WHERE EXISTS (SELECT FROM dead_letters)
      UNION ALL
      SELECT n, 4, -2 FROM r,
        LATERAL (SELECT FROM tasks WHERE actor = r.actor AND kind = 'mail' AND task = r.message OFFSET 0) t
    ) AS found (n, rank, code)
    HAVING has_stems OR NOT EXISTS (SELECT FROM kept_message_ids)
  );
END
$function$;
`;
