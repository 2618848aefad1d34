/** The statuses that few actors have. An index of the others would cost every actor's start and end. */
export const HAS_RARE_STATUS = `status IN ('paused', 'terminated')`;

/** Variables in the order of their values. Only those that are searched are here, so the others cost nothing. */
const SORTED_VARIABLES = `
CREATE TABLE searched_variables (
  id INTEGER PRIMARY KEY,
  type TEXT NOT NULL,
  name TEXT NOT NULL,
  -- A commit sorts the values that it changes. The others have been sorted up to this actor; null when all have.
  sorted_to INTEGER DEFAULT 0,
  UNIQUE (type, name)
) STRICT;
CREATE TABLE sorted_variables (
  actor INTEGER, search INTEGER, sort_key TEXT NOT NULL,
  PRIMARY KEY (actor, search)
) STRICT, WITHOUT ROWID;
CREATE INDEX sorted_variables_by_key ON sorted_variables (search, sort_key, actor);
CREATE TRIGGER unsort_profile AFTER DELETE ON profiles BEGIN DELETE FROM sorted_variables WHERE actor = OLD.actor; END;
CREATE INDEX profiles_by_status ON profiles (status) WHERE ${HAS_RARE_STATUS};`;

/** A statement that adds the rows of a query to the tallies. */
export function addToTallies(select: string): string {
  return `INSERT INTO tallies ${select} ON CONFLICT DO UPDATE SET actors = actors + excluded.actors`;
}

function tallyTrigger(name: string, event: string, row: string, ...selects: string[]): string {
  return `CREATE TRIGGER tally_${name} AFTER ${event} WHEN ${row}.actor <= (SELECT last_actor FROM tally_extent)
    BEGIN ${selects.map(addToTallies).join('; ')}; END;`;
}

const status = (row: string, change: number): string =>
  `VALUES (${row}.type, 'status', ${row}.status, ${change})`;
const state = (row: string, change: number): string =>
  `SELECT type, 'state', ${row}.state, ${change} FROM profiles WHERE actor = ${row}.actor`;
const STATES_LEFT_BEHIND = `SELECT OLD.type, 'state', state, -1 FROM active_states WHERE actor = OLD.actor`;

/**
 * How many actors have each status and state, among those up to `last_actor`. Counting moves that mark, so a store
 * that nobody counts keeps none. REPLACE fires no delete trigger, so it must not be used on the two tables.
 */
const TALLIES = `
CREATE TABLE tallies (
  type INTEGER, kind TEXT, name TEXT, actors INTEGER NOT NULL,
  PRIMARY KEY (type, kind, name)
) STRICT, WITHOUT ROWID;
CREATE TABLE tally_extent (id INTEGER PRIMARY KEY CHECK (id = 1), last_actor INTEGER NOT NULL) STRICT;
INSERT INTO tally_extent VALUES (1, 0);
${tallyTrigger('new_profile', 'INSERT ON profiles', 'NEW', status('NEW', 1))}
${tallyTrigger('new_status', 'UPDATE ON profiles', 'NEW', status('OLD', -1), status('NEW', 1))}
${tallyTrigger('old_profile', 'DELETE ON profiles', 'OLD', status('OLD', -1), STATES_LEFT_BEHIND)}
${tallyTrigger('new_state', 'INSERT ON active_states', 'NEW', state('NEW', 1))}
${tallyTrigger('old_state', 'DELETE ON active_states', 'OLD', state('OLD', -1))}`;

/** What `search` and `counts` read. */
export const SEARCH_TABLES: string = SORTED_VARIABLES + TALLIES;
