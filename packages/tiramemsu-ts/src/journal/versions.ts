import type { StoredVersion } from '@vertep/store';
import { FORMAT_VERSION } from '../format/constants.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlText } from '../sqlite/text.js';

/** Stores a version as the latest of its type, or changes `retired` and leaves the order alone. */
export async function putVersion(sql: Sql, { type, version, chart, retired }: StoredVersion): Promise<void> {
  await sql.all(
    `INSERT INTO chart_versions (type, version, chart, retired, format) VALUES (?, ?, ?, ?, ${FORMAT_VERSION})
     ON CONFLICT DO UPDATE SET retired = excluded.retired, chart = excluded.chart,
       seq = iif(retired OR excluded.retired, seq, (SELECT max(seq) + 1 FROM chart_versions))`,
    [...[type, version, chart].map(toSqlText), +retired],
  );
}

/** Every stored version, oldest first. */
export async function readVersions(sql: Sql): Promise<StoredVersion[]> {
  const rows = await sql.all<StoredVersion>(
    'SELECT version, type, chart, retired FROM chart_versions ORDER BY seq',
  );
  return rows.map(({ version, type, chart, retired }) => ({
    version: fromSqlText(version),
    type: fromSqlText(type),
    chart: fromSqlText(chart),
    retired: Boolean(retired),
  }));
}
