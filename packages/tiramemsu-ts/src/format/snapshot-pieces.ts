/** The text of large snapshots. `journal/large-snapshots.ts` writes it, and clears away what a newer one replaces. */
export const SNAPSHOT_PIECES_TABLE = `
CREATE TABLE snapshot_pieces (
  id INTEGER PRIMARY KEY, -- in the order of the text
  actor INTEGER NOT NULL,
  position INTEGER NOT NULL,
  name TEXT NOT NULL, -- the snapshot's row has this for its body
  text TEXT NOT NULL
) STRICT;
CREATE INDEX snapshot_pieces_by_name ON snapshot_pieces (actor, name, position);
CREATE TRIGGER delete_pieces_of_snapshot AFTER DELETE ON snapshots
WHEN NOT EXISTS (SELECT 1 FROM snapshot_pieces WHERE actor = OLD.actor AND position > OLD.position)
  OR (SELECT count(*) FROM snapshots WHERE actor = OLD.actor AND position > OLD.position) < 2
BEGIN
  DELETE FROM snapshot_pieces WHERE actor = OLD.actor AND position <= OLD.position
    AND name NOT IN (SELECT body FROM snapshots WHERE actor = OLD.actor);
END;
CREATE TRIGGER delete_pieces_of_actor AFTER DELETE ON actors
BEGIN DELETE FROM snapshot_pieces WHERE actor = OLD.id; END;`;
