import { ANCHOR_INTERVAL } from './constants.js';
import { FORMAT_COLUMN } from './older-writers.js';

/** What happened. `guards.ts` keeps it from being lost or rewritten. */
export const HISTORY_TABLES: string = `
CREATE TABLE identity (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  store TEXT NOT NULL,
  shard INTEGER NOT NULL,
  shard_count INTEGER NOT NULL,
  complete INTEGER NOT NULL -- in shard 0: whether all the files have been made
) STRICT;

CREATE TABLE transactions (id INTEGER PRIMARY KEY, time REAL NOT NULL, ${FORMAT_COLUMN}) STRICT;

CREATE TABLE statements (
  id INTEGER PRIMARY KEY,
  graph TEXT NOT NULL,
  subject TEXT NOT NULL,
  predicate TEXT NOT NULL,
  object TEXT NOT NULL,
  valid_from REAL,
  valid_to REAL,
  support TEXT,
  added_tx INTEGER NOT NULL,
  retracted_tx INTEGER
) STRICT;
CREATE INDEX statements_by_graph ON statements (graph);
CREATE INDEX statements_by_subject ON statements (subject);
CREATE INDEX statements_by_predicate ON statements (predicate);
CREATE INDEX statements_by_object ON statements (object);
CREATE INDEX statements_live ON statements (subject, predicate, object, graph) WHERE retracted_tx IS NULL;
CREATE INDEX statements_by_support ON statements (support) WHERE support IS NOT NULL AND retracted_tx IS NULL;

-- Chart versions and types.
CREATE TABLE names (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, ${FORMAT_COLUMN}) STRICT;
-- The generation counts how often the address has been erased for reuse. It is null while the actor is being erased.
-- letter_count is StoredActor.letterCount.
CREATE TABLE actors (
  id INTEGER PRIMARY KEY, address TEXT NOT NULL UNIQUE, generation INTEGER DEFAULT 0, letter_count INTEGER NOT NULL DEFAULT 0
) STRICT;

-- In commit order, so a commit fills the last pages, and a feed that follows the ids misses nothing. No id is used twice.
-- Each actor's entries form a chain from its head.
CREATE TABLE entries (
  id INTEGER PRIMARY KEY,
  actor INTEGER NOT NULL,
  message_key INTEGER,
  position INTEGER NOT NULL,
  previous INTEGER NOT NULL,
  tx INTEGER NOT NULL,
  time ANY NOT NULL,
  version INTEGER NOT NULL,
  seal INTEGER NOT NULL,
  change TEXT, -- the state statements that the entry adds and retracts
  body TEXT NOT NULL
) STRICT;
CREATE INDEX entry_anchors ON entries (actor, position) WHERE position % ${ANCHOR_INTERVAL} = 0;
CREATE TABLE heads (actor INTEGER PRIMARY KEY, position INTEGER NOT NULL, entry INTEGER NOT NULL) STRICT;

CREATE TABLE message_index (
  message_key INTEGER, actor INTEGER, entry INTEGER,
  PRIMARY KEY (message_key, actor, entry)
) STRICT, WITHOUT ROWID;
CREATE TABLE message_index_extent (id INTEGER PRIMARY KEY CHECK (id = 1), last_entry INTEGER NOT NULL) STRICT;
INSERT INTO message_index_extent VALUES (1, 0);

CREATE TABLE keyframes (
  id INTEGER PRIMARY KEY,
  actor INTEGER NOT NULL,
  position INTEGER NOT NULL,
  tx INTEGER NOT NULL,
  time REAL NOT NULL,
  state TEXT NOT NULL
) STRICT;
CREATE INDEX keyframes_by_actor ON keyframes (actor, position, tx, time);

CREATE TABLE dead_letters (
  id INTEGER PRIMARY KEY,
  actor INTEGER NOT NULL,
  message_id TEXT NOT NULL,
  added_tx INTEGER NOT NULL,
  retracted_tx INTEGER,
  body TEXT NOT NULL,
  UNIQUE (actor, message_id)
) STRICT;`;

/** What holds now, and what is yet to be done. */
export const WORKING_TABLES: string = `
CREATE TABLE profiles (
  actor INTEGER PRIMARY KEY, type INTEGER NOT NULL, key TEXT NOT NULL, version INTEGER NOT NULL, status TEXT NOT NULL,
  ended_at REAL
) STRICT;
CREATE INDEX profiles_by_type ON profiles (type);
CREATE INDEX profiles_by_version ON profiles (version);

CREATE TABLE active_states (
  actor INTEGER, state TEXT, entered_at REAL NOT NULL,
  PRIMARY KEY (actor, state)
) STRICT, WITHOUT ROWID;
CREATE INDEX active_states_by_state ON active_states (state, actor, entered_at);
CREATE INDEX active_states_by_age ON active_states (state, entered_at);

CREATE TABLE variables (
  actor INTEGER, name TEXT, value TEXT NOT NULL,
  PRIMARY KEY (actor, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE tasks (
  seq INTEGER PRIMARY KEY,
  actor INTEGER NOT NULL,
  kind TEXT NOT NULL,
  id TEXT NOT NULL,
  due_at REAL,
  body TEXT NOT NULL,
  UNIQUE (actor, kind, id)
) STRICT;
CREATE INDEX tasks_by_due_time ON tasks (kind, due_at, actor, id) WHERE due_at IS NOT NULL;

CREATE TABLE snapshots (
  actor INTEGER NOT NULL, position INTEGER NOT NULL, body TEXT NOT NULL,
  UNIQUE (actor, position)
) STRICT;

CREATE TABLE fences (scope TEXT PRIMARY KEY, epoch INTEGER NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE chart_versions (
  seq INTEGER PRIMARY KEY,
  type TEXT NOT NULL,
  version TEXT NOT NULL,
  retired INTEGER NOT NULL,
  chart TEXT NOT NULL,
  ${FORMAT_COLUMN},
  UNIQUE (type, version)
) STRICT;`;
