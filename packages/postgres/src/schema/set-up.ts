import { VertepError } from '@vertep/core';
import { StorageError } from '@vertep/store';
import { FORMAT, sqlStateOf, type Database } from '../connection/database.js';
import { hasStoreTable, stepScript, type Step } from './upgrade-steps.js';

/** The codes for a lock that was not granted in time, and for a deadlock. */
const LOCK_FAILURES: unknown[] = ['55P03', '40P01'];

/** The first version that has `MERGE`. */
const OLDEST_SERVER = 15;

/** Takes a line about an upgrade's progress. */
type Report = (message: string) => void;

interface Progress {
  step: Step;
  /** In `end-times`, the key that has been reached. */
  after?: string | null | undefined;
}

/** Makes the schema, or brings it to this release's format. Any number of processes may do so at once. */
export async function setUpSchema(database: Database, readOnly: boolean, report: Report): Promise<void> {
  const { schema } = database;
  await checkServer(database);
  let next = await nextStep(database);
  if (next && readOnly) throw readOnlyRefusal(schema, next.step);
  let isUpgrade = false;
  for (; next; next = await nextStep(database)) {
    if (next.step !== 'create') {
      isUpgrade = true;
      report(`Upgrading schema ${schema} to format ${FORMAT}: ${describe(next)}.`);
    }
    await runStep(database, next.step, report);
  }
  if (isUpgrade) report(`Schema ${schema} is now in format ${FORMAT}.`);
}

async function checkServer(database: Database): Promise<void> {
  const [version, encoding] = await database.value<[string, string]>(
    `ARRAY[current_setting('server_version'), current_setting('server_encoding')]`,
  );
  if (parseInt(version) < OLDEST_SERVER) {
    throw new VertepError(
      'unsupported-database',
      `The server is PostgreSQL ${version}. Upgrade it to version ${OLDEST_SERVER} or later.`,
    );
  }
  if (encoding === 'UTF8') return;
  throw new VertepError(
    'unsupported-database',
    `The database's encoding is ${encoding}. Use one that was created with ENCODING 'UTF8'.`,
  );
}

async function nextStep(database: Database): Promise<Progress | undefined> {
  const { schema } = database;
  if (!(await database.value<boolean>(hasStoreTable(schema)))) return { step: 'create' };
  const [store] = await database.rows<{
    schema_version: number;
    upgrade_step?: Step | null;
    upgrade_after?: string | null;
  }>(`SELECT * FROM ${schema}.store`);
  const version = store?.schema_version;
  if (version === 1) return { step: 'tables' };
  if (version === FORMAT)
    return store!.upgrade_step ? { step: store!.upgrade_step, after: store!.upgrade_after } : undefined;
  throw new VertepError(
    'schema-version',
    version === undefined
      ? `Schema ${schema} has a table called store that is not Vertep's. Use another schema.`
      : `Schema ${schema} is at version ${version}, and this release needs ${FORMAT}. Upgrade Vertep.`,
  );
}

function describe({ step, after }: Progress): string {
  if (step === 'tables') return 'adding tables';
  if (step === 'indexes') return 'building indexes';
  // Keys are hashes, so they are spread evenly.
  return `${Math.floor((100 * parseInt(after?.slice(0, 4) ?? '0', 16)) / 0x10000)}% of the actors are done`;
}

async function runStep(database: Database, step: Step, report: Report): Promise<void> {
  const { schema, timeoutMs } = database;
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    try {
      await database.runToEnd(stepScript(schema, step));
      return;
    } catch (cause) {
      if (!LOCK_FAILURES.includes(sqlStateOf(cause))) throw cause;
      const obstacle = `Another transaction, such as a dump or one that called enqueue, is using schema ${schema}.`;
      if (performance.now() > deadline) {
        throw new StorageError(`${obstacle} End it, and open the store again to upgrade it.`, { cause });
      }
      report(`${obstacle} The upgrade waits for it to end.`);
    }
  }
}

function readOnlyRefusal(schema: string, step: Step): VertepError {
  if (step === 'create') {
    return new VertepError(
      'schema-version',
      `Schema ${schema} holds no store. Check the name, or open it for writing once.`,
    );
  }
  const state = step === 'tables' ? 'is in format 1' : 'is partly upgraded';
  return new VertepError(
    'older-format',
    `Schema ${schema} ${state}, and this release reads format ${FORMAT}. Run \`vertep upgrade\`, or open it for writing once.`,
  );
}
