import type { StoreFile } from '../file/store-file.js';

/** Entries are added to the message index when this many are not yet in it. */
const UNINDEXED_ENTRIES = 65_536;
/** How many entries a process writes between two looks at how far the index lags. */
const ENTRIES_PER_LOOK = 4096;
/** One transaction adds this many, so that no commit waits long behind it. */
const ENTRIES_PER_STEP = 512;
/** About how much of the log a random key takes in a large index, since it shares its page with few others. */
const LOG_PER_ENTRY = 256;

const LAG = 'SELECT last_entry AS indexed, (SELECT max(id) FROM entries) AS newest FROM message_index_extent';

const SORTED_ENTRIES = `
  SELECT group_concat(id) AS ids FROM (
    SELECT id FROM entries WHERE id > ? AND id <= ? AND message_key IS NOT NULL ORDER BY message_key, actor, id)`;

// An entry may have been deleted since it was sorted, or indexed by another process.
const ADD = `
  INSERT OR IGNORE INTO message_index SELECT message_key, actor, e.id
  FROM jsonb_each(?) AS r CROSS JOIN entries AS e ON e.id = r.value`;

/**
 * Extends the index of message ids, between commits. One random key dirties a page of a large index; sorted and in
 * bulk, many share each page. Look-ups cover the entries after the extent in another way, and the extent moves
 * last. So the index may hold some entries past it, and a crash only has work done again.
 */
export class MessageIndexer {
  readonly #file: StoreFile;
  #entriesUntilLook = 1;
  #running: Promise<void> | undefined;

  constructor(file: StoreFile) {
    this.#file = file;
  }

  /** This process is committing so many entries. */
  added(entries: number): void {
    if ((this.#entriesUntilLook -= entries) > 0 || this.#running) return;
    this.#entriesUntilLook = ENTRIES_PER_LOOK;
    this.#running = this.#file
      .finishBeforeClose(this.#extend())
      .catch((error: Error) =>
        this.#file.settings.logger.warn(
          `Indexing message ids failed, and will be tried again: ${error.message}`,
        ),
      )
      .finally(() => (this.#running = undefined));
  }

  async #extend(): Promise<void> {
    const { writer, scanner } = this.#file;
    for (;;) {
      const [lag] = await writer.all<{ indexed: number; newest: number }>(LAG);
      const end = lag!.indexed + UNINDEXED_ENTRIES;
      if (lag!.newest < end) return;
      const [sorted] = await scanner.all<{ ids: string | null }>(SORTED_ENTRIES, [lag!.indexed, end]);
      const ids = JSON.parse(`[${sorted!.ids ?? ''}]`) as number[];
      for (let first = 0; first < ids.length; first += ENTRIES_PER_STEP) {
        await writer.all(ADD, [JSON.stringify(ids.slice(first, first + ENTRIES_PER_STEP))]);
        this.#file.wrote(ENTRIES_PER_STEP * LOG_PER_ENTRY);
      }
      await writer.all('UPDATE message_index_extent SET last_entry = max(last_entry, ?)', [end]);
    }
  }
}
