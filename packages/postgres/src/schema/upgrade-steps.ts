import { COMMIT_FUNCTION } from './commit-function.js';
import { COMMIT_ORDER } from './commit-order.js';
import { DELETION_FUNCTIONS } from './deletion-functions.js';
import { DELETION_TABLES } from './deletion-tables.js';
import { FEED_FUNCTIONS } from './feed-functions.js';
import { FORMAT_1 } from './format-1.js';
import { FORMAT_2, FORMAT_2_INDEXES } from './format-2.js';
import { DELETE_GUARDS, RELEASE_GUARDS } from './guards.js';
import { JOB_READS } from './job-reads.js';
import { JOB_TABLES } from './job-tables.js';
import { CHANGE_JOBS, DECLARE_WORKERS } from './job-writes.js';
import { LEASE_FUNCTIONS } from './lease-functions.js';
import { MAIL_FUNCTION } from './mail-function.js';
import { READ_FUNCTIONS } from './read-functions.js';
import { ROW_TYPES } from './row-types.js';
import { SEARCH_INDEXES, SEARCH_TABLES } from './search-tables.js';
import { TALLIES } from './tallies.js';
import { TRIAGE_READS } from './triage-reads.js';
import { TRIAGE_INDEXES, TRIAGE_TABLES } from './triage-tables.js';

/** What is next for a schema. Each step is one transaction, which also records the step after it. */
export type Step = 'create' | 'tables' | 'end-times' | 'indexes';

const ACTORS_PER_STEP = 20_000;

/** Whether the schema holds a store. */
export const hasStoreTable = (schema: string): string =>
  `EXISTS (SELECT FROM pg_tables WHERE format('"%s"', schemaname) = '${schema}' AND tablename = 'store')`;

const TO_FORMAT_2 = `EXECUTE $step$${[
  FORMAT_2,
  ROW_TYPES,
  DELETION_TABLES,
  JOB_TABLES,
  SEARCH_TABLES,
  TALLIES,
  COMMIT_ORDER,
  FEED_FUNCTIONS,
  COMMIT_FUNCTION,
  READ_FUNCTIONS,
  JOB_READS,
  TRIAGE_TABLES,
  TRIAGE_READS,
  CHANGE_JOBS,
  DECLARE_WORKERS,
  LEASE_FUNCTIONS,
  MAIL_FUNCTION,
  DELETION_FUNCTIONS,
  RELEASE_GUARDS,
  DELETE_GUARDS,
].join('')}$step$;`;

/** Whoever could use the store before, such as a role that only calls `enqueue`, can use what is added. */
const COPY_GRANTS = `
  FOR statement IN
    SELECT format('GRANT %s ON kept_message_ids, kept_receivers, journal_notes, reused_addresses,
        actor_erasures, actor_tombstones, feed_cursors, actor_jobs,
        job_workers, actor_troubles, cluster_events, tally_progress, actor_tallies,
        variable_searches, sorted_variables, commit_orders, chart_types TO %s',
      privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
    FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner))) WHERE oid = 'entries'::regclass
  LOOP
    EXECUTE statement;
  END LOOP;`;

function create(schema: string): string {
  return `IF ${hasStoreTable(schema)} THEN RETURN; END IF;
    IF NOT EXISTS (SELECT FROM pg_namespace WHERE format('"%s"', nspname) = '${schema}') THEN
      CREATE SCHEMA ${schema};
    END IF;
    EXECUTE $step$${FORMAT_1}$step$;
    ${TO_FORMAT_2}
    ${FORMAT_2_INDEXES}
    ${SEARCH_INDEXES}
    ${TRIAGE_INDEXES}
    UPDATE store SET schema_version = 2;`;
}

/**
 * From this step on, the older release is refused. Everyone queues behind a lock that is waited for, so the wait is
 * short, though longer than the second after which the server makes a vacuum give way.
 */
const TABLES = `IF (SELECT schema_version FROM store) <> 1 THEN RETURN; END IF;
  SET LOCAL lock_timeout = '2s';
  LOCK TABLE store, members, leases, actors, entries, variables, tasks, dead_letters, versions;
  DROP FUNCTION commit_writes, load_actors, known_messages;
  ${TO_FORMAT_2}
  ${COPY_GRANTS}
  UPDATE store SET schema_version = 2, had_format_1 = true, upgrade_step = 'end-times';`;

/** An actor that is done ended at its last entry. */
const END_TIMES = `SELECT coalesce(upgrade_after, '00000000-0000-0000-0000-000000000000') INTO first_key
  FROM store WHERE upgrade_step = 'end-times';
  IF NOT FOUND THEN RETURN; END IF;
  SELECT actor INTO last_key FROM actors WHERE actor >= first_key ORDER BY actor OFFSET ${ACTORS_PER_STEP} LIMIT 1;
  UPDATE actors a SET ended_at_ms = (SELECT e.time FROM entries e WHERE e.actor = a.actor AND e.position = a.head)
  WHERE a.actor BETWEEN first_key AND coalesce(last_key, 'ffffffff-ffff-ffff-ffff-ffffffffffff') AND a.status = 'done';
  UPDATE store SET upgrade_after = last_key, upgrade_step = CASE WHEN last_key IS NULL THEN 'indexes' ELSE 'end-times' END;`;

const INDEXES = `IF (SELECT upgrade_step FROM store) IS DISTINCT FROM 'indexes' THEN RETURN; END IF;
  ${FORMAT_2_INDEXES}
  ${SEARCH_INDEXES}
  ${TRIAGE_INDEXES}
  UPDATE store SET upgrade_step = NULL;`;

/** One statement, under a lock that ends with its transaction. Whoever comes second finds the step done. */
export function stepScript(schema: string, step: Step): string {
  const body = { create: create(schema), tables: TABLES, 'end-times': END_TIMES, indexes: INDEXES }[step];
  return `DO $upgrade$
    DECLARE
      first_key uuid;
      last_key uuid;
      statement text;
    BEGIN
      SET LOCAL lock_timeout = 0;
      PERFORM pg_advisory_xact_lock(hashtextextended('vertep ${schema}', 0));
      ${body}
    END $upgrade$`;
}
