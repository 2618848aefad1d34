import { BY_INDEX } from './function-settings.js';

/** The reads on the path of a turn. They are functions so that their plans are kept without prepared statements. */
export const READ_FUNCTIONS = `
CREATE FUNCTION load_actors(keys uuid[])
RETURNS TABLE (head bigint, snapshot json, entries json, tasks json) STABLE ${BY_INDEX} AS $function$
BEGIN
  RETURN QUERY
  SELECT
    coalesce((SELECT a.head FROM actors a WHERE a.actor = k.actor), 0),
    to_json(newest),
    (SELECT json_agg(e ORDER BY e.position) FROM (
      SELECT e.position, e.time, e.version, e.body FROM entries e
      WHERE e.actor = k.actor AND e.position > coalesce(newest.position, 0) ORDER BY e.position LIMIT 1000
    ) e),
    (SELECT json_agg(json_build_object('kind', t.kind, 'id', t.id, 'dueAtMs', t.due_at_ms, 'body', t.body)
                     ORDER BY t.sequence)
     FROM tasks t WHERE t.actor = k.actor AND t.kind IN ('send', 'mail', 'work')
       AND (t.kind <> 'work' OR t.due_at_ms IS NULL))
  FROM unnest(keys) WITH ORDINALITY AS k(actor, n)
  LEFT JOIN LATERAL (
    SELECT s.position, s.body FROM snapshots s WHERE s.actor = k.actor ORDER BY s.position DESC LIMIT 1
  ) newest ON true
  ORDER BY k.n;
END
$function$;

-- For each id: its entry's position, -1 for a dead letter, -2 for mail, or null.
CREATE FUNCTION known_messages(actor_keys uuid[], message_keys uuid[]) RETURNS json STABLE ${BY_INDEX} AS $function$
BEGIN
  RETURN (
    SELECT json_agg(coalesce(
      (SELECT min(e.position) FROM entries e WHERE e.message = k.message),
      (SELECT -1 FROM dead_letters d WHERE d.actor = k.actor AND d.message = k.message),
      (SELECT -2 FROM tasks t WHERE t.actor = k.actor AND t.kind = 'mail' AND t.task = k.message)
    ) ORDER BY k.n)
    FROM unnest(actor_keys, message_keys) WITH ORDINALITY AS k(actor, message, n)
  );
END
$function$;
`;
