import { coversActor } from '@vertep/store';
import type { EntryName } from '../journal/recent-entries.js';
import type { ShardJournal } from '../journal/shard-journal.js';
import { fromSqlText } from '../sqlite/text.js';
import type { ShardPage, ShardQuery } from './shard-feed.js';

const nameOf = (id: string): string =>
  `(SELECT json_array(address, position) FROM entries CROSS JOIN actors ON actors.id = actor WHERE entries.id = ${id})`;

// A page is plain if no erasure belongs in it, and no compacted journal begins in it.
const ENDS = `
  SELECT last_id AS lastId, ${nameOf('?1 + 1')} AS first, ${nameOf('last_id')} AS last,
    coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'erasures'), 0) AS erasures,
    NOT EXISTS (SELECT 1 FROM erasures WHERE id > ?2) AND NOT (EXISTS (SELECT 1 FROM journal_starts) AND EXISTS (
      SELECT 1 FROM entries AS e CROSS JOIN journal_starts AS j ON j.actor = e.actor
      WHERE e.id > ?1 AND e.id <= last_id AND e.position <= j.position)) AS isPlain
  FROM (SELECT min(?1 + ?3, coalesce(max(id), 0)) AS last_id FROM entries)`;

interface Ends {
  lastId: number;
  first: string | null;
  last: string | null;
  erasures: number;
  isPlain: number;
}

/** The next page from memory, if this process has committed all of it. The file is asked only where the page ends. */
export async function readRecentPage(
  journal: ShardJournal,
  query: ShardQuery,
): Promise<ShardPage | undefined> {
  const { after, until, type, limit } = query;
  const { recent } = journal.committer;
  if (until) return undefined;
  const [ends] = await journal.file.feedReader.all<Ends>(ENDS, [...after, limit]);
  const { lastId, first, last, erasures, isPlain } = ends!;
  recent.keep(erasures);
  if (!isPlain) return undefined;
  const rows = lastId - after[0];
  if (rows <= 0) return { records: [], place: after, rows: 0, isCutShort: false };
  if (!first || !last) return undefined;
  const count = recent.countFrom(entryName(first));
  // The file has more, such as a commit whose end this thread has yet to hear of. That is left for the next page.
  if (count > 0 && count < rows) return readRecentPage(journal, { ...query, limit: count });
  const run = recent.take(entryName(first), entryName(last), rows);
  if (!run) return undefined;
  const records = type === undefined ? run : run.filter(({ actor }) => coversActor(type, actor));
  return { records, place: [lastId, after[1]], rows, isCutShort: rows === limit };
}

function entryName(json: string): EntryName {
  const [address, position] = JSON.parse(json) as EntryName;
  return [fromSqlText(address), position];
}
