// A file has one writer, and a snapshot of megabytes would hold it for long. So its text goes in before the commit, a
// piece at a time, and other commits pass in between. The commit then stores only the name of the pieces.
import { randomUUID } from 'node:crypto';
import type { ActorWrite } from '@vertep/store';
import type { StoreFile } from '../file/store-file.js';
import { toSqlText } from '../sqlite/text.js';

const PIECE_LENGTH = 256 * 1024;
/** SQLite might not be able to join the pieces of a longer one. The commit takes it whole, or refuses it. */
const LONGEST_BODY = 128 * 1024 * 1024;

const ADD_PIECE = `
  INSERT INTO snapshot_pieces (actor, position, name, text) SELECT id, ?2, ?3, ?4 FROM actors WHERE address = ?1
  RETURNING id`;

// Unnamed pieces at this position or a later one may be another process's, on their way in.
const DELETE_PIECE = `
  DELETE FROM snapshot_pieces WHERE id = (
    SELECT p.id FROM actors AS a CROSS JOIN snapshot_pieces AS p ON p.actor = a.id
    WHERE address = ?1 AND (p.position < ?2 OR name = ?3)
      AND name NOT IN (SELECT body FROM snapshots WHERE actor = a.id)
    LIMIT 1)
  RETURNING id`;

/** The whole body of the row `s` of `snapshots`. */
export const SNAPSHOT_BODY = `coalesce(
  (SELECT group_concat(p.text, '' ORDER BY p.id) FROM snapshot_pieces AS p WHERE (p.actor, p.name) = (s.actor, s.body)),
  s.body)`;

export function hasLargeSnapshot({ snapshot }: ActorWrite): boolean {
  if (!snapshot || !Number.isSafeInteger(snapshot.position)) return false;
  return snapshot.body.length > 2 * PIECE_LENGTH && snapshot.body.length <= LONGEST_BODY;
}

/** Stores the pieces of large snapshots, commits the writes with names in their place, and clears what is left over. */
export async function commitInPieces<Outcomes>(
  file: StoreFile,
  writes: readonly ActorWrite[],
  commit: (writes: ActorWrite[]) => Promise<Outcomes>,
): Promise<Outcomes> {
  const name = randomUUID();
  const clear = async (): Promise<void> => {
    for (const write of writes.filter(hasLargeSnapshot)) await clearPieces(file, write, name);
  };
  let outcomes: Outcomes;
  try {
    const light: ActorWrite[] = [];
    const seen = new Set<string>();
    for (const write of writes) {
      // The commit refuses a second write to an actor, whose pieces would have joined those of the first.
      light.push(
        hasLargeSnapshot(write) && !seen.has(write.actor) ? await storePieces(file, write, name) : write,
      );
      seen.add(write.actor);
    }
    outcomes = await commit(light);
  } catch (error) {
    // The first failure is the one to report. What stays now goes with the actor's next large snapshot.
    await Promise.allSettled([clear()]);
    throw error;
  }
  await clear();
  return outcomes;
}

/** Gives the write to commit. That of an actor with no row yet stays as it is. */
async function storePieces(file: StoreFile, write: ActorWrite, name: string): Promise<ActorWrite> {
  const { position, body } = write.snapshot!;
  for (let start = 0; start < body.length; start += PIECE_LENGTH) {
    const text = toSqlText(body.slice(start, start + PIECE_LENGTH));
    const added = await file.writer.all(ADD_PIECE, [toSqlText(write.actor), position, name, text]);
    if (added.length === 0) return write;
    file.wrote(text.length);
  }
  return { ...write, snapshot: { position, body: name } };
}

/** Deletes, one at a time, the pieces that no snapshot names. */
async function clearPieces(file: StoreFile, { actor, snapshot }: ActorWrite, name: string): Promise<void> {
  const parameters = [toSqlText(actor), snapshot!.position, name];
  // Deleted text is overwritten, which is as much work as writing it.
  while ((await file.writer.all(DELETE_PIECE, parameters)).length > 0) file.wrote(PIECE_LENGTH);
}
