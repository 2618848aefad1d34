import { decodeValue } from '@vertep/core';
import { LAST_ENTRY, MAX_INDEXES_PER_TYPE, type Scalar, sortKey, type VariableIndex } from '@vertep/store';
import type { Database } from '../connection/database.js';
import { fromText, keyOf, toText } from '../connection/text.js';
import { sourceText } from '../schema/search-tables.js';

/** How many actors are locked and sorted at a time. */
const ACTORS_PER_STEP = 2000;

type StoredIndex = VariableIndex & { sortedTo: string | null };

/** The indexes of a store's variables. */
export class VariableIndexes {
  readonly #database: Database;
  readonly #readOnly: boolean;
  /** As last read, by rising id. A commit finds out if another process has added one. */
  known: readonly StoredIndex[] = [];

  constructor(database: Database, readOnly: boolean) {
    this.#database = database;
    this.#readOnly = readOnly;
  }

  async read(): Promise<readonly StoredIndex[]> {
    const rows = await this.#database.rows<StoredIndex>(
      'SELECT search AS id, type, name, sorted_to AS "sortedTo" FROM variable_searches ORDER BY search',
    );
    return (this.known = rows.map((row) =>
      Object.assign(row, { type: fromText(row.type), name: fromText(row.name) }),
    ));
  }

  /** `SearchPartition.indexIds`. It builds in steps between commits, and any process can take the next step. */
  async require(
    type: string,
    names: readonly string[],
    signal?: AbortSignal,
  ): Promise<Map<string, number> | undefined> {
    for (;;) {
      signal?.throwIfAborted();
      const ofType = (await this.read()).filter((index) => index.type === type);
      const ids = new Map(ofType.map(({ name, id }) => [name, id]));
      const missing = names.filter((name) => !ids.has(name));
      const unfinished = ofType.find(({ name, sortedTo }) => sortedTo !== null && names.includes(name));
      if (missing.length === 0 && !unfinished) return ids;
      if (this.#readOnly || (missing.length > 0 && ids.size + missing.length > MAX_INDEXES_PER_TYPE))
        return undefined;
      if (unfinished) await this.#sortMore(unfinished);
      else await this.#database.value('add_search($1, $2)', [toText(type), toText(missing[0]!)]);
    }
  }

  async #sortMore({ id, type, name, sortedTo }: StoredIndex): Promise<void> {
    const variable = name === LAST_ENTRY ? null : keyOf(name);
    const rows = await this.#database.rowsByIndex<{ actor: string; source: string | null }>(
      `SELECT actor, ${sourceText('$3::uuid')} AS source FROM actors a
       WHERE hashtextextended(type, 0) = hashtextextended($1, 0) AND type = $1 AND actor > $2
       ORDER BY actor LIMIT ${ACTORS_PER_STEP}`,
      [toText(type), sortedTo, variable],
    );
    const keys = rows.flatMap(({ actor, source }) => {
      const key = source === null ? undefined : sortKey(decodeValue(fromText(source)) as Scalar);
      return key === undefined ? [] : [{ actor, key, source }];
    });
    const last = rows[ACTORS_PER_STEP - 1]?.actor ?? null;
    await this.#database.value('sort_actors($1, $2, $3, $4)', [id, variable, JSON.stringify(keys), last]);
  }
}
