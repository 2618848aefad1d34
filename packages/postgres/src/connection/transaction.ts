import type { Connection, CustomTypesConfig, FieldDef, Submittable } from 'pg';

type Row = Record<string, unknown>;

/**
 * Some statements that give no rows, and then one that may, as a single request to the server. That makes them one
 * transaction, which commits if all succeed. It costs the process less than a `pg` query for each, and `pg` calls the
 * `handle` methods as the answer comes in.
 */
export class Transaction implements Submittable {
  /** `pg` wraps it if the URL has a `query_timeout`. */
  callback: (error: unknown, rows?: Row[]) => void;
  readonly #settings: readonly string[];
  readonly #sql: string;
  readonly #values: (Buffer | string | null)[];
  readonly #types: CustomTypesConfig;
  readonly #rows: Row[] = [];
  #columns: { name: string; parse: (text: string) => unknown }[] = [];

  constructor(
    settings: readonly string[],
    sql: string,
    parameters: readonly unknown[],
    types: CustomTypesConfig,
    callback: Transaction['callback'],
  ) {
    this.#settings = settings;
    this.#sql = sql;
    this.#values = (parameters as Scalar[]).map(toParameter);
    this.#types = types;
    this.callback = callback;
  }

  submit(connection: Connection): void {
    connection.stream.cork();
    for (const text of this.#settings) {
      connection.parse({ name: '', text, types: [] }, true);
      connection.bind({}, true);
      connection.execute({}, true);
    }
    connection.parse({ name: '', text: this.#sql, types: [] }, true);
    connection.bind({ values: this.#values }, true);
    connection.describe({ type: 'P' }, true);
    connection.execute({}, true);
    connection.sync();
    connection.stream.uncork();
  }

  handleRowDescription({ fields }: { fields: FieldDef[] }): void {
    this.#columns = fields.map(({ name, dataTypeID }) => ({
      name,
      parse: this.#types.getTypeParser(dataTypeID),
    }));
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    const row: Row = {};
    this.#columns.forEach(({ name, parse }, index) => {
      const text = fields[index] ?? null;
      row[name] = text === null ? null : parse(text);
    });
    this.#rows.push(row);
  }

  handleCommandComplete(): void {}

  /** After an error, `pg` calls nothing more. */
  handleError(error: unknown): void {
    this.callback(error);
  }

  /** Only now has the transaction committed. */
  handleReadyForQuery(): void {
    this.callback(undefined, this.#rows);
  }
}

type Scalar = string | number | boolean | null | undefined;

/** Bytes go in the binary format, and all else as text. */
function toParameter(value: Scalar | Scalar[] | Buffer): Buffer | string | null {
  if (value === undefined || value === null) return null;
  if (Buffer.isBuffer(value)) return value;
  return Array.isArray(value) ? `{${value.map(toElement).join()}}` : String(value);
}

function toElement(value: Scalar): string {
  return value === undefined || value === null ? 'NULL' : `"${String(value).replace(/["\\]/g, '\\$&')}"`;
}
