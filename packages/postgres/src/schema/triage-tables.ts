/**
 * A dead letter's reason, as its index has it. PostgreSQL's JSON refuses some text that a letter may hold. Within a
 * JSON string every quote is escaped, so the pattern matches nowhere else.
 */
export const LETTER_REASON = `substring(body FROM '[{,]"reason":"([^"]{0,100})')`;

/** The tables of `TriageStore`. */
export const TRIAGE_TABLES = `
CREATE INDEX actor_jobs_retrying ON actor_jobs (worker, sequence) WHERE live AND outcome IS NOT NULL;

CREATE TABLE actor_troubles (
  actor uuid NOT NULL,
  position bigint NOT NULL,
  found_at_ms float8 NOT NULL,
  until_ms float8,
  kind text COLLATE "C" NOT NULL,
  message text NOT NULL,
  PRIMARY KEY (kind, actor)
);
-- A foreign key would do this too, but it costs something at each update of an actor.
CREATE FUNCTION remove_actor_troubles() RETURNS trigger LANGUAGE plpgsql AS $function$
BEGIN
  EXECUTE format('DELETE FROM %I.actor_troubles WHERE kind = ANY ($1) AND actor = ANY ($2)', TG_TABLE_SCHEMA)
  USING ARRAY['diverged', 'damaged', 'missing-code', 'runaway'], ARRAY(SELECT actor FROM gone);
  RETURN NULL;
END
$function$;
CREATE TRIGGER remove_troubles AFTER DELETE ON actors REFERENCING OLD TABLE AS gone
EXECUTE FUNCTION remove_actor_troubles();

CREATE TABLE cluster_events (
  event uuid PRIMARY KEY,
  sequence bigint GENERATED ALWAYS AS IDENTITY,
  body text NOT NULL
);
`;

/** The indexes of `TriageStore` that must read the rows of format 1. */
export const TRIAGE_INDEXES: string = `
CREATE INDEX listed_letters ON dead_letters (sequence) WHERE NOT retired;
CREATE INDEX listed_letters_by_reason ON dead_letters ((${LETTER_REASON}), sequence) WHERE NOT retired;
CREATE INDEX listed_letters_by_actor ON dead_letters (actor, sequence) WHERE NOT retired;
`;
