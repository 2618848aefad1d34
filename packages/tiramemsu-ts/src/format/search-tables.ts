// A variable is stored as JSON, with a one-field object for what JSON lacks: a date, a BigInt, NaN, an infinity or -0.

/** Values compare only within their kind. */
const KIND = `CASE json_type(value)
  WHEN 'true' THEN 'boolean' WHEN 'false' THEN 'boolean' WHEN 'text' THEN 'string'
  ELSE iif(json_type(value, '$.date') IS NULL, 'number', 'date') END`;

/** Null for NaN and for an invalid date. */
const SORT_VALUE = `CASE WHEN json_type(value) <> 'object' THEN json_extract(value, '$') ELSE coalesce(
  json_extract(value, '$.date'), CAST(json_extract(value, '$.bigint') AS NUMERIC),
  CASE json_extract(value, '$.number') WHEN '-0' THEN 0 WHEN 'Infinity' THEN 9e999 WHEN '-Infinity' THEN -9e999 END) END`;

/** Variables in the order of their values. Only those that are searched are in the index, so the others cost nothing. */
export const SEARCH_TABLES: string = `
CREATE TABLE searched_variables (
  id INTEGER PRIMARY KEY,
  type INTEGER NOT NULL,
  name TEXT NOT NULL,
  -- A commit marks the rows that it adds. Older rows have been marked up to this actor; null when all have.
  marked_to INTEGER,
  UNIQUE (type, name)
) STRICT;
CREATE INDEX variables_by_value ON variables (search, ${KIND}, ${SORT_VALUE}, actor) WHERE search IS NOT NULL;
CREATE VIEW sorted_variables (search, kind, sort_value, actor) AS
  SELECT search, ${KIND}, ${SORT_VALUE}, actor FROM variables WHERE search IS NOT NULL;`;
