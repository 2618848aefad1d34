/** The bucket in `actor_tombstones` of a key, given as an SQL expression. */
export const bucketOf = (key: string): string =>
  `(get_byte(uuid_send(${key}), 0) * 256 + get_byte(uuid_send(${key}), 1))`;

/** An SQL expression for the generation that tombstones give the next actor at a key, or -1 if there may be none. */
export const nextGeneration = (key: string): string => `(CASE
  WHEN EXISTS (SELECT FROM actor_tombstones t WHERE t.bucket = ${bucketOf(key)} AND ${key} = ANY (t.actors)) THEN -1
  ELSE coalesce((SELECT t.generation FROM reused_addresses t WHERE t.actor = ${key}), 0) END)`;

/** What erasure and compaction leave behind. */
export const DELETION_TABLES = `
-- first_position is the first entry that is kept. ended_at_ms is set at the end, so its index costs a running actor
-- nothing. While an actor is being erased its generation is -1, and its head has moved to erased_head.
ALTER TABLE actors
  ADD first_position bigint NOT NULL DEFAULT 1,
  ADD ended_at_ms float8,
  ADD generation integer NOT NULL DEFAULT 0,
  ADD erased_head bigint;

-- For a compacted journal. The snapshot before its first entry is among the others.
CREATE TABLE journal_notes (
  actor uuid PRIMARY KEY,
  note text NOT NULL
);

-- The ids of messages whose entries are gone. A row is a KeptIds.
CREATE TABLE kept_message_ids (
  actor uuid NOT NULL,
  stem uuid NOT NULL,
  last bigint NOT NULL,
  count bigint NOT NULL,
  position bigint NOT NULL,
  until_ms float8,
  PRIMARY KEY (actor, stem, last)
);
CREATE INDEX expiring_message_ids ON kept_message_ids (actor, until_ms) WHERE until_ms IS NOT NULL;

-- Whom those entries sent to.
CREATE TABLE kept_receivers (
  actor uuid NOT NULL,
  receiver uuid NOT NULL,
  address text NOT NULL,
  PRIMARY KEY (actor, receiver)
);

-- An erasure is recorded before anything is deleted, and stays until it is finished and every feed has passed it.
CREATE TABLE actor_erasures (
  actor uuid NOT NULL,
  commit_order bigint NOT NULL,
  time float8 NOT NULL,
  finished boolean NOT NULL DEFAULT false,
  type text,
  address text,
  PRIMARY KEY (actor, commit_order)
);
CREATE INDEX actor_erasures_by_order ON actor_erasures (commit_order, actor);
CREATE INDEX unfinished_erasures ON actor_erasures (actor) WHERE NOT finished;

-- The keys of erased actors, grouped by their first two bytes. A row for each would take five times the space.
CREATE TABLE actor_tombstones (
  bucket integer PRIMARY KEY,
  actors uuid[] NOT NULL
);

-- The keys of actors that were erased for reuse, and how often.
CREATE TABLE reused_addresses (
  actor uuid PRIMARY KEY,
  generation integer NOT NULL
);
`;

/** An SQL expression for the position that a compacted entry had, given its actor's key and what `splitId` gave. */
export const keptPositionSql = (actor: string, stem: string, number: string): string => `(
  SELECT CASE WHEN m.last - m.count < ${number} THEN m.position - (m.last - ${number}) END FROM kept_message_ids m
  WHERE m.actor = ${actor} AND m.stem = ${stem} AND m.last >= ${number} ORDER BY m.last LIMIT 1)`;
