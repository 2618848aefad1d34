/** Runs single statements on a schema. It names no type of `pg`, so a user's compiler needs no `@types/pg` to read it. */
export interface Statements {
  /** The quoted schema name. */
  readonly schema: string;
  rows<Row>(sql: string, parameters?: unknown[]): Promise<Row[]>;
  value<Value>(expression: string, parameters?: unknown[]): Promise<Value>;
}
