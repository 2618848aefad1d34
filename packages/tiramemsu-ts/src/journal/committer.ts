import type { VertepError } from '@vertep/core';
import {
  type ActorWrite,
  checkWrite,
  ConflictError,
  ErasedError,
  FencedError,
  InvalidWriteError,
  type JournalCapabilities,
  type VariableIndex,
} from '@vertep/store';
import type { StoreFile } from '../file/store-file.js';
import { readIndexes } from '../search/variable-indexes.js';
import type { Sql } from '../sqlite/connection.js';
import { causeCodeOf } from '../sqlite/failure.js';
import { toSqlText } from '../sqlite/text.js';
import { Batch } from './batch.js';
import { COMMIT } from './commit-program.js';
import { generationSql, hashOf } from '../file/addresses.js';
import { commitInPieces, hasLargeSnapshot } from './large-snapshots.js';
import { MessageIndexer } from './message-indexer.js';
import type { Names } from './names.js';
import { PIECE_LENGTH, lengthOf, piecesOf } from './pieces.js';
import { RecentEntries } from './recent-entries.js';

/** What a tiramemsu journal enforces. */
export const CAPABILITIES: JournalCapabilities = Object.freeze({ fencing: true, stateInAppend: true });

type Outcomes = (VertepError | undefined)[];

/** Commits the writes of one shard. */
export class Committer {
  readonly recent: RecentEntries = new RecentEntries();
  readonly #file: StoreFile;
  readonly #names: Names;
  readonly #indexer: MessageIndexer;
  /** As last read. If one has been added since, the commit's check fails, and they are read again. */
  #indexes: readonly VariableIndex[] = [];

  constructor(file: StoreFile, names: Names) {
    this.#file = file;
    this.#names = names;
    this.#indexer = new MessageIndexer(file);
  }

  commit(writes: readonly ActorWrite[]): Promise<Outcomes> {
    const outcomes = writes.some(hasLargeSnapshot)
      ? commitInPieces(this.#file, writes, (light) => this.#commit(light))
      : this.#commit(writes);
    if (!this.#file.settings.readOnly) this.#indexer.added(entriesIn(writes));
    return outcomes;
  }

  async #commit(writes: readonly ActorWrite[]): Promise<Outcomes> {
    try {
      return await this.#commitTogether(writes);
    } catch (error) {
      // A RangeError is a string that V8 cannot make. In both cases nothing has been written.
      if (!(error instanceof RangeError) && causeCodeOf(error) !== 'SQLITE_TOOBIG') throw error;
      if (writes.length === 1) {
        return [
          new InvalidWriteError(
            `The write to ${writes[0]!.actor} is too large for SQLite. Keep large data outside the actor.`,
          ),
        ];
      }
      const outcomes: Outcomes = [];
      for (const write of writes) outcomes.push(...(await this.#commit([write])));
      return outcomes;
    }
  }

  /**
   * Nearly always every check passes, and one statement does all. If a check fails, that statement undoes
   * itself, and the writes are sorted out one by one under the write lock.
   */
  async #commitTogether(writes: readonly ActorWrite[]): Promise<Outcomes> {
    const { writer, settings } = this.#file;
    const outcomes = writes.map((write) => checkWrite(write, CAPABILITIES));
    const length = lengthOf(writes);
    this.#file.wrote(length);
    if (outcomes.some(Boolean) || mixesEpochs(writes) || length > PIECE_LENGTH)
      return this.#sortOut(writes, outcomes);
    const batch = new Batch(writes, this.#names, this.#indexes);
    if (batch.unnamed.size > 0) return this.#sortOut(writes, outcomes);
    try {
      await this.#indexer.alongWith(entriesIn(writes), (toIndex) =>
        writer.all(COMMIT, batch.arguments(settings.now(), toIndex)),
      );
      this.recent.add(writes);
      return outcomes;
    } catch (error) {
      // Damage may lie only in a page of the message index, which the commit was extending on the side.
      const code = causeCodeOf(error);
      if (code !== 'SQLITE_CONSTRAINT' && code !== 'SQLITE_CORRUPT') throw error;
      return this.#sortOut(writes, outcomes);
    }
  }

  async #sortOut(writes: readonly ActorWrite[], invalid: Outcomes): Promise<Outcomes> {
    const unnamed = new Set(writes.flatMap(namesIn).filter((name) => this.#names.idOf(name) === undefined));
    if (unnamed.size > 0) await this.#names.add(this.#file.writer, unnamed);
    return this.#file.write(async (sql) => {
      this.#indexes = await readIndexes(sql);
      const outcomes = await judge(sql, writes, invalid);
      for (const piece of piecesOf(writes.filter((_, index) => !outcomes[index]))) {
        await sql.all(
          COMMIT,
          new Batch(piece, this.#names, this.#indexes).arguments(this.#file.settings.now()),
        );
      }
      return outcomes;
    });
  }
}

function entriesIn(writes: readonly ActorWrite[]): number {
  return writes.reduce((count, { entries }) => count + (entries?.length ?? 0), 0);
}

function namesIn({ entries = [], changes = [] }: ActorWrite): string[] {
  const type = entries[0]?.position === 1 ? [changes[0]?.identity?.chartType ?? ''] : [];
  return [...type, ...entries.map(({ version }) => version), ...changes.flatMap((c) => c?.version ?? [])];
}

/** Whether a write could be fenced by an earlier one of the same commit. */
function mixesEpochs(writes: readonly ActorWrite[]): boolean {
  let epochs: Map<string, number> | undefined;
  return writes.some(({ fencing }) => {
    if (!fencing) return false;
    const earlier = (epochs ??= new Map<string, number>()).get(fencing.scope) ?? fencing.epoch;
    epochs.set(fencing.scope, fencing.epoch);
    return earlier !== fencing.epoch;
  });
}

function differs(expected: number | undefined, stored: number | null): boolean {
  return expected !== undefined && expected !== (stored ?? 0);
}

async function judge(sql: Sql, writes: readonly ActorWrite[], invalid: Outcomes): Promise<Outcomes> {
  const stored = await sql.all<Record<'head' | 'generation' | 'letters' | 'epoch', number | null>>(
    `SELECT (SELECT position FROM heads WHERE actor = a.id) AS head, ${generationSql('r.value ->> 2')} AS generation,
       a.letter_count AS letters, (SELECT epoch FROM fences WHERE scope = r.value ->> 1) AS epoch
     FROM jsonb_each(?) AS r LEFT JOIN actors AS a ON a.address = r.value ->> 0 ORDER BY r.key`,
    [
      JSON.stringify(
        writes.map(({ actor, fencing }) => [actor, fencing?.scope ?? '', hashOf(actor)].map(toSqlText)),
      ),
    ],
  );
  const epochs = new Map<string, number>();
  const written = new Set<string>();
  return writes.map(({ actor, expected, generation: given, letterCount, fencing }, index) => {
    const { head, generation, letters, epoch } = stored[index]!;
    if (invalid[index]) return invalid[index];
    if (fencing && fencing.epoch < (epochs.get(fencing.scope) ?? epoch ?? -Infinity)) {
      return new FencedError(fencing.scope, fencing.epoch);
    }
    if (written.has(actor))
      return new InvalidWriteError(`One commit has two writes to ${actor}. Merge them.`);
    if (generation === null) return new ErasedError();
    if (differs(expected, head) || differs(given, generation) || differs(letterCount, letters))
      return new ConflictError(actor, expected ?? 0);
    if (fencing) epochs.set(fencing.scope, fencing.epoch);
    written.add(actor);
    return undefined;
  });
}
