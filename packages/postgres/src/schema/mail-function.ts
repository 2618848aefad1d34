import { FORMAT } from '../connection/database.js';

/**
 * `enqueue_mail` runs in the user's transaction, and leaves its settings as it found them. The search path comes back
 * because the function has a `SET` for it. It returns whether the message was new.
 */
export const MAIL_FUNCTION = `
CREATE FUNCTION enqueue_mail(
  own_schema text, actor_key uuid, message_key uuid, arrived_at_ms float8, to_address text, message_id text, mail text
) RETURNS boolean LANGUAGE plpgsql SET search_path = pg_catalog AS $function$
DECLARE
  is_new boolean;
BEGIN
  PERFORM set_config('search_path', own_schema || ', pg_temp', true), set_config('vertep.format', '${FORMAT}', true);
  INSERT INTO tasks (actor, task, kind, due_at_ms, address, id, body)
  SELECT actor_key, message_key, 'mail', arrived_at_ms, to_address, message_id, mail
  WHERE NOT EXISTS (SELECT FROM entries WHERE message = message_key)
    AND NOT EXISTS (SELECT FROM kept_message_ids WHERE actor = actor_key AND message = message_key)
    AND NOT EXISTS (SELECT FROM dead_letters WHERE actor = actor_key AND message = message_key)
  ON CONFLICT DO NOTHING;
  is_new := FOUND;
  PERFORM set_config('vertep.format', '', true);
  RETURN is_new;
END
$function$;
`;
