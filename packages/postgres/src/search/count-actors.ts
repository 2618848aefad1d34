import { type ActorCounts, countsOf, type Tally } from '@vertep/store';
import type { Database } from '../connection/database.js';
import { fromText } from '../connection/text.js';
import { freshTallies } from '../schema/tallies.js';

/** As many actors as this are counted afresh each time, which spares their turns the tallies. */
const FEW_ACTORS = 5000;

/** `JournalStore.counts`. The first call on a large store reads every actor, and later ones none. */
export async function countActors(database: Database, readOnly: boolean): Promise<ActorCounts[]> {
  let isTallied = await database.value<boolean>('EXISTS (SELECT FROM tally_progress WHERE is_filled)');
  if (
    !isTallied &&
    !readOnly &&
    (await database.value<boolean>(`EXISTS (SELECT FROM actors OFFSET ${FEW_ACTORS})`))
  ) {
    await database.value('start_tallies()');
    await database.runToEnd('SELECT fill_tallies()');
    isTallied = true;
  }
  const rows = await database.rows<Tally>(
    isTallied ? 'SELECT type, kind, name, actors FROM actor_tallies' : freshTallies('true'),
  );
  return countsOf(
    rows.map((row) => Object.assign(row, { type: fromText(row.type), name: fromText(row.name) })),
  );
}
