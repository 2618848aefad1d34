import { FORMAT } from '../connection/database.js';
import { keptPositionSql, nextGeneration } from './deletion-tables.js';

/**
 * `enqueue_mail` runs in the user's transaction, and leaves its settings as it found them. The search path comes back
 * because the function has a `SET` for it. It returns whether the message was new, or null if the actor is erased.
 */
export const MAIL_FUNCTION: string = `
CREATE FUNCTION enqueue_mail(
  own_schema text, actor_key uuid, message_key uuid, arrived_at_ms float8, to_address text, message_id text, mail text,
  stem_key uuid, id_number bigint
) RETURNS boolean LANGUAGE plpgsql SET search_path = pg_catalog AS $function$
DECLARE
  is_new boolean;
BEGIN
  PERFORM set_config('search_path', own_schema || ', pg_temp', true), set_config('vertep.format', '${FORMAT}', true);
  IF ${nextGeneration('actor_key')} < 0 OR EXISTS (SELECT FROM actor_erasures WHERE actor = actor_key AND NOT finished) THEN
    PERFORM set_config('vertep.format', '', true);
    RETURN NULL;
  END IF;
  INSERT INTO tasks (actor, task, kind, due_at_ms, address, id, body)
  SELECT actor_key, message_key, 'mail', arrived_at_ms, to_address, message_id, mail
  WHERE NOT EXISTS (SELECT FROM entries WHERE message = message_key)
    AND ${keptPositionSql('actor_key', 'stem_key', 'id_number')} IS NULL
    AND NOT EXISTS (SELECT FROM dead_letters WHERE actor = actor_key AND message = message_key)
  ON CONFLICT DO NOTHING;
  is_new := FOUND;
  PERFORM set_config('vertep.format', '', true);
  RETURN is_new;
END
$function$;
`;
