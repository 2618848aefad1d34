import { FEED_PAGE_BYTES } from '@vertep/store';
import { BY_INDEX } from './function-settings.js';

/** A transaction that writes an entry or an erasure has a write lock on one of these before it has an id. */
const ORDERED_TABLES = `'leases'::regclass, 'actors'::regclass, 'actor_erasures'::regclass`;

/** For an entry `e` and its actor `a`. An entry that is being deleted is in no feed. */
const IS_SHOWN = `e.position >= a.first_position AND (of_type IS NULL OR a.type = of_type)
  AND NOT EXISTS (SELECT FROM actor_erasures x WHERE x.actor = e.actor AND NOT x.finished)`;

const isAfter = (row: string): string => `(${row}) > (after_order, after_actor, after_position)`;
const isInRange = (row: string): string =>
  `${isAfter(row)} AND (${row}) <= (until_order, until_actor, until_position)`;

/**
 * A page as JSON, given a query for the rows to look at. `last` is the place of the last row that fits, shown or not.
 * Versions are long and few, so a row has its version's index in `versions`.
 */
const pageOf = (looked: string): string => `(
  WITH looked AS (
    SELECT *, sum(size) OVER (ORDER BY place, actor, position ROWS UNBOUNDED PRECEDING) - size < ${FEED_PAGE_BYTES} AS fits
    FROM (
      SELECT *, coalesce(octet_length(body), 0) + coalesce(octet_length(change), 0) AS size
      FROM (${looked}) AS l (place, actor, position, time, version, body, change, is_in_order)
    ) sized
  ), versions AS MATERIALIZED (SELECT ARRAY(SELECT version FROM looked GROUP BY version) AS list)
  SELECT json_build_object(
    'settled', settled,
    'isFull', (SELECT count(*) = page_size OR bool_or(NOT fits) FROM looked),
    'last', (SELECT json_build_array(place, actor, position) FROM looked WHERE fits
             ORDER BY place DESC, actor DESC, position DESC LIMIT 1),
    'versions', (SELECT list FROM versions),
    'rows', json_agg(
      CASE WHEN e.position = 0 THEN json_build_array(0, e.body, e.time) ELSE json_build_array(
        e.position, a.address, e.time, array_position((SELECT list FROM versions), e.version) - 1,
        e.body, e.change, a.first_position)
      END ORDER BY e.place, e.actor, e.position))
  FROM looked e LEFT JOIN actors a ON a.actor = e.actor
  WHERE e.fits AND (e.position = 0 OR e.is_in_order AND ${IS_SHOWN}))`;

/** What subscriptions call. A place in a feed is (commit_order, actor, position), and an erasure has the position 0. */
export const FEED_FUNCTIONS: string = `
-- No entry or erasure below this order can still appear. It waits for every transaction in progress, but those that
-- are seen to have no lock on our tables: a long one of the user's then delays no feed.
CREATE FUNCTION settled_order() RETURNS bigint ${BY_INDEX} AS $function$
DECLARE
  moment pg_snapshot;
  orders record;
BEGIN
  SELECT pg_current_snapshot() AS moment, * INTO orders FROM commit_orders;
  IF orders.is_behind THEN RETURN orders.newest + 1; END IF;
  moment := orders.moment;
  RETURN orders.base + coalesce((
    WITH locks AS MATERIALIZED (SELECT * FROM pg_locks)
    SELECT min(id::text::bigint) FROM pg_snapshot_xip(moment) AS id WHERE NOT EXISTS (
      SELECT FROM locks own WHERE own.transactionid = id::xid AND own.granted AND own.mode = 'ExclusiveLock'
        AND NOT EXISTS (
          SELECT FROM locks l WHERE l.virtualtransaction = own.virtualtransaction AND l.mode <> 'AccessShareLock'
            AND l.relation IN (${ORDERED_TABLES})))
  ), pg_snapshot_xmax(moment)::text::bigint);
END
$function$;

CREATE FUNCTION feed_page(
  after_order bigint, after_actor uuid, after_position bigint,
  until_order bigint, until_actor uuid, until_position bigint, of_type text, page_size bigint
) RETURNS json ${BY_INDEX} AS $function$
DECLARE
  -- Each later statement has a newer snapshot, and so sees all that is below this.
  settled bigint := settled_order();
  last_order bigint := least(until_order, settled - 1);
BEGIN
  -- Entries of format 1 come first, by their key. A row after the last says that they are over.
  IF after_order = 0 AND after_actor < 'ffffffff-ffff-ffff-ffff-ffffffffffff' AND (SELECT had_format_1 FROM store) THEN
    RETURN ${pageOf(`
      (SELECT 0::bigint, actor, position, time, version, body, change, commit_order = 0 FROM entries
       WHERE (actor, position) > (after_actor, after_position) AND ${isInRange('0, actor, position')}
       ORDER BY actor, position LIMIT page_size)
      UNION ALL
      SELECT 0, 'ffffffff-ffff-ffff-ffff-ffffffffffff', 1, NULL, NULL, NULL, NULL, false WHERE until_order > 0
      ORDER BY 2, 3 LIMIT page_size`)};
  END IF;

  -- The index has only the order, so this finds a range that is small enough to sort.
  last_order := least(last_order, (
    SELECT commit_order FROM entries WHERE commit_order > 0 AND commit_order > after_order
    ORDER BY commit_order OFFSET page_size LIMIT 1));
  RETURN ${pageOf(`
    (SELECT commit_order, actor, position, time, version, body, change, true FROM entries
     WHERE commit_order > 0 AND commit_order BETWEEN after_order AND last_order
       AND ${isInRange('commit_order, actor, position')}
     ORDER BY 1, 2, 3 LIMIT page_size)
    UNION ALL
    (SELECT commit_order, actor, 0, time, NULL, address, NULL, true FROM actor_erasures
     WHERE commit_order BETWEEN after_order AND last_order AND ${isInRange('commit_order, actor, 0')}
     ORDER BY 1, 2 LIMIT page_size)
    ORDER BY 1, 2, 3 LIMIT page_size`)};
END
$function$;

CREATE FUNCTION count_feed(
  after_order bigint, after_actor uuid, after_position bigint, of_type text, most bigint,
  OUT records bigint, OUT first_time float8
) STABLE ${BY_INDEX} AS $function$
BEGIN
  SELECT count(*), min(time) INTO records, first_time FROM (
    (SELECT e.time FROM entries e JOIN actors a USING (actor)
     WHERE after_order = 0 AND (SELECT had_format_1 FROM store) AND e.commit_order = 0
       AND (e.actor, e.position) > (after_actor, after_position) AND ${IS_SHOWN} LIMIT most)
    UNION ALL
    (SELECT e.time FROM entries e JOIN actors a USING (actor)
     WHERE e.commit_order > 0 AND e.commit_order >= after_order AND ${isAfter('e.commit_order, e.actor, e.position')}
       AND ${IS_SHOWN} ORDER BY e.commit_order LIMIT most)
    UNION ALL
    SELECT time FROM actor_erasures
    WHERE commit_order >= after_order AND ${isAfter('commit_order, actor, 0')} AND (of_type IS NULL OR type = of_type)
    LIMIT most
  ) unread;
END
$function$;

-- Deletes the records of finished erasures that no subscription has yet to read. Their addresses go with them.
CREATE FUNCTION purge_erasures() RETURNS void ${BY_INDEX} AS $function$
BEGIN
  DELETE FROM actor_erasures WHERE (actor, commit_order) IN (
    SELECT actor, commit_order FROM actor_erasures e WHERE e.finished AND NOT EXISTS (
      SELECT FROM feed_cursors c WHERE (c.type IS NULL OR c.type = e.type)
        AND (c.commit_order, c.actor, c.position) < (e.commit_order, e.actor, 0))
    FOR UPDATE SKIP LOCKED);
END
$function$;
`;
