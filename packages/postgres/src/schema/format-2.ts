/**
 * What format 2 adds to format 1. None of it reads or rewrites a row, so it takes no longer on a large store. A store
 * may share its schema with the user's tables, so the names avoid the likely ones.
 */
export const FORMAT_2 = `
-- order_base and order_checked_for are explained with the view commit_orders.
-- While upgrade_step is not null, the upgrade is unfinished.
ALTER TABLE store
  ADD order_base bigint NOT NULL DEFAULT 0,
  ADD order_checked_for timestamptz NOT NULL DEFAULT pg_postmaster_start_time(),
  ADD had_format_1 boolean NOT NULL DEFAULT false,
  ADD copy_progress text,
  ADD upgrade_step text,
  ADD upgrade_after uuid;

-- commit_order is that of the actor's last entry. letter_count is StoredActor.letterCount.
ALTER TABLE actors ADD commit_order bigint NOT NULL DEFAULT 0, ADD letter_count integer NOT NULL DEFAULT 0;

-- A feed reads by (commit_order, actor, position). Entries of format 1 have the order 0, and are read by their key.
-- change is what encodeChange gives. Where it is null, only replay can tell what the entry changed.
ALTER TABLE entries
  ADD commit_order bigint NOT NULL DEFAULT 0,
  ADD change text;

-- Each subscription has read up to and including (commit_order, actor, position). A null type means every type.
CREATE TABLE feed_cursors (
  key uuid PRIMARY KEY,
  commit_order bigint NOT NULL,
  actor uuid NOT NULL,
  position bigint NOT NULL,
  name text NOT NULL,
  type text,
  revision text NOT NULL DEFAULT '',
  note text NOT NULL DEFAULT ''
);

-- For enqueue, whose role need not be able to read the charts.
CREATE VIEW chart_types AS SELECT DISTINCT type FROM versions;

-- tasks_by_kind takes its place.
DROP INDEX tasks_by_due_time;
`;

/** The indexes of format 2 that must read the rows of format 1. */
export const FORMAT_2_INDEXES = `
CREATE INDEX entries_by_order ON entries (commit_order) WHERE commit_order > 0;
CREATE INDEX tasks_by_kind ON tasks (kind, due_at_ms, actor, task) WHERE due_at_ms IS NOT NULL;
CREATE INDEX actors_by_end ON actors (hashtextextended(type, 0), ended_at_ms, actor) WHERE ended_at_ms IS NOT NULL;
`;
