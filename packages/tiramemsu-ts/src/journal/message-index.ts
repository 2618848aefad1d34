import { CorruptionError, type KnownMessage, splitId } from '@vertep/store';
import type { StoreLogger } from '../file/logger.js';
import type { Connection, Sql } from '../sqlite/connection.js';
import { field } from '../sqlite/procedure.js';
import { Queue } from '../sqlite/queue.js';
import { toSqlText } from '../sqlite/text.js';
import { EntryKeys, type KeyNews, numbersIn } from './entry-keys.js';
import { ENTRY_COLUMNS, entryOf, type EntryRow, learnVersions } from './entry-rows.js';
import { messageKey, storedStem } from './message-key.js';
import type { Names } from './names.js';

/** A message id to look up. */
export interface AskedId {
  actor: string;
  messageId: string;
}

interface Candidate extends AskedId {
  slot: number;
  actorId: number;
  entryId: number;
}

/** The position that a compacted entry had, or null if its id is not among the kept ones. */
type Kept = number | null;

/** An SQL expression for a `Kept`, given an actor's number and the two fields of a row that `splitId` gave. */
const keptSql = (actor: string, stem: number, number = `(r.value ->> '$[${stem + 1}]')`): string => `(
  SELECT iif(last - count < ${number}, position - (last - ${number}), NULL) FROM kept_message_ids
  WHERE actor = ${actor} AND stem = r.value ->> '$[${stem}]' AND last >= ${number} ORDER BY last LIMIT 1)`;

type Finding = [
  slot: number,
  actorId: number,
  isLetter: number,
  isMail: number,
  entryIds: string | null,
  kept: Kept,
];

/** How many keys of the index a look-up reads for each id, until the filter has them all. */
const KEYS_SCANNED_PER_ID = 16;

const IS_LETTER = `EXISTS (SELECT 1 FROM dead_letters WHERE actor = a.id AND message_id = ${field(1)})`;
const IS_MAIL = `EXISTS (SELECT 1 FROM tasks WHERE actor = a.id AND kind = 'mail' AND tasks.id = ${field(1)})`;

// One statement, so that the index, the entries after it, the kept ids, the dead letters and the mail are of one moment.
// A row is [address, message id, its key or null if no entry has that, stem, number], and the last two may be left out.
// Most ids are new, and give no finding.
const LOOK_UP = `
  SELECT last_entry AS indexed,
    (SELECT group_concat(concat_ws(',', id, actor, message_key)) FROM entries
     WHERE id > iif(last_entry = ?2, ?3, last_entry) AND message_key IS NOT NULL) AS recent,
    (SELECT group_concat(message_key ORDER BY message_key) FROM (
       SELECT message_key FROM message_index WHERE message_key > ?4 ORDER BY message_key LIMIT +?5)) AS scanned,
    EXISTS (SELECT 1 FROM kept_message_ids) AS hasKeptIds,
    (SELECT json_group_array(json_array(r.key, a.id, ${IS_LETTER}, ${IS_MAIL},
       (SELECT group_concat(entry) FROM message_index WHERE message_key = ${field(2)} AND actor = a.id),
       ${keptSql('a.id', 3)}))
     FROM jsonb_each(?1) AS r CROSS JOIN actors AS a ON a.address = ${field(0)}
     WHERE ${field(2)} IS NOT NULL OR ${IS_LETTER} OR ${IS_MAIL} OR ?6 AND ${keptSql('a.id', 3)} IS NOT NULL) AS findings
  FROM message_index_extent`;

// An entry may have been compacted since the look-up. Its id is then among the kept ones.
const READ_CANDIDATES = `
  SELECT r.key AS candidate, e.position, ${ENTRY_COLUMNS},
    ${keptSql("r.value ->> '$[1]'", 2)} AS kept
  FROM jsonb_each(?) AS r LEFT JOIN entries AS e ON e.id = r.value ->> '$[0]' AND e.actor = r.value ->> '$[1]'
  ORDER BY e.id DESC`;

/**
 * Finds message ids. The index in the file lags behind the entries, because it is extended in bulk. Each look-up also
 * reads the keys of the entries that have been added since the last, by whichever process. So the answer is exact, and
 * a crash loses nothing.
 */
export class MessageIndex {
  readonly #sql: Sql;
  readonly #names: Names;
  readonly #logger: StoreLogger;
  readonly #queue = new Queue();
  readonly #keys: EntryKeys;
  /** As last read. Few files have any, and to find one an id must be split. */
  #hasKeptIds = false;

  constructor(connection: Connection, names: Names, logger: StoreLogger) {
    this.#sql = connection;
    this.#names = names;
    this.#logger = logger;
    this.#keys = new EntryKeys(connection.path);
  }

  async known(ids: readonly AskedId[]): Promise<(KnownMessage | undefined)[]> {
    const answers = ids.map((): KnownMessage | undefined => undefined);
    const candidates = await this.#queue.run(() =>
      this.#lookUp(ids, answers).catch((error: unknown) => {
        // The damaged page may be one that was read only for the filter.
        if (!(error instanceof CorruptionError) || this.#keys.scannedTo === null) throw error;
        this.#logger.warn(`The index of message ids cannot be read in full: ${error.message}`);
        this.#keys.dropFilter();
        return this.#lookUp(ids, answers);
      }),
    );
    if (candidates.length === 0) return answers;
    const rows = await this.#sql.all<EntryRow & { candidate: number; kept: Kept }>(READ_CANDIDATES, [
      JSON.stringify(
        candidates.map(({ entryId, actorId, messageId }) => [entryId, actorId, ...storedPartsOf(messageId)]),
      ),
    ]);
    await learnVersions(this.#sql, this.#names, rows);
    for (const row of rows) {
      const candidate = candidates[row.candidate]!;
      if (row.kept) answers[candidate.slot] = { as: 'entry', position: row.kept };
      else if (row.body !== null && this.#holds(row, candidate))
        answers[candidate.slot] = { as: 'entry', position: row.position };
    }
    return answers;
  }

  /**
   * Answers for kept ids, mail and dead letters, and gives the entries that may hold an id.
   * @param isThorough Whether to spare nothing on the strength of what the last look-up found.
   */
  async #lookUp(
    ids: readonly AskedId[],
    answers: (KnownMessage | undefined)[],
    isThorough: boolean = false,
  ): Promise<Candidate[]> {
    const entryKeys = this.#keys;
    const seeksKept = isThorough || this.#hasKeptIds;
    const keys = ids.map(({ messageId }) => messageKey(messageId));
    const asked = ids.map(({ actor, messageId }, slot) => {
      const key = isThorough || entryKeys.mayHave(keys[slot]!) ? keys[slot]! : null;
      const row = [toSqlText(actor), toSqlText(messageId), key];
      return seeksKept ? [...row, ...storedPartsOf(messageId)] : row;
    });
    const [row] = await this.#sql.all<KeyNews & { hasKeptIds: number; findings: string }>(LOOK_UP, [
      JSON.stringify(asked),
      entryKeys.lastIndexed,
      entryKeys.lastSeen,
      entryKeys.scannedTo,
      KEYS_SCANNED_PER_ID * (ids.length + 1),
      +seeksKept,
    ]);
    entryKeys.learn(row!);
    this.#hasKeptIds = row!.hasKeptIds === 1;
    const isOvertaken = asked.some(([, , key], slot) => key === null && entryKeys.mayHave(keys[slot]!));
    if (isOvertaken || (this.#hasKeptIds && !seeksKept)) return this.#lookUp(ids, answers, true);

    const candidates: Candidate[] = [];
    for (const [slot, actorId, isLetter, isMail, entryIds, kept] of JSON.parse(row!.findings) as Finding[]) {
      if (kept) answers[slot] = { as: 'entry', position: kept };
      else if (isLetter) answers[slot] = { as: 'dead-letter' };
      else if (isMail) answers[slot] = { as: 'mail' };
      const { actor, messageId } = ids[slot]!;
      for (const entryId of numbersIn(entryIds).concat(entryKeys.recent(keys[slot]!, actorId)))
        candidates.push({ actor, messageId, slot, actorId, entryId });
    }
    return candidates;
  }

  #holds(row: EntryRow, { actor, messageId }: AskedId): boolean {
    try {
      return entryOf(actor, row, this.#names).input?.messageId === messageId;
    } catch (error) {
      // Throwing would fail the other actors' look-ups. Actor and key match, and reading the journal reports it.
      if (error instanceof CorruptionError) return true;
      throw error;
    }
  }
}

function storedPartsOf(messageId: string): [stem: string, number: number] {
  const [stem, number] = splitId(messageId);
  return [storedStem(stem), number];
}
