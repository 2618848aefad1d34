/**
 * The records of what has been deleted. History can be deleted only where one of them already covers it, so nothing
 * goes without a record: see `guards.ts`.
 */
export const DELETION_TABLES: string = `
-- Where a compacted journal begins. A snapshot and a keyframe hold the state before that entry.
CREATE TABLE journal_starts (
  actor INTEGER PRIMARY KEY,
  position INTEGER NOT NULL, -- of the first entry that is kept
  born_tx INTEGER NOT NULL, -- of entry 1
  born_at REAL NOT NULL,
  note TEXT NOT NULL
) STRICT;

-- The ids of deleted entries that must stay known. A row is a KeptIds.
CREATE TABLE kept_message_ids (
  actor INTEGER, stem TEXT, last INTEGER, count INTEGER NOT NULL, position INTEGER NOT NULL, until INTEGER,
  PRIMARY KEY (actor, stem, last)
) STRICT, WITHOUT ROWID;
CREATE INDEX expiring_message_ids ON kept_message_ids (actor, until) WHERE until IS NOT NULL;

-- Whom deleted entries sent to.
CREATE TABLE kept_receivers (actor INTEGER, address TEXT, PRIMARY KEY (actor, address)) STRICT, WITHOUT ROWID;

-- All that stays of an erased actor.
CREATE TABLE tombstones (
  address_hash BLOB PRIMARY KEY,
  generation INTEGER, -- of the next actor at the address; null if there may be none
  actor INTEGER -- the number that it had, so that a page of actors can still begin after it
) STRICT, WITHOUT ROWID;

-- An erasure that is under way, or that a subscription has yet to read.
CREATE TABLE erasures (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  address_hash BLOB NOT NULL,
  after_entry INTEGER NOT NULL, -- its place in the commit order
  actor INTEGER UNIQUE, -- null once the actor's rows are gone, since its number may be given again
  detail TEXT, -- JSON: the address and the time, for subscriptions
  next_entry INTEGER NOT NULL DEFAULT 0, -- entries are deleted from the head backwards
  entries_left INTEGER NOT NULL DEFAULT 0,
  scrubs INTEGER NOT NULL DEFAULT true -- whether it marks the file as unscrubbed, when its actor goes and when it does
) STRICT;
CREATE TRIGGER end_erasure AFTER DELETE ON actors BEGIN UPDATE erasures SET actor = NULL WHERE actor = OLD.id; END;

CREATE INDEX profiles_by_end ON profiles (type, ended_at) WHERE ended_at IS NOT NULL;

CREATE TABLE deletion_marks (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  last_entry INTEGER NOT NULL, -- the highest id of a deleted entry
  tx INTEGER NOT NULL, -- of the entry that was deleted last
  unscrubbed INTEGER NOT NULL -- whether the unused parts of pages may hold something of an erased actor
) STRICT;
INSERT INTO deletion_marks VALUES (1, 0, 0, false);
${['UPDATE OF actor', 'DELETE']
  .map(
    (event, index) => `CREATE TRIGGER mark_unscrubbed_${index + 1} AFTER ${event} ON erasures WHEN OLD.scrubs
BEGIN UPDATE deletion_marks SET unscrubbed = true WHERE NOT unscrubbed; END;`,
  )
  .join('\n')}

-- An entry takes its key in the message index with it, and its transaction if nothing else names that. The entries of a
-- transaction are neighbours, and one that has entries has no asserted statements.
CREATE INDEX dead_letters_by_added_tx ON dead_letters (added_tx);
CREATE INDEX dead_letters_by_retracted_tx ON dead_letters (retracted_tx) WHERE retracted_tx IS NOT NULL;
CREATE TRIGGER follow_deleted_entry AFTER DELETE ON entries BEGIN
  UPDATE deletion_marks SET last_entry = max(last_entry, OLD.id), tx = OLD.tx WHERE last_entry < OLD.id OR tx <> OLD.tx;
  DELETE FROM message_index WHERE (message_key, actor, entry) = (OLD.message_key, OLD.actor, OLD.id);
  DELETE FROM transactions WHERE id = OLD.tx AND NOT (
    OLD.tx IS (SELECT tx FROM entries WHERE id > OLD.id ORDER BY id LIMIT 1)
    OR OLD.tx IS (SELECT tx FROM entries WHERE id < OLD.id ORDER BY id DESC LIMIT 1)
    OR OLD.tx = (SELECT max(id) FROM transactions)
    OR EXISTS (SELECT 1 FROM dead_letters WHERE added_tx = OLD.tx)
    OR EXISTS (SELECT 1 FROM dead_letters WHERE retracted_tx = OLD.tx));
END;`;

/** Gives the tables of format 1 the columns that `DELETION_TABLES` need. An actor that is done ended when it entered its final state. */
export const DELETION_COLUMNS = `
ALTER TABLE actors ADD COLUMN generation INTEGER DEFAULT 0;
ALTER TABLE profiles ADD COLUMN ended_at REAL;
UPDATE profiles SET ended_at = (SELECT max(entered_at) FROM active_states WHERE actor = profiles.actor)
WHERE status = 'done';`;
