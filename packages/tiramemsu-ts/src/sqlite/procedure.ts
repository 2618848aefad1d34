// SQLite has no stored procedures. An insert into a view whose trigger does the work serves as a call to one.

/** The rows of a procedure's argument, which is a JSON array. */
export const ROWS = 'jsonb_each(NEW.argument) AS r';

/** A field of the row `r`. A path is quicker than a number, which SQLite would turn into a path for each row. */
export const field = (index: number): string => `(r.value ->> '$[${index}]')`;

/** For rows that start with an address. CROSS JOIN keeps SQLite from scanning the actors instead. */
export const ACTOR_ROWS: string = `${ROWS} CROSS JOIN actors AS a ON a.address = ${field(0)}`;

/** Defines a procedure on a connection. Its body runs for each inserted row that meets the condition. */
export function procedure(name: string, parameters: string, condition: string, body: string): string {
  const columns = parameters.split(', ').map((parameter) => `NULL AS ${parameter}`);
  return `CREATE TEMP VIEW ${name} AS SELECT ${columns.join(', ')};
    CREATE TEMP TRIGGER run_${name} INSTEAD OF INSERT ON ${name} WHEN ${condition} BEGIN ${body}; END`;
}
