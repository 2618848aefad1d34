import { PostgresBackend } from 'vertep';
import type { Row, Setting } from '../measure/row.js';
import { inspectorRows } from '../subjects/inspector.js';

/** The case `inspector`, on two schemas of PostgreSQL. */
export async function run(setting: Setting): Promise<Row[]> {
  const open = (schema: string): Promise<PostgresBackend> =>
    PostgresBackend.open(setting.postgresUrl, { schema });
  return inspectorRows('PostgreSQL', [await open('few'), await open('many')], setting);
}
