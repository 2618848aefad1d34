import { CorruptionError, type KnownMessage, splitId } from '@vertep/store';
import type { Sql } from '../sqlite/connection.js';
import { Queue } from '../sqlite/queue.js';
import { toSqlText } from '../sqlite/text.js';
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

// One statement, so that the index, the entries after it, the kept ids, the dead letters and the mail are of one moment.
const LOOK_UP = `
  SELECT last_entry AS indexed,
    (SELECT group_concat(concat_ws(',', id, actor, message_key)) FROM entries
     WHERE id > iif(last_entry = ?2, ?3, last_entry) AND message_key IS NOT NULL) AS recent,
    (SELECT json_group_array(json_array(r.key, a.id,
       EXISTS (SELECT 1 FROM dead_letters WHERE actor = a.id AND message_id = r.value ->> '$[2]'),
       EXISTS (SELECT 1 FROM tasks WHERE actor = a.id AND kind = 'mail' AND tasks.id = r.value ->> '$[2]'),
       (SELECT group_concat(entry) FROM message_index WHERE message_key = r.value ->> '$[1]' AND actor = a.id),
       ${keptSql('a.id', 3)}))
     FROM jsonb_each(?1) AS r CROSS JOIN actors AS a ON a.address = r.value ->> '$[0]') AS findings
  FROM message_index_extent`;

// An entry may have been compacted since the look-up. Its id is then among the kept ones.
const READ_CANDIDATES = `
  SELECT r.key AS candidate, e.position, ${ENTRY_COLUMNS},
    ${keptSql("r.value ->> '$[1]'", 2)} AS kept
  FROM jsonb_each(?) AS r LEFT JOIN entries AS e ON e.id = r.value ->> '$[0]' AND e.actor = r.value ->> '$[1]'
  ORDER BY e.id DESC`;

/**
 * Finds message ids. The index in the file lags behind the entries, because it is extended in bulk. The keys of
 * the entries after it are kept here, and each look-up first reads those that have been added since the last,
 * by whichever process. So the answer is exact, and a crash loses nothing.
 */
export class MessageIndex {
  readonly #sql: Sql;
  readonly #names: Names;
  readonly #queue = new Queue();
  /** Entry ids, by a mix of message key and actor. */
  readonly #recent = new Map<number, number | number[]>();
  #lastIndexed = -1;
  #lastSeen = 0;

  constructor(sql: Sql, names: Names) {
    this.#sql = sql;
    this.#names = names;
  }

  async known(ids: readonly AskedId[]): Promise<(KnownMessage | undefined)[]> {
    const answers = ids.map((): KnownMessage | undefined => undefined);
    const candidates = await this.#queue.run(() => this.#lookUp(ids, answers));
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

  /** Answers for kept ids, mail and dead letters, and gives the entries that may hold an id. */
  async #lookUp(ids: readonly AskedId[], answers: (KnownMessage | undefined)[]): Promise<Candidate[]> {
    const asked = ids.map(
      ({ actor, messageId }) =>
        [toSqlText(actor), messageKey(messageId), toSqlText(messageId), ...storedPartsOf(messageId)] as const,
    );
    const [row] = await this.#sql.all<{ indexed: number; recent: string | null; findings: string }>(LOOK_UP, [
      JSON.stringify(asked),
      this.#lastIndexed,
      this.#lastSeen,
    ]);
    const { indexed, recent, findings } = row!;
    this.#catchUp(indexed, JSON.parse(`[${recent ?? ''}]`) as number[]);
    const candidates: Candidate[] = [];
    for (const [slot, actorId, isLetter, isMail, entryIds, kept] of JSON.parse(findings) as Finding[]) {
      if (kept) answers[slot] = { as: 'entry', position: kept };
      else if (isLetter) answers[slot] = { as: 'dead-letter' };
      else if (isMail) answers[slot] = { as: 'mail' };
      const recentIds = this.#recent.get(mix(asked[slot]![1], actorId));
      if (entryIds === null && recentIds === undefined) continue;
      for (const entryId of (entryIds?.split(',').map(Number) ?? []).concat(recentIds ?? [])) {
        candidates.push({ ...ids[slot]!, slot, actorId, entryId });
      }
    }
    return candidates;
  }

  /** @param triples The id, actor and key of each new entry, one after another. */
  #catchUp(indexed: number, triples: readonly number[]): void {
    if (indexed !== this.#lastIndexed) {
      this.#recent.clear();
      this.#lastIndexed = this.#lastSeen = indexed;
    }
    for (let i = 0; i < triples.length; i += 3) {
      const entryId = triples[i]!;
      const key = mix(triples[i + 2]!, triples[i + 1]!);
      const others = this.#recent.get(key);
      if (typeof others === 'object') others.push(entryId);
      else this.#recent.set(key, others === undefined ? entryId : [others, entryId]);
      this.#lastSeen = Math.max(this.#lastSeen, entryId);
    }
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

function mix(key: number, actorId: number): number {
  return key ^ Math.imul(actorId, 0x9e3779b1);
}
