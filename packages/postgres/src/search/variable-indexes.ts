import { decodeValue } from '@vertep/core';
import {
  EMPTY_INDEX,
  LAST_ENTRY,
  MAX_INDEXES_PER_TYPE,
  type Scalar,
  sortKey,
  type VariableIndex,
} from '@vertep/store';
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
    const unheld = new Map<string, number>();
    for (;;) {
      signal?.throwIfAborted();
      const ofType = (await this.read()).filter((index) => index.type === type);
      const ids = new Map([...unheld, ...ofType.map(({ name, id }) => [name, id] as const)]);
      const missing = names.find((name) => !ids.has(name));
      const unfinished = ofType.find(({ name, sortedTo }) => sortedTo !== null && names.includes(name));
      if (missing === undefined && !unfinished) return ids;
      if (this.#readOnly) return undefined;
      if (missing === undefined) await this.#sortMore(unfinished!);
      else if (!(await this.#isHeld(type, missing))) unheld.set(missing, EMPTY_INDEX);
      else if (ofType.length >= MAX_INDEXES_PER_TYPE) return undefined;
      else await this.#database.value('add_search($1, $2)', [type, missing].map(toText));
    }
  }

  /** Whether some actor of a type has a variable. */
  async #isHeld(type: string, name: string): Promise<boolean> {
    const holders = 'SELECT FROM variables JOIN actors USING (actor) WHERE type = $1 AND variable = $2';
    return (
      name === LAST_ENTRY || this.#database.value<boolean>(`EXISTS (${holders})`, [toText(type), keyOf(name)])
    );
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
