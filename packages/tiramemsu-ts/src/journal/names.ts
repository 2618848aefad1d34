import { FORMAT_VERSION } from '../format/constants.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlText } from '../sqlite/text.js';

/** Numbers for chart versions and types, which are long, few, and repeated in many rows. They never change. */
export class Names {
  readonly #ids = new Map<string, number>();
  readonly #names = new Map<number, string>();
  #lastId = 0;

  idOf(name: string): number | undefined {
    return this.#ids.get(name);
  }

  nameOf(id: number): string | undefined {
    return this.#names.get(id);
  }

  /** Gives numbers to names, in a commit of its own. */
  async add(writer: Sql, names: Iterable<string>): Promise<void> {
    await writer.all(
      `INSERT INTO names (name, format) SELECT value, ${FORMAT_VERSION} FROM json_each(?)
       WHERE value NOT IN (SELECT name FROM names)`,
      [JSON.stringify([...names].map(toSqlText))],
    );
    await this.refresh(writer);
  }

  /** Learns the names that have been added since the last time, by any process. */
  async refresh(sql: Sql): Promise<void> {
    const rows = await sql.all<{ id: number; name: string }>('SELECT id, name FROM names WHERE id > ?', [
      this.#lastId,
    ]);
    for (const row of rows) {
      const name = fromSqlText(row.name);
      this.#ids.set(name, row.id);
      this.#names.set(row.id, name);
      this.#lastId = Math.max(this.#lastId, row.id);
    }
  }
}
