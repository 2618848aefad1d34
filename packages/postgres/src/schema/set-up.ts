import { VertepError } from '@vertep/core';
import type { Database } from '../connection/database.js';
import { COMMIT_FUNCTION } from './commit-function.js';
import { LEASE_FUNCTIONS } from './lease-functions.js';
import { READ_FUNCTIONS } from './read-functions.js';
import { TABLES } from './tables.js';

/** Step n takes the schema from version n to n + 1. A released step never changes. */
const STEPS = [TABLES + COMMIT_FUNCTION + READ_FUNCTIONS + LEASE_FUNCTIONS];

/** Brings the schema to the version that this code needs. Any number of processes may do so at once. */
export async function setUpSchema(database: Database, readOnly: boolean): Promise<void> {
  const encoding = await database.value<string>(`current_setting('server_encoding')`);
  if (encoding !== 'UTF8') {
    throw new VertepError(
      'unsupported-database',
      `The database's encoding is ${encoding}. Use one that was created with ENCODING 'UTF8'.`,
    );
  }
  let version = await schemaVersion(database);
  if (version < STEPS.length && !readOnly) {
    await database.rows(upgradeScript(database.schema));
    version = await schemaVersion(database);
  }
  if (version === STEPS.length) return;
  const advice = version > STEPS.length ? 'Upgrade Vertep.' : 'Check the name, or open it for writing once.';
  throw new VertepError(
    'schema-version',
    `Schema ${database.schema} is at version ${version}, and this release needs ${STEPS.length}. ${advice}`,
  );
}

const hasStoreTable = (schema: string): string =>
  `EXISTS (SELECT FROM pg_tables WHERE format('"%s"', schemaname) = '${schema}' AND tablename = 'store')`;

async function schemaVersion(database: Database): Promise<number> {
  if (!(await database.value<boolean>(hasStoreTable(database.schema)))) return 0;
  return database.value(`(SELECT schema_version FROM ${database.schema}.store)`);
}

/** One statement, under a lock that ends with its transaction. Whoever comes second finds the work done. */
function upgradeScript(schema: string): string {
  const steps = STEPS.map(
    (step, from) => `IF found_version <= ${from} THEN
      EXECUTE $step$${step}$step$;
      UPDATE store SET schema_version = ${from + 1};
    END IF;`,
  );
  return `DO $upgrade$
    DECLARE
      found_version integer := 0;
    BEGIN
      PERFORM pg_advisory_xact_lock(hashtextextended('vertep ${schema}', 0));
      IF NOT EXISTS (SELECT FROM pg_namespace WHERE format('"%s"', nspname) = '${schema}') THEN
        CREATE SCHEMA ${schema};
      END IF;
      SET LOCAL search_path = ${schema}, pg_temp;
      IF ${hasStoreTable(schema)} THEN
        SELECT schema_version INTO found_version FROM store;
      END IF;
      ${steps.join('\n')}
    END $upgrade$`;
}
