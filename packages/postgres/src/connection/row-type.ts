/** The server's number for each type that a column may have. */
const TYPE_IDS = { boolean: 16, bigint: 20, integer: 23, text: 25, float8: 701, uuid: 2950 };
/** Stands for a type of our own, whose number differs from one database to the next. The server does not check it. */
const OWN_TYPE_ID = 16_384;

/** A plain type, or an array of rows. */
type ColumnType = keyof typeof TYPE_IDS | RowType;

/**
 * A composite type whose arrays are sent in PostgreSQL's binary format, which the server reads several times faster
 * than JSON. A `uuid` is given as `keyOf` gives it, and a `text` as `toText` does. What a row leaves out is null.
 */
export class RowType {
  readonly name: string;
  readonly columns: readonly { name: string; type: ColumnType; typeId: number }[];

  constructor(name: string, columns: Record<string, ColumnType>) {
    this.name = name;
    this.columns = Object.entries(columns).map(([column, type]) => ({
      name: column,
      type,
      typeId: typeof type === 'string' ? TYPE_IDS[type] : OWN_TYPE_ID,
    }));
  }

  /** The statement that makes the type. */
  get definition(): string {
    const columns = this.columns.map(
      ({ name, type }) => `${name} ${typeof type === 'string' ? type : `${type.name}[]`}`,
    );
    return `CREATE TYPE ${this.name} AS (${columns.join(', ')});`;
  }

  /** The parameter for an array of rows, or null if there are none. */
  encode(rows: readonly object[]): Uint8Array | null {
    if (rows.length === 0) return null;
    const writer = new Writer(rows.length * this.columns.length * 32);
    writer.array(this, rows);
    return writer.bytes;
  }
}

/** Writes what the server's `array_recv` and `record_recv` read. */
class Writer {
  #buffer: Buffer;
  #view: DataView;
  #length = 0;

  constructor(size: number) {
    this.#buffer = Buffer.allocUnsafe(size);
    this.#view = new DataView(this.#buffer.buffer, this.#buffer.byteOffset, size);
  }

  get bytes(): Buffer {
    return this.#buffer.subarray(0, this.#length);
  }

  array({ columns }: RowType, rows: readonly object[]): void {
    // One dimension, no nulls, the type of the elements, their number, and the first index.
    for (const word of [1, 0, OWN_TYPE_ID, rows.length, 1]) this.#integer(word);
    for (const row of rows) {
      const sizeAt = this.#take(4);
      this.#integer(columns.length);
      for (const { name, type, typeId } of columns) {
        this.#integer(typeId);
        const value = (row as Record<string, unknown>)[name];
        if (value === undefined || value === null) this.#integer(-1);
        else this.#value(type, value);
      }
      this.#setSize(sizeAt);
    }
  }

  #value(type: ColumnType, value: unknown): void {
    const sizeAt = this.#take(4);
    if (type === 'uuid') {
      const at = this.#take(16);
      this.#buffer.write(value as string, at, 16, 'hex');
    } else if (type === 'text') {
      const text = value as string;
      const at = this.#take(text.length < 1000 ? 3 * text.length : Buffer.byteLength(text));
      this.#length = at + this.#buffer.write(text, at);
    } else if (type === 'integer') {
      this.#integer(value as number);
    } else if (type === 'bigint') {
      this.#integer(Math.floor((value as number) / 2 ** 32));
      this.#integer((value as number) | 0);
    } else if (type === 'float8') {
      const at = this.#take(8);
      this.#view.setFloat64(at, value as number);
    } else if (type === 'boolean') {
      const at = this.#take(1);
      this.#buffer[at] = Number(value);
    } else {
      this.array(type, value as object[]);
    }
    this.#setSize(sizeAt);
  }

  #integer(value: number): void {
    const at = this.#take(4);
    this.#view.setInt32(at, value);
  }

  /** Each value and row comes after its size in bytes. */
  #setSize(at: number): void {
    this.#view.setInt32(at, this.#length - at - 4);
  }

  /** Gives the place of the next bytes. It may replace the buffer. */
  #take(size: number): number {
    const at = this.#length;
    this.#length += size;
    if (this.#length > this.#buffer.length) {
      const larger = Buffer.allocUnsafe(Math.max(this.#length + 1024, 2 * at));
      this.#buffer.copy(larger, 0, 0, at);
      this.#buffer = larger;
      this.#view = new DataView(larger.buffer, larger.byteOffset, larger.length);
    }
    return at;
  }
}
