import { type EntryPlace, type UnreadEntry, statesBefore } from '@vertep/store';
import type { Database } from '../connection/database.js';
import { fromText, keyOf } from '../connection/text.js';
import { decodeChange } from '../journal/change-codec.js';

/** Further behind an actor's head than this, a reader does better to replay, which reads a page at a time. */
const MOST_CHANGES_UNDONE = 4096;

/**
 * `FeedStore.statesAfter`. It takes the present states, and undoes the changes since. One that ends in three brackets
 * has only variables.
 */
export async function readStatesAfter(
  database: Database,
  places: readonly EntryPlace[],
): Promise<(string[] | undefined)[]> {
  const rows = await database.rows<{ states: string[] | null; changes: (string | null)[] | null }>(
    `SELECT a.states, a.changes FROM unnest($1::uuid[], $2::bigint[]) WITH ORDINALITY AS p (actor, position, n)
     LEFT JOIN LATERAL (
       SELECT ARRAY(SELECT id FROM states WHERE actor = p.actor) AS states,
         ARRAY(SELECT change FROM entries WHERE actor = p.actor AND position > p.position
                 AND (change IS NULL OR change NOT LIKE '%]]]') ORDER BY position DESC) AS changes
       FROM actors WHERE actor = p.actor AND p.position BETWEEN greatest(first_position, head - ${MOST_CHANGES_UNDONE}) AND head
       LIMIT 1
     ) a ON true ORDER BY n`,
    [places.map(({ actor }) => keyOf(actor)), places.map(({ position }) => position)],
  );
  return rows.map(({ states, changes }) => {
    if (!states) return undefined;
    const decoded = changes!.map((change) => (change === null ? 'unknown' : decodeChange(fromText(change))));
    return statesBefore(states.map(fromText), decoded);
  });
}

/** `FeedStore.firstUnread`. */
export async function readFirstUnread(
  database: Database,
  actors: readonly string[],
): Promise<(UnreadEntry | undefined)[]> {
  const rows = await database.rows<{ name: string | null; position: number | null }>(
    `SELECT c.name, (
       SELECT position FROM entries e WHERE e.actor = k.actor AND e.position >= a.first_position
         AND a.commit_order >= c.commit_order
         AND (e.commit_order, e.actor, e.position) > (c.commit_order, c.actor, c.position)
       ORDER BY position LIMIT 1) AS position
     FROM unnest($1::uuid[]) WITH ORDINALITY AS k (actor, n)
     LEFT JOIN LATERAL (SELECT * FROM actors WHERE actor = k.actor LIMIT 1) a ON true
     LEFT JOIN LATERAL (
       SELECT * FROM feed_cursors WHERE type IS NULL OR type = a.type ORDER BY commit_order, actor, position LIMIT 1
     ) c ON true ORDER BY n`,
    [actors.map(keyOf)],
  );
  return rows.map(({ name, position }) =>
    position === null ? undefined : { position, subscription: fromText(name!) },
  );
}
