import type { Quad, Term } from '@rdfjs/types';

/** Settings for one query. */
export interface QueryOptions {
  /** Values for variables, by name without the `?`. They are bound as terms, never spliced as text. */
  parameters?: Record<string, Term | string | number | boolean | bigint | Date> | undefined;
  /** A query that would load more quads than this is refused. */
  maxQuads?: number | undefined;
  /** Gives the query up. It then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** The answer to a query. */
export interface QueryResult {
  form: 'select' | 'ask' | 'construct';
  /** For a SELECT, the variables and the solutions. Otherwise empty. */
  variables: string[];
  rows: Record<string, Term>[];
  /** For an ASK. */
  boolean?: boolean;
  /** For a CONSTRUCT or DESCRIBE. */
  quads?: Quad[];
  /** Set if the query met a variable whose value it could see or use only in part. The answer may then lack rows. */
  warnings?: string[];
}
