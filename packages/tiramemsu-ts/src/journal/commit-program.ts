// A driver call costs as much as several turns, so a commit is one statement: an insert into a view whose
// trigger does the work. Its arguments are JSON arrays of rows, one for each step. The views and triggers are
// temporary: they belong to the connection, not to the file.
import { NEWEST_TX, recordTransaction } from '../file/transactions.js';
import { APPLY_JOB_ROUNDS, JOB_PROGRAM } from '../jobs/job-program.js';
import { ACTOR_ROWS, field, procedure, ROWS } from '../sqlite/procedure.js';
import { currentStateSql } from '../state/current-state.js';
import { raiseFencesSql } from './fences.js';

/** The message of the abort when a check fails. */
const CHECK_FAILED = 'a head, fence or index check failed';

const FAIL = `RAISE(ABORT, '${CHECK_FAILED}')`;
const NEWEST_ENTRY = '(SELECT coalesce(max(id), 0) FROM entries)';
/** The highest id that an entry has ever had. */
const LAST_ID = `(SELECT max(${NEWEST_ENTRY}, last_entry) FROM deletion_marks)`;
/** For rows that start with an entry of this commit, counted back from its last. It saves finding the address again. */
const ENTRY_ROWS = `${ROWS} CROSS JOIN entries AS e ON e.id = ${NEWEST_ENTRY} - ${field(0)}`;
const OR_ENTER_AGAIN = 'ON CONFLICT DO UPDATE SET entered_at = excluded.entered_at';
/** Whether a column of `a` is not past what a write expects. It is 0 for nearly all actors, which spares reading the row. */
const isNotPast = (column: string, expected: string): string =>
  `(a.${column} = 0 OR a.${column} = coalesce(${expected}, a.${column}))`;

/** Puts entries into the index of message ids, given a JSON array of theirs. One may be gone, or there already. */
export function addToIndexSql(ids: string): string {
  return `INSERT OR IGNORE INTO message_index SELECT message_key, actor, e.id
    FROM jsonb_each(${ids}) AS r CROSS JOIN entries AS e ON e.id = r.value`;
}

/** The steps in the order in which they run. One whose argument is null is skipped. */
export const STEPS = {
  /** [scope, epoch] */
  fences: `
    SELECT ${FAIL} FROM ${ROWS} CROSS JOIN fences ON scope = ${field(0)} WHERE epoch > ${field(1)};
    ${raiseFencesSql('NEW.argument')}`,
  /** [address, its hash], for those that may be new */
  actors: `
    INSERT INTO actors (address, generation)
    SELECT ${field(0)},
      coalesce((SELECT coalesce(generation, ${FAIL}) FROM tombstones WHERE address_hash = unhex(${field(1)})), 0)
    FROM ${ROWS} WHERE NOT EXISTS (SELECT 1 FROM actors WHERE address = ${field(0)})`,
  /** [address, expected, generation, letter count], for writes without entries, and those in which one of the last two is not 0 */
  heads: `
    SELECT ${FAIL} FROM ${ROWS} LEFT JOIN actors AS a ON a.address = ${field(0)} LEFT JOIN heads ON actor = a.id
    WHERE (position = coalesce(${field(1)}, position) AND a.generation = coalesce(${field(2)}, a.generation)
      AND letter_count = coalesce(${field(3)}, letter_count)) IS NOT true`,
  /** The id of the last index that `sortKeys` took into account, not rows */
  lastIndex: `SELECT ${FAIL} FROM searched_variables WHERE id > NEW.argument`,
  /** The time, not rows */
  transaction: recordTransaction('NEW.argument'),
  /** [address, position, whether it follows the row before, message key, time, version, seal, change, body, generation, letter count] */
  entries: `
    INSERT INTO entries (id, actor, position, previous, tx, message_key, time, version, seal, change, body)
    SELECT ${LAST_ID} + r.key + 1, a.id, ${field(1)},
      CASE WHEN h.position + 1 = ${field(1)} AND ${isNotPast('generation', field(9))}
          AND ${isNotPast('letter_count', field(10))} THEN h.entry
        WHEN ${field(2)} THEN ${LAST_ID} + r.key ELSE ${FAIL} END,
      ${NEWEST_TX}, ${[3, 4, 5, 6, 7, 8].map(field).join(', ')}
    FROM ${ROWS} LEFT JOIN actors AS a ON a.address = ${field(0)} LEFT JOIN heads AS h ON h.actor = a.id`,
  /** [entry, type, key, version, status, time of its end] */
  newProfiles: `INSERT INTO profiles SELECT e.actor, ${[1, 2, 3, 4, 5].map(field).join(', ')} FROM ${ENTRY_ROWS}`,
  /** [entry, version, status, time of its end], with null for what stays as it is */
  profiles: `
    INSERT INTO profiles SELECT p.actor, p.type, p.key, coalesce(${field(1)}, p.version), coalesce(${field(2)}, status),
      iif(${field(2)} IS NULL, ended_at, ${field(3)})
    FROM ${ENTRY_ROWS} CROSS JOIN profiles AS p ON p.actor = e.actor WHERE true
    ON CONFLICT DO UPDATE SET version = excluded.version, status = excluded.status, ended_at = excluded.ended_at`,
  /** [entry] for an actor whose version changes, and [entry, state, time, former state] for each state that it keeps */
  leaveAllBut: `
    INSERT INTO active_states SELECT e.actor, ${field(1)}, coalesce(s.entered_at, ${field(2)})
    FROM ${ENTRY_ROWS} LEFT JOIN active_states AS s ON (s.actor, s.state) = (e.actor, ${field(3)})
    WHERE ${field(1)} IS NOT NULL ${OR_ENTER_AGAIN};
    DELETE FROM active_states WHERE (actor, state) IN (SELECT * FROM (
      SELECT s.actor, s.state FROM ${ENTRY_ROWS} CROSS JOIN active_states AS s ON s.actor = e.actor
      WHERE ${field(1)} IS NULL EXCEPT SELECT e.actor, ${field(1)} FROM ${ENTRY_ROWS}))`,
  /** [entry, state] */
  leave: `DELETE FROM active_states WHERE (actor, state) IN (SELECT e.actor, ${field(1)} FROM ${ENTRY_ROWS})`,
  /** [entry, state, time] */
  enter: `
    INSERT INTO active_states SELECT e.actor, ${field(1)}, ${field(2)} FROM ${ENTRY_ROWS} WHERE true ${OR_ENTER_AGAIN}`,
  /** [entry, name] */
  unset: `DELETE FROM variables WHERE (actor, name) IN (SELECT e.actor, ${field(1)} FROM ${ENTRY_ROWS})`,
  /** [entry, name, value] */
  set: `REPLACE INTO variables SELECT e.actor, ${field(1)}, ${field(2)} FROM ${ENTRY_ROWS}`,
  /** [address, search, sort key or null] */
  sortKeys: `
    DELETE FROM sorted_variables
    WHERE (actor, search) IN (SELECT a.id, ${field(1)} FROM ${ACTOR_ROWS} WHERE ${field(2)} IS NULL);
    INSERT INTO sorted_variables SELECT a.id, ${field(1)}, ${field(2)} FROM ${ACTOR_ROWS} WHERE ${field(2)} IS NOT NULL
    ON CONFLICT DO UPDATE SET sort_key = excluded.sort_key`,
  /** [entry] */
  keyframes: `
    INSERT INTO keyframes (actor, position, tx, time, state)
    SELECT e.actor, e.position, e.tx, e.time, ${currentStateSql('e.actor')} FROM ${ENTRY_ROWS}`,
  /** [address, kind, id, due time, body] */
  putTasks: `
    INSERT INTO tasks (actor, kind, id, due_at, body)
    SELECT a.id, ${[1, 2, 3, 4].map(field).join(', ')} FROM ${ACTOR_ROWS} WHERE true
    ON CONFLICT DO UPDATE SET due_at = excluded.due_at`,
  /** [address, kind, id] */
  removeTasks: `
    DELETE FROM tasks WHERE seq IN (
      SELECT seq FROM ${ACTOR_ROWS} CROSS JOIN tasks AS t ON (t.actor, t.kind, t.id) = (a.id, ${field(1)}, ${field(2)}))`,
  /** The rounds of `JobRounds` */
  jobs: APPLY_JOB_ROUNDS,
  /** [address, message id, body], and in an actor's first row how many letters its write has */
  deadLetters: `
    UPDATE actors SET letter_count = letter_count + added
    FROM (SELECT a.id AS actor, ${field(3)} AS added FROM ${ACTOR_ROWS} WHERE ${field(3)} IS NOT NULL LIMIT -1)
    WHERE id = actor;
    INSERT INTO dead_letters (actor, message_id, added_tx, body)
    SELECT a.id, ${field(1)}, ${NEWEST_TX}, ${field(2)} FROM ${ACTOR_ROWS}
    WHERE NOT EXISTS (SELECT 1 FROM dead_letters WHERE actor = a.id AND message_id = ${field(1)})`,
  /** [address, message id] */
  retireDeadLetters: `
    UPDATE dead_letters SET retracted_tx = ${NEWEST_TX}
    WHERE retracted_tx IS NULL AND (actor, message_id) IN (SELECT a.id, ${field(1)} FROM ${ACTOR_ROWS})`,
  /** [address, position, body] */
  snapshots: `INSERT OR REPLACE INTO snapshots SELECT a.id, ${field(1)}, ${field(2)} FROM ${ACTOR_ROWS}`,
  /** The ids of earlier entries, not rows */
  toIndex: addToIndexSql('NEW.argument'),
};

/** The name of a step of the commit. */
export type Step = keyof typeof STEPS;

/** The steps, in the order of the commit's arguments. */
export const STEP_NAMES = Object.keys(STEPS) as Step[];

/** Runs a commit. */
export const COMMIT = `INSERT INTO commit_steps VALUES (${STEP_NAMES.map(() => '?').join(', ')})`;

function afterInsert(table: string, body: string): string {
  return `CREATE TEMP TRIGGER after_${table} AFTER INSERT ON main.${table} BEGIN ${body}; END`;
}

/** Defines the commit on a connection. */
export const COMMIT_PROGRAM: readonly string[] = [
  afterInsert('actors', 'INSERT INTO heads VALUES (NEW.id, 0, 0)'),
  afterInsert('entries', 'UPDATE heads SET position = NEW.position, entry = NEW.id WHERE actor = NEW.actor'),
  afterInsert(
    'snapshots',
    `DELETE FROM snapshots WHERE actor = NEW.actor AND position < (
       SELECT position FROM snapshots WHERE actor = NEW.actor ORDER BY position DESC LIMIT 1 OFFSET 1)
     AND position + 1 IS NOT (SELECT position FROM journal_starts WHERE actor = NEW.actor)`,
  ),
  ...JOB_PROGRAM,
  ...STEP_NAMES.map((step) => procedure(`step_${step}`, 'argument', 'NEW.argument IS NOT NULL', STEPS[step])),
  procedure(
    'commit_steps',
    STEP_NAMES.map((step) => `for_${step}`).join(', '),
    'true',
    STEP_NAMES.map((step) => `INSERT INTO step_${step} VALUES (NEW.for_${step})`).join(';'),
  ),
];
