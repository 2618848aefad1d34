import { BY_INDEX, REQUIRE_FLUSH, REQUIRE_RELEASE } from './function-settings.js';

/** The database's clock, in milliseconds since the epoch. */
export const NOW_MS = '(floor(extract(epoch FROM clock_timestamp()) * 1000)::float8)';

/**
 * Grants and releases. Both first lock the one row of `store`, so revisions become visible in order, and then
 * the leases in key order, as a commit does.
 */
export const LEASE_FUNCTIONS = `
CREATE OR REPLACE FUNCTION acquire_leases(member text, claims jsonb) RETURNS SETOF leases ${BY_INDEX} AS $function$
DECLARE
  next_revision bigint;
BEGIN
  ${REQUIRE_RELEASE}
  ${REQUIRE_FLUSH}
  UPDATE store SET lease_revision = lease_revision + 1 RETURNING lease_revision INTO next_revision;
  RETURN QUERY
  INSERT INTO leases AS l (key, epoch, revision, scope, holder, note)
  SELECT r.key, 1, next_revision, r.scope, member, r.note
  FROM jsonb_to_recordset(claims) AS r(key uuid, scope text, note text)
  WHERE EXISTS (SELECT FROM members m WHERE m.id = member AND m.expires_at_ms > ${NOW_MS})
  ORDER BY r.key
  ON CONFLICT (key) DO UPDATE
  SET epoch = l.epoch + 1, revision = next_revision, holder = member, note = excluded.note
  WHERE l.holder = member
     OR NOT EXISTS (SELECT FROM members m WHERE m.id = l.holder AND m.expires_at_ms > ${NOW_MS})
  RETURNING l.*;
END
$function$;

CREATE OR REPLACE FUNCTION release_leases(member text, keys uuid[]) RETURNS void ${BY_INDEX} AS $function$
DECLARE
  next_revision bigint;
BEGIN
  ${REQUIRE_RELEASE}
  UPDATE store SET lease_revision = lease_revision + 1 RETURNING lease_revision INTO next_revision;
  PERFORM FROM leases WHERE key = ANY (keys) ORDER BY key FOR NO KEY UPDATE;
  UPDATE leases SET holder = NULL, note = NULL, revision = next_revision WHERE key = ANY (keys) AND holder = member;
END
$function$;
`;
