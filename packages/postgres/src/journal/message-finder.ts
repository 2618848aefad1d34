import { type KnownMessage, splitId } from '@vertep/store';
import type { Database } from '../connection/database.js';
import { cachedKeyOf, keyOf, messageKeyOf } from '../connection/text.js';
import { SOUGHT_MESSAGE } from '../schema/row-types.js';

type Sought = { actor: string; messageId: string };

/** Looks up message ids. */
export class MessageFinder {
  readonly #database: Database;
  /** Until the server says that compaction has kept some ids, none is split and hashed for that table. */
  #hasKeptIds = false;

  constructor(database: Database) {
    this.#database = database;
  }

  /** `JournalStore.known`. */
  async find(ids: readonly Sought[]): Promise<(KnownMessage | undefined)[]> {
    const hasStems = this.#hasKeptIds;
    const found = await this.#database.value<[n: number, code: number][] | null>(
      `${this.#database.schema}.find_messages($1, $2)`,
      [SOUGHT_MESSAGE.encode(ids.map((id) => rowOf(id, hasStems))), hasStems],
    );
    if (!found) {
      this.#hasKeptIds = true;
      return this.find(ids);
    }
    const known = ids.map((): KnownMessage | undefined => undefined);
    for (const [n, code] of found)
      known[n - 1] ??=
        code > 0 ? { as: 'entry', position: code } : { as: code === -1 ? 'dead-letter' : 'mail' };
    return known;
  }
}

function rowOf({ actor, messageId }: Sought, hasStem: boolean): object {
  const row = { actor: cachedKeyOf(actor), message: messageKeyOf(actor, messageId) };
  if (!hasStem) return row;
  const [stem, number] = splitId(messageId);
  return { actor: row.actor, message: row.message, stem: keyOf(stem), number };
}
