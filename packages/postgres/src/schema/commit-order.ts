import { BY_INDEX, REQUIRE_FLUSH } from './function-settings.js';

/**
 * A commit's order is its transaction id plus `base`, or that of an earlier entry of its actors if that is higher.
 * So no entry can still appear below the id of the oldest commit in flight: a reader that stays below `settled_order()`
 * misses no late commit.
 *
 * A dump that is restored on another server meets other transaction ids. Higher ones leave a harmless gap. Lower ones
 * show as `is_behind`. So after each start of a server, no commit writes entries until `rebase_commit_order` has
 * checked, and lifted `base` over every stored order if need be. From then on `base` does not change.
 */
export const COMMIT_ORDER = `
CREATE VIEW commit_orders AS
SELECT order_base AS base, newest,
  newest >= order_base + pg_snapshot_xmax(pg_current_snapshot())::text::bigint AS is_behind
FROM store, greatest(
  0,
  (SELECT commit_order FROM entries WHERE commit_order > 0 ORDER BY commit_order DESC LIMIT 1),
  (SELECT commit_order FROM actor_erasures ORDER BY commit_order DESC LIMIT 1),
  (SELECT max(commit_order) FROM feed_cursors)
) AS newest;

CREATE FUNCTION rebase_commit_order() RETURNS void ${BY_INDEX} AS $function$
BEGIN
  ${REQUIRE_FLUSH}
  UPDATE store
  SET order_base = (SELECT CASE WHEN is_behind THEN newest ELSE base END FROM commit_orders),
      order_checked_for = pg_postmaster_start_time()
  WHERE order_checked_for <> pg_postmaster_start_time();
END
$function$;
`;
