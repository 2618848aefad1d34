/**
 * Each variable's `kind`, with its value as a `number` (a date in milliseconds, a boolean as 0 or 1) or as `text`,
 * read from what `encodeValue` wrote. `text` shows U+FFFD for NUL and for a lone surrogate. Escaped backslashes are
 * respelled first, so that what follows one is not taken for an escape.
 */
export const TYPED_VARIABLES: string = String.raw`
CREATE VIEW typed_variables AS
SELECT actor, variable, name,
  CASE
    WHEN starts_with(value, '"') THEN 'string'
    WHEN starts_with(value, '{') THEN value::json ->> '$'
    WHEN value IN ('true', 'false') THEN 'boolean'
    ELSE 'number'
  END AS kind,
  CASE
    WHEN starts_with(value, '"') THEN NULL
    WHEN starts_with(value, '{') THEN (value::json ->> 'v')::float8
    WHEN value IN ('true', 'false') THEN (value = 'true')::integer
    ELSE value::float8
  END AS number,
  CASE WHEN starts_with(value, '"') THEN
    regexp_replace(replace(value, E'\\\\', E'\\u005c'), E'\\\\u(0000|d[89a-f]..)', chr(65533), 'g')::json #>> '{}'
  END COLLATE "C" AS text
FROM variables;
`;
