/**
 * The records of what has been deleted. History can be deleted only where one of them already covers it, so nothing
 * goes without a record: see `guards.ts`.
 */
export const DELETION_TABLES = `
-- Where a compacted journal begins. What comes before may be deleted.
CREATE TABLE journal_starts (
  actor INTEGER PRIMARY KEY,
  position INTEGER NOT NULL, -- of the first entry that is kept
  tx INTEGER NOT NULL, -- of the compaction
  state TEXT NOT NULL, -- after that entry, as a keyframe holds it
  snapshot TEXT NOT NULL -- after that entry
) STRICT;

-- The ids of deleted entries and dead letters that must stay known. A dead letter has the position 0.
CREATE TABLE kept_message_ids (
  actor INTEGER, message_id TEXT, position INTEGER NOT NULL,
  PRIMARY KEY (actor, message_id)
) STRICT, WITHOUT ROWID;

-- All that stays of an erased actor.
CREATE TABLE tombstones (
  address_hash BLOB PRIMARY KEY,
  erased_at INTEGER NOT NULL,
  reusable INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- An erasure that is under way, or that a subscription has yet to read.
CREATE TABLE erasures (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  address_hash BLOB NOT NULL,
  after_entry INTEGER NOT NULL, -- its place in the commit order
  actor INTEGER UNIQUE, -- null once the actor's rows are gone, since its number may be given again
  detail TEXT -- JSON: what is needed to finish after a crash, and to tell subscriptions
) STRICT;
CREATE TRIGGER end_erasure AFTER DELETE ON actors BEGIN UPDATE erasures SET actor = NULL WHERE actor = OLD.id; END;

CREATE TABLE deletion_marks (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  last_entry INTEGER NOT NULL, -- the highest id of a deleted entry
  transactions_before INTEGER NOT NULL -- below this id, transactions that no row names may be deleted
) STRICT;
INSERT INTO deletion_marks VALUES (1, 0, 0);
CREATE TRIGGER mark_deleted_entry AFTER DELETE ON entries
BEGIN UPDATE deletion_marks SET last_entry = OLD.id WHERE last_entry < OLD.id; END;`;
