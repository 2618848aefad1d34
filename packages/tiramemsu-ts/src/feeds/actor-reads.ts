import type { EntryPlace, UnreadEntry } from '@vertep/store';
import { readPastState } from '../history/past-state.js';
import type { ShardJournal } from '../journal/shard-journal.js';
import { fromSqlText, toSqlText } from '../sqlite/text.js';
import { LATEST } from '../statements/cut.js';

const PRESENT_STATES = `
  SELECT r.key AS slot, (SELECT json_group_array(state) FROM active_states WHERE actor = a.id) AS states
  FROM jsonb_each(?) AS r CROSS JOIN actors AS a ON a.address = r.value ->> 0
  CROSS JOIN heads AS h ON h.actor = a.id AND h.position = r.value ->> 1`;

// Walks back along each actor's chain, for as long as the slowest subscription on its type has not read the entry.
const FIRST_UNREAD = `
  WITH RECURSIVE chain (slot, name, last_read, position, entry) AS (
    SELECT r.key, s.name, s.last_entry, h.position, h.entry
    FROM jsonb_each(?) AS r CROSS JOIN actors AS a ON a.address = r.value
    CROSS JOIN heads AS h ON h.actor = a.id CROSS JOIN profiles AS p ON p.actor = a.id
    CROSS JOIN subscriptions AS s ON s.name = (
      SELECT name FROM subscriptions WHERE type IS NULL OR type = (SELECT name FROM names WHERE id = p.type)
      ORDER BY last_entry LIMIT 1)
    WHERE h.entry > s.last_entry
    UNION ALL
    SELECT slot, name, last_read, before.position, before.id
    FROM chain CROSS JOIN entries AS e ON e.id = entry CROSS JOIN entries AS before ON before.id = e.previous
    WHERE e.previous > last_read
  )
  SELECT slot, name, min(position) AS position FROM chain GROUP BY slot`;

/** `FeedStore.statesAfter`, for one shard. Most places are at their actor's head, and take one statement together. */
export async function readStatesAfter(
  journal: ShardJournal,
  places: readonly EntryPlace[],
): Promise<(string[] | undefined)[]> {
  const rows = await journal.file.feedReader.all<{ slot: number; states: string }>(PRESENT_STATES, [
    JSON.stringify(places.map(({ actor, position }) => [toSqlText(actor), position])),
  ]);
  const present = new Map(rows.map(({ slot, states }) => [slot, JSON.parse(states) as string[]]));
  return Promise.all(
    places.map(async ({ actor, position }, slot) => {
      if (present.has(slot)) return present.get(slot)!.map(fromSqlText);
      const state = await readPastState(journal, actor, LATEST, position);
      return state?.position === position ? state.states.map(({ id }) => id) : undefined;
    }),
  );
}

/** `FeedStore.firstUnread`, for one shard. */
export async function readFirstUnread(
  { file }: ShardJournal,
  actors: readonly string[],
): Promise<(UnreadEntry | undefined)[]> {
  const rows = await file.scanner.all<{ slot: number; name: string; position: number }>(FIRST_UNREAD, [
    JSON.stringify(actors.map(toSqlText)),
  ]);
  const unread = actors.map((): UnreadEntry | undefined => undefined);
  for (const { slot, name, position } of rows) unread[slot] = { position, subscription: fromSqlText(name) };
  return unread;
}
