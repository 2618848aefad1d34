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

  constructor(code: QueryError['code'], message: string, options?: ErrorOptions) {
    super(code, message, options);
  }
}
