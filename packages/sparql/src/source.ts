import type { Quad, Term } from '@rdfjs/types';

/** Which quads a query needs. An absent part matches anything. */
export interface QuadPattern {
  subject?: Term | undefined;
  predicate?: Term | undefined;
  object?: Term | undefined;
  graph?: Term | undefined;
}

/** Anything that can list quads by pattern. */
export interface QuadSource {
  /** Gives at least the matching quads, in pages. It may give more, and repeats do no harm. */
  match(pattern: QuadPattern): AsyncIterable<readonly Quad[]>;
}

/** Settings for one query. */
export interface QueryOptions {
  /** Values for variables, by name without the `?`. They are bound as terms, never spliced as text. */
  parameters?: Record<string, Term | string | number | boolean | bigint | Date> | undefined;
  /** A query that would load more quads than this is refused. */
  maxQuads?: number | undefined;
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
}
