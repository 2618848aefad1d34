// Triggers that keep any SQLite client from losing or rewriting history. There is one way to delete some: first write
// the record that covers it, in `journal_starts` or `erasures`.

/** What may be done to a table besides adding rows. Each is an SQL condition. */
interface Rules {
  /** Finds the row that an insert would replace. REPLACE deletes it without firing the delete trigger. */
  clash?: string;
  allowedInsert?: string;
  allowedUpdate?: string;
  allowedDelete?: string;
}

function guard(table: string, event: 'INSERT' | 'UPDATE' | 'DELETE', refusedWhen: string): string {
  return `CREATE TRIGGER guard_${table}_${event.toLowerCase()} BEFORE ${event} ON ${table} WHEN ${refusedWhen}
    BEGIN SELECT RAISE(ABORT, '${table} is append-only'); END;`;
}

const unless = (condition: string): string => `(${condition}) IS NOT true`;

function appendOnly(table: string, rules: Rules = {}): string {
  const { clash = 'id = NEW.id', allowedInsert, allowedUpdate = 'false', allowedDelete = 'false' } = rules;
  const clashes = `EXISTS (SELECT 1 FROM ${table} WHERE ${clash})`;
  return [
    guard(table, 'DELETE', unless(allowedDelete)),
    guard(table, 'UPDATE', unless(allowedUpdate)),
    guard(table, 'INSERT', allowedInsert ? `${clashes} OR ${unless(allowedInsert)}` : clashes),
  ].join('\n');
}

function unchanged(columns: string): string {
  return columns
    .split(' ')
    .map((column) => `NEW.${column} IS OLD.${column}`)
    .join(' AND ');
}

const NEWEST_TX = '(SELECT max(id) FROM transactions)';
const RETRACTS = `OLD.retracted_tx IS NULL AND NEW.retracted_tx = ${NEWEST_TX}`;
const ERASED = 'EXISTS (SELECT 1 FROM erasures WHERE actor = OLD.actor)';
const FIRST_KEPT = '(SELECT position FROM journal_starts WHERE actor = OLD.actor)';
/** The last entry of a journal is always kept. */
const WITHIN_JOURNAL = 'NEW.position <= (SELECT position FROM heads WHERE actor = NEW.actor)';

const HISTORY = [
  appendOnly('transactions', {
    allowedDelete: `OLD.id = (SELECT tx FROM deletion_marks) AND OLD.id < ${NEWEST_TX}`,
  }),
  appendOnly('entries', { allowedDelete: `OLD.position < ${FIRST_KEPT} OR ${ERASED}` }),
  appendOnly('keyframes', { allowedDelete: `OLD.position < ${FIRST_KEPT} - 1 OR ${ERASED}` }),
  guard('snapshots', 'DELETE', `OLD.position = ${FIRST_KEPT} - 1 AND NOT ${ERASED}`),
  appendOnly('names', { clash: 'id = NEW.id OR name = NEW.name' }),
  appendOnly('actors', {
    clash: 'id = NEW.id OR address = NEW.address',
    allowedUpdate: `${unchanged('id address')} AND (${unchanged('generation')} AND NEW.letter_count > OLD.letter_count
      OR NEW.generation IS NULL AND EXISTS (SELECT 1 FROM erasures WHERE actor = OLD.id))`,
    allowedDelete:
      'EXISTS (SELECT 1 FROM erasures WHERE actor = OLD.id) AND NOT EXISTS (SELECT 1 FROM heads WHERE actor = OLD.id)',
  }),
  appendOnly('statements', {
    allowedUpdate: `${RETRACTS} AND ${unchanged('id graph subject predicate object valid_from valid_to support added_tx')}`,
  }),
  appendOnly('dead_letters', {
    clash: 'id = NEW.id OR (actor = NEW.actor AND message_id = NEW.message_id)',
    allowedUpdate: `${RETRACTS} AND ${unchanged('id actor message_id added_tx body')}`,
    allowedDelete: ERASED,
  }),
  appendOnly('heads', {
    clash: 'actor = NEW.actor',
    allowedUpdate: 'NEW.actor = OLD.actor AND NEW.position = OLD.position + 1 AND NEW.entry > OLD.entry',
    allowedDelete: `${ERASED} AND NOT EXISTS (SELECT 1 FROM entries WHERE id = OLD.entry)`,
  }),
  // Its rows are all key, so replacing one changes nothing.
  guard('message_index', 'DELETE', 'EXISTS (SELECT 1 FROM entries WHERE id = OLD.entry)'),
  guard('message_index', 'UPDATE', 'true'),
  guard('message_index_extent', 'DELETE', 'true'),
  guard('identity', 'DELETE', 'true'),
];

const RECORDS = [
  appendOnly('journal_starts', {
    clash: 'actor = NEW.actor',
    allowedInsert: WITHIN_JOURNAL,
    allowedUpdate: `NEW.actor = OLD.actor AND NEW.position >= OLD.position AND ${WITHIN_JOURNAL}`,
    allowedDelete: ERASED,
  }),
  appendOnly('kept_message_ids', {
    clash: 'actor = NEW.actor AND stem = NEW.stem AND last = NEW.last',
    allowedDelete: `OLD.until IS NOT NULL OR ${ERASED}`,
  }),
  guard('kept_receivers', 'DELETE', `NOT ${ERASED}`),
  // A reusable address can be erased again.
  appendOnly('tombstones', {
    clash: 'address_hash = NEW.address_hash',
    allowedUpdate: `OLD.generation IS NOT NULL AND coalesce(NEW.generation > OLD.generation, true) AND ${unchanged('address_hash')}`,
  }),
  appendOnly('erasures', {
    clash: 'id = NEW.id OR actor = NEW.actor',
    allowedInsert: 'EXISTS (SELECT 1 FROM tombstones WHERE address_hash = NEW.address_hash)',
    allowedUpdate: `${unchanged('id address_hash after_entry')} AND (NEW.actor IS OLD.actor
      OR NEW.actor IS NULL AND NOT EXISTS (SELECT 1 FROM actors WHERE id = OLD.actor))`,
    allowedDelete: 'OLD.actor IS NULL',
  }),
  appendOnly('deletion_marks', {
    allowedUpdate: 'NEW.last_entry >= OLD.last_entry',
  }),
];

/** Makes the triggers. All their names begin with `guard_`. */
export const GUARDS: string = [...HISTORY, ...RECORDS].join('\n');
