import type { StoredVersion } from '@vertep/store';
import type { Database } from '../connection/database.js';
import { fromText, keyOf, toText } from '../connection/text.js';

/** Stores a version as the latest of its type, or changes whether it is retired. */
export async function putVersion(database: Database, stored: StoredVersion): Promise<void> {
  const { type, version, chart, retired } = stored;
  await database.rows(
    `INSERT INTO ${database.schema}.versions AS v (key, type, version, chart, retired) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (key) DO UPDATE SET retired = excluded.retired,
       sequence = CASE WHEN v.retired OR excluded.retired THEN v.sequence ELSE excluded.sequence END`,
    [keyOf(JSON.stringify([type, version])), toText(type), toText(version), toText(chart), retired],
  );
}

/** Every stored version, the latest last. */
export async function versions(database: Database): Promise<StoredVersion[]> {
  const rows = await database.rows<StoredVersion>(
    `SELECT type, version, chart, retired FROM ${database.schema}.versions ORDER BY sequence`,
  );
  return rows.map(({ type, version, chart, retired }) => ({
    version: fromText(version),
    type: fromText(type),
    chart: fromText(chart),
    retired,
  }));
}
