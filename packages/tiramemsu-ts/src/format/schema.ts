import { FORMAT_VERSION } from './constants.js';
import { DELETION_COLUMNS, DELETION_TABLES } from './deletion-tables.js';
import { GUARDS } from './guards.js';
import { FORMAT_COLUMN, REFUSE_OLDER_WRITERS, STAMPED_TABLES } from './older-writers.js';
import { SEARCH_TABLES } from './search-tables.js';
import { SNAPSHOT_PIECES_TABLE } from './snapshot-pieces.js';
import { HISTORY_TABLES, WORKING_TABLES } from './tables.js';
import { TRIAGE_TABLES } from './triage-tables.js';
import { JOB_TABLES, SUBSCRIPTION_TABLES } from './work-tables.js';

const NEW_IN_FORMAT_2 = [
  DELETION_TABLES,
  JOB_TABLES,
  SUBSCRIPTION_TABLES,
  SEARCH_TABLES,
  SNAPSHOT_PIECES_TABLE,
  TRIAGE_TABLES,
  REFUSE_OLDER_WRITERS,
  GUARDS,
];

/** Makes the tables of a new file. */
export const SCHEMA: string = [HISTORY_TABLES, WORKING_TABLES, ...NEW_IN_FORMAT_2].join('\n');

const FORMAT_1_GUARDS = [
  ...[
    'transactions',
    'entries',
    'keyframes',
    'names',
    'actors',
    'statements',
    'dead_letters',
    'heads',
  ].flatMap((table) => [`${table}_insert`, `${table}_update`, `${table}_delete`]),
  'message_index_update',
  'message_index_delete',
  'message_index_extent_delete',
  'identity_delete',
];

/** Gives a file of format 1 the tables of a new one. It changes no history. Run it in a transaction. */
export const FROM_FORMAT_1: string = [
  ...FORMAT_1_GUARDS.map((name) => `DROP TRIGGER IF EXISTS guard_${name};`),
  ...STAMPED_TABLES.map((table) => `ALTER TABLE ${table} ADD COLUMN ${FORMAT_COLUMN};`),
  DELETION_COLUMNS,
  'ALTER TABLE actors ADD COLUMN letter_count INTEGER NOT NULL DEFAULT 0;',
  ...NEW_IN_FORMAT_2,
  `PRAGMA user_version = ${FORMAT_VERSION};`,
].join('\n');
