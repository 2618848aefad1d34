import { type BegunErasure, type Erasure, type Tombstone, nextTombstone, supersedes } from '@vertep/store';
import type { StoreFile } from '../file/store-file.js';
import { hashOf } from '../file/addresses.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';

const ROWS_AT_ONCE = 2048;
/** 256 MB. Scrubbing reads a whole file, so for a larger one retention alone does not make every close wait for that. */
const SMALL_FILE_PAGES = 65_536;

/** An erasure whose tombstone is decided. */
interface Burial {
  tombstone: Tombstone;
  /** Undefined if the file has nothing under that hash. */
  address?: string | undefined;
  /** Set for those of retention, which come all the time. */
  isRoutine?: boolean;
}

/** `DeletionStore.beginErasures`, for one file. */
export function beginErasures(
  file: StoreFile,
  erasures: readonly Erasure[],
  nowMs: number,
): Promise<(BegunErasure | undefined)[]> {
  return file.write(async (sql) => {
    const hashes = erasures.map(({ actor }) => hashOf(actor));
    const before = await storedTombstones(sql, hashes);
    const ends = await sql.all<{ endedAtMs: number | null }>(
      `SELECT (SELECT ended_at FROM actors JOIN profiles ON actor = id WHERE address = r.value) AS endedAtMs
       FROM jsonb_each(?) AS r ORDER BY r.key`,
      [JSON.stringify(erasures.map(({ actor }) => toSqlText(actor)))],
    );
    const burials = erasures.map(({ actor, reusable, ifEndedAtMs }, index): Burial | undefined =>
      ifEndedAtMs === undefined || ifEndedAtMs === ends[index]!.endedAtMs
        ? {
            address: actor,
            isRoutine: ifEndedAtMs !== undefined,
            tombstone: nextTombstone(hashes[index]!, before.get(hashes[index]!), reusable),
          }
        : undefined,
    );
    const running = await bury(
      sql,
      burials.flatMap((burial) => burial ?? []),
      nowMs,
    );
    return burials.map((burial) => burial && { runningJobs: running.get(burial.address!) ?? [] });
  });
}

/**
 * `DeletionStore.applyTombstones`, for one file. A hash does not tell its shard, so every file takes them all.
 * @param tombstones Each has a hash of its own.
 */
export async function applyTombstones(
  file: StoreFile,
  tombstones: readonly Tombstone[],
  nowMs: number,
): Promise<string[]> {
  const addresses = new AddressFinder(new Set(tombstones.map(({ hash }) => hash)));
  await addresses.readAll(file.scanner);
  const erased: string[] = [];
  for (let from = 0; from < tombstones.length; from += ROWS_AT_ONCE) {
    const part = tombstones.slice(from, from + ROWS_AT_ONCE);
    await file.write(async (sql) => {
      await addresses.readNewest(sql);
      const before = await storedTombstones(
        sql,
        part.map(({ hash }) => hash),
      );
      const burials = part
        .filter((tombstone) => supersedes(tombstone, before.get(tombstone.hash)))
        .map((tombstone) => ({ tombstone, address: addresses.found.get(tombstone.hash) }));
      await bury(sql, burials, nowMs);
      erased.push(...burials.flatMap(({ address }) => address ?? []));
    });
  }
  return erased;
}

/** Finds the addresses that have some hashes, by reading all. */
class AddressFinder {
  readonly found = new Map<string, string>();
  readonly #hashes: ReadonlySet<string>;
  #lastId = 0;

  constructor(hashes: ReadonlySet<string>) {
    this.#hashes = hashes;
  }

  async readAll(sql: Sql): Promise<void> {
    for (let rows; ;) {
      rows = await sql.all<{ id: number; address: string }>(
        `SELECT id, address FROM actors WHERE id > ? ORDER BY id LIMIT ${ROWS_AT_ONCE}`,
        [this.#lastId],
      );
      for (const row of rows) {
        const address = fromSqlText(row.address);
        const hash = hashOf(address);
        if (this.#hashes.has(hash)) this.found.set(hash, address);
        this.#lastId = row.id;
      }
      if (rows.length < ROWS_AT_ONCE) return;
    }
  }

  /** Reads the actors that have come since. It looks back a little, as the highest numbers are given again after an erasure. */
  readNewest(sql: Sql): Promise<void> {
    this.#lastId = Math.max(0, this.#lastId - ROWS_AT_ONCE);
    return this.readAll(sql);
  }
}

/** `DeletionStore.tombstones`, for one file. */
export async function readTombstones(
  sql: Sql,
  after: string | undefined,
  limit: number,
): Promise<Tombstone[]> {
  const rows = await sql.all<TombstoneRow>(
    `SELECT ${TOMBSTONE} FROM tombstones WHERE address_hash > unhex(?) ORDER BY address_hash LIMIT ?`,
    [after ?? '', toSqlLimit(limit)],
  );
  return rows.map(tombstoneOf);
}

const TOMBSTONE = 'lower(hex(address_hash)) AS hash, generation';
type TombstoneRow = { hash: string; generation: number | null };
const tombstoneOf = ({ hash, generation }: TombstoneRow): Tombstone =>
  generation === null ? { hash } : { hash, generation };

async function storedTombstones(sql: Sql, hashes: readonly string[]): Promise<Map<string, Tombstone>> {
  const rows = await sql.all<TombstoneRow>(
    `SELECT ${TOMBSTONE} FROM jsonb_each(?) AS r CROSS JOIN tombstones ON address_hash = unhex(r.value)`,
    [JSON.stringify(hashes)],
  );
  return new Map(rows.map((row) => [row.hash, tombstoneOf(row)]));
}

/** Each takes the rows [address, hash, generation, detail, whether it is routine]. */
const BURIALS = `(
  SELECT a.id, a.generation IS NOT NULL AS is_live, unhex(r.value ->> 1) AS hash, r.value ->> 2 AS next, r.value ->> 3 AS detail, r.value ->> 4 AS is_routine
  FROM jsonb_each(?) AS r LEFT JOIN actors AS a ON a.address = r.value ->> 0) AS b`;
const BURIED = `(SELECT id FROM ${BURIALS})`;
const LAST_ENTRY = '(SELECT max(last_entry, (SELECT coalesce(max(id), 0) FROM entries)) FROM deletion_marks)';
const BURY = [
  `UPDATE tombstones SET generation = b.next, actor = coalesce(b.id, actor) FROM ${BURIALS}
   WHERE address_hash = b.hash AND generation IS NOT NULL`,
  `INSERT INTO tombstones SELECT hash, next, id FROM ${BURIALS}
   WHERE NOT EXISTS (SELECT 1 FROM tombstones WHERE address_hash = b.hash)`,
  `INSERT INTO erasures (address_hash, after_entry, actor, detail, next_entry, entries_left, scrubs)
   SELECT hash, ${LAST_ENTRY}, b.id, detail, h.entry, h.position + 1 - coalesce(s.position, 1),
     is_routine IS NOT true OR (SELECT page_count FROM pragma_page_count) <= ${SMALL_FILE_PAGES}
   FROM ${BURIALS} CROSS JOIN heads AS h ON h.actor = b.id LEFT JOIN journal_starts AS s ON s.actor = b.id WHERE is_live`,
  `UPDATE actors SET generation = NULL WHERE id IN ${BURIED}`,
  ...['tasks', 'variables', 'active_states', 'profiles'].map(
    (table) => `DELETE FROM ${table} WHERE actor IN ${BURIED}`,
  ),
];

/** Records erasures, and removes what makes their actors run. Gives the ids of the jobs that were running, by address. */
async function bury(sql: Sql, burials: readonly Burial[], nowMs: number): Promise<Map<string, string[]>> {
  const rows = JSON.stringify(
    burials.map(({ address, isRoutine, tombstone: { hash, generation } }) => [
      address && toSqlText(address),
      hash,
      generation,
      address && JSON.stringify({ address, time: nowMs }),
      isRoutine,
    ]),
  );
  for (const statement of BURY) await sql.all(statement, [rows]);
  const jobs = await sql.all<{ address: string; ids: string }>(
    `SELECT (SELECT address FROM actors WHERE actors.id = actor) AS address, json_group_array(id) AS ids
     FROM jobs INDEXED BY jobs_by_actor WHERE actor IN ${BURIED} AND status = 'running' GROUP BY actor`,
    [rows],
  );
  await sql.all(`DELETE FROM jobs WHERE actor IN ${BURIED}`, [rows]);
  return new Map(
    jobs.map(({ address, ids }) => [fromSqlText(address), (JSON.parse(ids) as string[]).map(fromSqlText)]),
  );
}
