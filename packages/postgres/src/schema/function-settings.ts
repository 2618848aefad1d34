import { FORMAT } from '../connection/database.js';

/**
 * Settings for a function whose statements all go by primary key. Plans are made once for each connection,
 * often while the tables are still empty, so the planner must not pick a scan because it looks cheap then.
 */
export const BY_INDEX = `
  LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET jit = off
  SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off SET enable_bitmapscan = off`;

/** `BY_INDEX`, for a function that reads the first few rows of a range. It must not sort the range to find them. */
export const IN_INDEX_ORDER: string = `${BY_INDEX} SET enable_sort = off SET enable_incremental_sort = off`;

/**
 * Joins a table to the rows `r` in a way that leaves the planner one plan: to look each `r` up by this column. With a
 * plain `=`, a plan that is made while the table is empty may read the whole table.
 */
export const lookUp = (table: string, column: string): string =>
  `${table}.${column} = ANY (ARRAY[r.${column}])`;

/** A statement that makes the transaction wait for the disk, and leaves any stricter setting alone. */
export const REQUIRE_FLUSH = `
  IF current_setting('synchronous_commit') = 'off' THEN
    PERFORM set_config('synchronous_commit', 'on', true);
  END IF;`;

/** True unless the transaction has declared this format. */
export const IS_OTHER_RELEASE: string = `current_setting('vertep.format', true) IS DISTINCT FROM '${FORMAT}'`;

/** A statement that tells a process of another release why it cannot go on. */
export const REFUSE_OTHER_RELEASE: string = `RAISE EXCEPTION
  'This store is now in format ${FORMAT}, which only a newer release of Vertep may use. Upgrade Vertep in this process.';`;

/** The first statement of each function that release 0.1.0 also calls, with the same arguments. */
export const REQUIRE_RELEASE: string = `IF ${IS_OTHER_RELEASE} THEN ${REFUSE_OTHER_RELEASE} END IF;`;
