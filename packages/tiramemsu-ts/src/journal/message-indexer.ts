import { setTimeout as sleep } from 'node:timers/promises';
import type { StoreFile } from '../file/store-file.js';
import { addToIndexSql } from './commit-program.js';
import { numbersIn } from './entry-keys.js';

/** Entries are added to the message index when this many are not yet in it. */
const UNINDEXED_ENTRIES = 65_536;
/** How many entries a process writes between two looks at how far the index lags. */
const ENTRIES_PER_LOOK = 4096;
/** A commit takes twice as many entries along as it adds, so that the index catches up, and at least this many. */
const FEWEST_IN_A_COMMIT = 64;
/** After so long with no commit, the entries are added in transactions of their own. */
const QUIET_MS = 20;
/** Such a transaction adds this many, so that no commit waits long behind it. */
const ENTRIES_PER_STEP = 512;
/** About how much of the log a random key takes in a large index, since it shares its page with few others. */
const LOG_PER_ENTRY = 256;

const LAG = 'SELECT last_entry AS indexed, (SELECT max(id) FROM entries) AS newest FROM message_index_extent';

const SORTED_ENTRIES = `
  SELECT group_concat(id) AS ids FROM (
    SELECT id FROM entries WHERE id > ? AND id <= ? AND message_key IS NOT NULL ORDER BY message_key, actor, id)`;

const ADD = addToIndexSql('?');

/**
 * Extends the index of message ids. One random key dirties a page of a large index; sorted and in bulk, many share each
 * page. Look-ups cover the entries after the extent in another way, and the extent moves last. So the index may hold
 * some entries past it, and a crash only has work done again.
 *
 * While there are commits, they take the entries along, which saves a flush for each step.
 */
export class MessageIndexer {
  readonly #file: StoreFile;
  #entriesUntilLook = 1;
  #running: Promise<void> | undefined;
  /** The entries that are being added, in the index's order, and how many of them have been handed out. */
  #sorted: readonly number[] = [];
  #taken = 0;
  /** For each commit that took some along: those again, if it failed. */
  #carried: Promise<string | undefined>[] = [];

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
      .finally(() => {
        this.#running = undefined;
        this.#sorted = [];
      });
  }

  /** Runs a commit of so many entries, and gives it the ids of some entries to index, as JSON, if any wait. */
  alongWith<Result>(entries: number, commit: (toIndex: string | null) => Promise<Result>): Promise<Result> {
    if (this.#taken >= this.#sorted.length) return commit(null);
    const ids = this.#take(Math.max(FEWEST_IN_A_COMMIT, 2 * entries));
    // A commit that throws at once must count as failed too.
    const committed = new Promise<Result>((resolve) => resolve(commit(ids)));
    this.#carried.push(
      committed.then(
        () => undefined,
        () => ids,
      ),
    );
    return committed;
  }

  #take(count: number): string {
    const ids = this.#sorted.slice(this.#taken, (this.#taken += count));
    this.#file.wrote(ids.length * LOG_PER_ENTRY);
    return JSON.stringify(ids);
  }

  async #extend(): Promise<void> {
    const { writer, scanner } = this.#file;
    for (;;) {
      const [lag] = await writer.all<{ indexed: number; newest: number }>(LAG);
      const end = lag!.indexed + UNINDEXED_ENTRIES;
      if (lag!.newest < end) return;
      const [sorted] = await scanner.all<{ ids: string | null }>(SORTED_ENTRIES, [lag!.indexed, end]);
      await this.#addAll(numbersIn(sorted!.ids));
      await writer.all('UPDATE message_index_extent SET last_entry = max(last_entry, ?)', [end]);
    }
  }

  async #addAll(sorted: readonly number[]): Promise<void> {
    const { writer } = this.#file;
    [this.#sorted, this.#taken, this.#carried] = [sorted, 0, []];
    for (let commits = -1; this.#taken < sorted.length;) {
      const isQuiet = commits === this.#carried.length;
      commits = this.#carried.length;
      await (isQuiet ? writer.all(ADD, [this.#take(ENTRIES_PER_STEP)]) : sleep(QUIET_MS));
    }
    for (const ids of await Promise.all(this.#carried)) if (ids) await writer.all(ADD, [ids]);
  }
}
