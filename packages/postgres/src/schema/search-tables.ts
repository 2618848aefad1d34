import { BY_INDEX } from './function-settings.js';

/** The statuses that few actors have. An index of the others would cost every actor's start and end. */
export const HAS_RARE_STATUS = `status IN ('paused', 'terminated')`;

/** Every commit holds this lock, shared. So whoever adds an index, or tallies, has waited for those that do not know. */
export const INDEXES_LOCK = `hashtext('vertep indexes'), 'variable_searches'::regclass::oid::integer`;

/** What the key of the actor `a` is made from: a variable's value or, if `variable` is null, its last entry's time. */
export function sourceText(variable: string): string {
  return `CASE WHEN ${variable} IS NULL THEN (SELECT time::text FROM entries WHERE actor = a.actor AND position = a.head)
    ELSE (SELECT value FROM variables WHERE actor = a.actor AND variable = ${variable}) END`;
}

/**
 * An index on the table of variables would slow every turn. So only those that somebody searches are copied to
 * `sorted_variables`. A commit sorts the values that it changes; `sort_actors` sorts the others.
 */
export const SEARCH_TABLES: string = `
CREATE TABLE variable_searches (
  search integer PRIMARY KEY,
  sorted_to uuid DEFAULT '00000000-0000-0000-0000-000000000000', -- null once every actor has been sorted
  type text NOT NULL,
  name text NOT NULL
);
CREATE TABLE sorted_variables (
  actor uuid NOT NULL,
  search integer NOT NULL,
  sort_key text COLLATE "C" NOT NULL,
  PRIMARY KEY (actor, search)
);
CREATE INDEX sorted_variables_by_key ON sorted_variables (search, sort_key, actor);

CREATE FUNCTION add_search(new_type text, new_name text) RETURNS void LANGUAGE plpgsql AS $function$
BEGIN
  PERFORM pg_advisory_xact_lock(${INDEXES_LOCK});
  INSERT INTO variable_searches (search, type, name)
  SELECT coalesce(max(search), 0) + 1, new_type, new_name FROM variable_searches
  HAVING NOT coalesce(bool_or(type = new_type AND name = new_name), false);
END
$function$;

-- Each key comes with the text that it was made from. If a commit has changed that since, it has also sorted it.
CREATE FUNCTION sort_actors(of_search integer, of_variable uuid, key_rows jsonb, last_actor uuid) RETURNS void
${BY_INDEX} AS $function$
BEGIN
  PERFORM FROM (SELECT * FROM jsonb_to_recordset(key_rows) AS r(actor uuid) ORDER BY r.actor) r
  CROSS JOIN LATERAL (SELECT FROM actors WHERE actor = r.actor FOR SHARE) a;

  INSERT INTO sorted_variables (actor, search, sort_key)
  SELECT a.actor, of_search, r.key
  FROM jsonb_to_recordset(key_rows) AS r(actor uuid, key text, source text) JOIN actors a ON a.actor = r.actor
  WHERE r.source = ${sourceText('of_variable')}
  ON CONFLICT DO NOTHING;

  UPDATE variable_searches SET sorted_to = last_actor
  WHERE search = of_search AND (sorted_to < last_actor OR last_actor IS NULL);
END
$function$;
`;

/** The indexes of searches that must read the rows of format 1. */
export const SEARCH_INDEXES: string = `
CREATE INDEX actors_by_status ON actors (status, actor) WHERE ${HAS_RARE_STATUS};
-- The condition always holds. It keeps a commit's look-ups, which name no time, off this index.
CREATE INDEX states_by_age ON states (state, entered_at_ms) WHERE entered_at_ms IS NOT NULL;
CREATE INDEX entries_of_format_1 ON entries (position) WHERE position = 1 AND change IS NULL;
`;

/** The part of a commit that writes `key_rows`. */
export const COMMIT_KEYS: string = `
    WITH r AS (SELECT * FROM unnest(key_rows) WHERE w <> ALL (refused)), unsorted AS (
      DELETE FROM sorted_variables s USING r WHERE r.key IS NULL AND s.actor = r.actor AND s.search = r.search
    )
    INSERT INTO sorted_variables (actor, search, sort_key)
    SELECT r.actor, r.search, r.key FROM r WHERE r.key IS NOT NULL
    ON CONFLICT (actor, search) DO UPDATE SET sort_key = excluded.sort_key;`;
