import { BY_INDEX } from './function-settings.js';
import { INDEXES_LOCK } from './search-tables.js';

/** A query for the `type`, `kind`, `name` and number of `actors` of each tally, among the actors `a` that meet a condition. */
export function freshTallies(condition: string): string {
  return `
    SELECT coalesce(type, '') AS type, 'status' AS kind, coalesce(status, 'running') AS name, count(*) AS actors
    FROM actors a WHERE head > 0 AND ${condition} GROUP BY 1, 3
    UNION ALL
    SELECT coalesce(type, ''), 'state', s.id, count(*)
    FROM actors a JOIN states s ON s.actor = a.actor WHERE ${condition} GROUP BY 1, 3`;
}

/** Must come before a transaction locks any actor, if it will call `tally_actors`. */
export const HOLD_TALLIES: string = `PERFORM pg_advisory_xact_lock_shared(${INDEXES_LOCK});`;

const MAY_CHANGE_TALLIES = 'status IS NOT NULL OR version IS NOT NULL OR expected = 0';

/**
 * In a commit, before it changes an actor: the actors whose states or status it may change leave the tallies. It must
 * lock them first, and so all its actors, to keep to one order. One that has no row cannot be locked, so its write is refused.
 */
export const UNTALLY_WRITES: string = `
    IF state_rows IS NOT NULL OR EXISTS (SELECT FROM unnest(write_rows) WHERE ${MAY_CHANGE_TALLIES}) THEN
      refused := refused || ARRAY(
        SELECT r.w FROM (SELECT w, actor FROM unnest(write_rows) ORDER BY actor) r
        LEFT JOIN LATERAL (SELECT head FROM actors WHERE actor = r.actor FOR NO KEY UPDATE) a ON true
        WHERE a.head IS NULL);
      tallied := ARRAY(
        SELECT actor FROM unnest(state_rows) WHERE w <> ALL (refused)
        UNION SELECT actor FROM unnest(write_rows) WHERE (${MAY_CHANGE_TALLIES}) AND w <> ALL (refused));
      PERFORM tally_actors(tallied, -1);
    END IF;`;

/**
 * How many actors have each status and state. A tally is the sum of its slots, and no two transactions have the same
 * slot at once, so none waits for another. They are kept only once somebody has counted a large store.
 */
export const TALLIES: string = `
CREATE TABLE tally_progress (is_filled boolean NOT NULL);
CREATE TABLE actor_tallies (
  slot integer NOT NULL,
  tally uuid NOT NULL,
  actors bigint NOT NULL,
  type text NOT NULL,
  kind text NOT NULL,
  name text NOT NULL,
  PRIMARY KEY (slot, tally)
) WITH (fillfactor = 50);

-- Call it with -1 before changing some locked actors, and with 1 after.
CREATE FUNCTION tally_actors(keys uuid[], sign integer) RETURNS void ${BY_INDEX} AS $function$
DECLARE
  own_slot integer := 0;
BEGIN
  IF NOT EXISTS (SELECT FROM tally_progress) THEN RETURN; END IF;
  WHILE NOT pg_try_advisory_xact_lock('actor_tallies'::regclass::oid::integer, own_slot) LOOP
    own_slot := own_slot + 1;
  END LOOP;
  INSERT INTO actor_tallies AS t
  SELECT own_slot, left(encode(sha256(convert_to(json_build_array(type, kind, name)::text, 'UTF8')), 'hex'), 32)::uuid,
    sign * actors, type, kind, name
  FROM (${freshTallies('a.actor = ANY (keys)')}) fresh
  ON CONFLICT (slot, tally) DO UPDATE SET actors = t.actors + excluded.actors;
END
$function$;

CREATE FUNCTION start_tallies() RETURNS void LANGUAGE plpgsql AS $function$
BEGIN
  PERFORM pg_advisory_xact_lock(${INDEXES_LOCK});
  INSERT INTO tally_progress SELECT false WHERE NOT EXISTS (SELECT FROM tally_progress);
END
$function$;

-- Commits have been tallying since start_tallies. One statement sees their tallies and the actors at one moment, so
-- the difference is what came before.
CREATE FUNCTION fill_tallies() RETURNS void LANGUAGE plpgsql AS $function$
BEGIN
  UPDATE tally_progress SET is_filled = true WHERE NOT is_filled;
  IF NOT FOUND THEN RETURN; END IF;
  INSERT INTO actor_tallies
  SELECT -1, gen_random_uuid(), sum(actors), type, kind, name
  FROM (${freshTallies('true')} UNION ALL SELECT type, kind, name, -actors FROM actor_tallies) parts
  GROUP BY type, kind, name;
END
$function$;
`;
