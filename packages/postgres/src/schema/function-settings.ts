/**
 * Settings for a function whose statements all go by primary key. Plans are made once for each connection,
 * often while the tables are still empty, so the planner must not pick a scan because it looks cheap then.
 */
export const BY_INDEX = `
  LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET jit = off
  SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off SET enable_bitmapscan = off`;

/** A statement that makes the transaction wait for the disk, and leaves any stricter setting alone. */
export const REQUIRE_FLUSH = `
  IF current_setting('synchronous_commit') = 'off' THEN
    PERFORM set_config('synchronous_commit', 'on', true);
  END IF;`;
