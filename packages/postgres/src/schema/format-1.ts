/**
 * The tables of format 1, which a new store begins with too. They never change: a later format alters them.
 * A `uuid` column holds `keyOf` a string; a `text` column, `toText` of one.
 */
export const FORMAT_1 = `
CREATE TABLE store (
  schema_version integer NOT NULL,
  id text,
  shard_count integer,
  lease_revision bigint NOT NULL DEFAULT 0
);
INSERT INTO store (schema_version) VALUES (0);

-- Half-empty pages let the next version of a row stay on its page, which spares the indexes.
CREATE TABLE actors (
  actor uuid PRIMARY KEY,
  address text NOT NULL,
  head bigint NOT NULL DEFAULT 0,
  type text,
  key text,
  version text,
  status text
) WITH (fillfactor = 50);
CREATE INDEX actors_by_type ON actors (hashtextextended(type, 0), actor);

CREATE TABLE entries (
  actor uuid NOT NULL,
  position bigint NOT NULL,
  time float8 NOT NULL,
  message uuid,
  version text NOT NULL,
  body text NOT NULL,
  PRIMARY KEY (actor, position)
);
CREATE INDEX entries_by_message ON entries (message) WHERE message IS NOT NULL;

CREATE TABLE states (
  actor uuid NOT NULL,
  state uuid NOT NULL,
  entered_at_ms float8 NOT NULL,
  id text NOT NULL,
  PRIMARY KEY (actor, state)
);
CREATE INDEX states_by_state ON states (state, actor);

CREATE TABLE variables (
  actor uuid NOT NULL,
  variable uuid NOT NULL,
  name text NOT NULL,
  value text NOT NULL,
  PRIMARY KEY (actor, variable)
) WITH (fillfactor = 50);

-- The wake index and the stored mailboxes.
CREATE TABLE tasks (
  actor uuid NOT NULL,
  task uuid NOT NULL,
  sequence bigint GENERATED ALWAYS AS IDENTITY,
  due_at_ms float8,
  kind text NOT NULL,
  address text NOT NULL,
  id text NOT NULL,
  body text NOT NULL,
  PRIMARY KEY (actor, kind, task)
);
CREATE INDEX tasks_by_due_time ON tasks (due_at_ms, actor, kind, task) WHERE due_at_ms IS NOT NULL;

CREATE TABLE dead_letters (
  actor uuid NOT NULL,
  message uuid NOT NULL,
  sequence bigint GENERATED ALWAYS AS IDENTITY,
  retired boolean NOT NULL DEFAULT false,
  body text NOT NULL,
  PRIMARY KEY (actor, message)
);

CREATE TABLE snapshots (
  actor uuid NOT NULL,
  position bigint NOT NULL,
  body text NOT NULL,
  PRIMARY KEY (actor, position)
);

CREATE SEQUENCE version_order;
CREATE TABLE versions (
  key uuid PRIMARY KEY,
  sequence bigint NOT NULL DEFAULT nextval('version_order'),
  retired boolean NOT NULL,
  type text NOT NULL,
  version text NOT NULL,
  chart text NOT NULL
);

-- A lease and its fence are one row, so that one lock orders grants and appends.
CREATE TABLE leases (
  key uuid PRIMARY KEY,
  epoch bigint NOT NULL,
  revision bigint NOT NULL DEFAULT 0,
  scope text NOT NULL,
  holder text,
  note text
);
CREATE INDEX leases_by_revision ON leases (revision);

CREATE TABLE members (
  id text PRIMARY KEY,
  renewed_at_ms float8 NOT NULL,
  expires_at_ms float8 NOT NULL,
  card text NOT NULL
);
`;
