import { CHECK_NEW_ACTORS } from './deletion-functions.js';
import { nextGeneration } from './deletion-tables.js';
import { lookUp } from './function-settings.js';
import { UNTALLY_WRITES } from './tallies.js';

/**
 * The part of `apply_writes` that decides which writes are `refused`, and why. It changes the rows of the other writes'
 * actors, which locks them, and sets `own_order`.
 */
export const COMMIT_ACTORS: string = `
  -- ON CONFLICT locks the row even where it changes nothing. A grant therefore either waits for this commit
  -- to end, or has ended before the check below reads the epoch.
  IF fence_rows IS NOT NULL THEN
    INSERT INTO leases AS l (key, scope, epoch) SELECT * FROM unnest(fence_rows) r ORDER BY r.key
    ON CONFLICT (key) DO UPDATE SET epoch = excluded.epoch WHERE excluded.epoch > l.epoch;
    fenced := ARRAY(
      SELECT r.w FROM unnest(write_rows) r WHERE r.epoch < (SELECT l.epoch FROM leases l WHERE l.key = r.fence));
  END IF;
  refused := coalesce(fenced, '{}');

  -- With its type in place, the update below touches no index.
  IF new_rows IS NOT NULL THEN
    WITH made AS (
      INSERT INTO actors (actor, address, type) SELECT r.actor, r.address, r.type FROM unnest(new_rows) r ORDER BY r.actor
      ON CONFLICT DO NOTHING RETURNING actor
    ) SELECT array_agg(actor) INTO new_actors FROM made;
  END IF;
  IF new_actors IS NOT NULL THEN ${CHECK_NEW_ACTORS}
  END IF;

  IF is_tallied THEN ${UNTALLY_WRITES}
  END IF;

  -- settled_order relies on the transaction having locked one of the ordered tables before it got its id.
  WITH changed AS (
    UPDATE actors a
    SET head = coalesce(r.head, a.head), type = coalesce(r.type, a.type), key = coalesce(r.key, a.key),
        version = coalesce(r.version, a.version), status = coalesce(r.status, a.status),
        letter_count = a.letter_count + coalesce(r.new_letters, 0),
        ended_at_ms = CASE WHEN r.status IS NULL THEN a.ended_at_ms ELSE r.ended END,
        commit_order = CASE WHEN r.head IS NULL THEN a.commit_order
          ELSE greatest(a.commit_order, (SELECT order_base + pg_current_xact_id()::text::bigint)) END
    FROM (SELECT * FROM unnest(write_rows) WHERE w <> ALL (refused) ORDER BY actor) r
    WHERE ${lookUp('a', 'actor')} AND a.generation >= 0
      AND (r.expected <> a.head OR r.generation <> a.generation OR r.letter_count <> a.letter_count) IS NOT TRUE
    RETURNING r.w, CASE WHEN r.head IS NOT NULL THEN a.commit_order END AS commit_order
  )
  SELECT coalesce(array_agg(w), '{}'), min(commit_order), max(commit_order) INTO accepted, lowest_order, own_order FROM changed;

  -- The rows of refused writes are not locked, so an erasure that refused one may have ended by now.
  IF cardinality(accepted) < cardinality(write_rows) THEN
    SELECT array_agg(w), array_agg(w) FILTER (WHERE is_behind), array_agg(w) FILTER (WHERE NOT is_behind)
    INTO refused, conflicts, erased
    FROM (
      SELECT r.w, CASE WHEN r.w <> ALL (coalesce(fenced, '{}')) THEN
        coalesce(r.expected, r.generation, r.letter_count) IS NOT NULL
        AND coalesce((SELECT generation FROM actors WHERE actor = r.actor), ${nextGeneration('r.actor')}) >= 0 END AS is_behind
      FROM unnest(write_rows) r WHERE r.w <> ALL (accepted)
    ) verdicts;

    -- A write that is refused must not bring an erased address back.
    IF new_actors IS NOT NULL THEN
      DELETE FROM actors WHERE actor = ANY (ARRAY(
        SELECT r.actor FROM unnest(new_rows) r WHERE r.w = ANY (refused) AND r.actor = ANY (new_actors)));
    END IF;
  END IF;

  IF lowest_order < own_order THEN
    UPDATE actors a SET commit_order = own_order FROM unnest(write_rows) r
    WHERE ${lookUp('a', 'actor')} AND r.head IS NOT NULL AND r.w <> ALL (refused) AND a.commit_order < own_order;
  END IF;`;
