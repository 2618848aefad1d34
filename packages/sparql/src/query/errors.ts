import { VertepError } from '@vertep/core';

/** A query was refused, or could not be answered. */
export class QueryError extends VertepError {
  declare readonly code:
    | 'query-syntax'
    | 'query-unsupported'
    | 'query-parameter'
    | 'query-too-large'
    | 'query-failed'
    | 'query-timeout'
    | 'too-many-queries';

  /** Where a syntax error is, counted from 1. */
  readonly line: number | undefined;
  readonly column: number | undefined;

  constructor(
    code: QueryError['code'],
    message: string,
    options?: ErrorOptions & Partial<Pick<QueryError, 'line' | 'column'>>,
  ) {
    super(code, message, options);
    this.line = options?.line;
    this.column = options?.column;
  }
}
