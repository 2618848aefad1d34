import type { Tally } from '@vertep/store';
import type { StoreFile } from '../file/store-file.js';
import { addToTallies } from '../format/search-tables.js';
import { fromSqlText } from '../sqlite/text.js';

/** As many actors as this are counted afresh each time, which spares a write. */
const FEW_ACTORS = 500;
/** How many are tallied under one write lock. */
const ACTORS_PER_STEP = 5000;
const EXTENT = '(SELECT last_actor FROM tally_extent)';

/** Tallies of the actors beyond the extent that meet a condition. */
const untallied = (condition: string): string => `
  SELECT type, 'status' AS kind, status AS name, count(*) AS actors FROM profiles NOT INDEXED
  WHERE actor > ${EXTENT} AND ${condition} GROUP BY type, status
  UNION ALL
  SELECT type, 'state', state, count(*) FROM profiles NOT INDEXED CROSS JOIN active_states USING (actor)
  WHERE actor > ${EXTENT} AND ${condition} GROUP BY type, state`;

/** The tallies of one shard. The first call on a large store reads every actor, and later ones only the new ones. */
export async function readTallies(file: StoreFile): Promise<Tally[]> {
  const isBehind = `SELECT 1 FROM profiles WHERE actor > ${EXTENT} + ${FEW_ACTORS} LIMIT 1`;
  while (!file.settings.readOnly && (await file.scanner.all(isBehind)).length > 0) {
    await file.write(async (sql) => {
      await sql.all(addToTallies(untallied(`actor <= ${EXTENT} + ${ACTORS_PER_STEP}`)));
      await sql.all(`UPDATE tally_extent SET last_actor =
        max(last_actor, min(last_actor + ${ACTORS_PER_STEP}, (SELECT coalesce(max(actor), 0) FROM profiles)))`);
    });
  }
  const rows = await file.scanner.all<Tally>(
    `SELECT names.name AS type, kind, t.name, actors
     FROM (SELECT * FROM tallies UNION ALL ${untallied('true')}) AS t CROSS JOIN names ON id = t.type`,
  );
  return rows.map((row) => Object.assign(row, { type: fromSqlText(row.type), name: fromSqlText(row.name) }));
}
