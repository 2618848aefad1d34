import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type ClusterEvent, KEPT_CLUSTER_EVENTS, UnsupportedError } from '@vertep/store';
import type { Lease, LeaseClaim, LeaseStore, LeaseView, StoreIdentity, StoredMember } from '@vertep/store';
import type { StoreFile } from '../file/store-file.js';
import { raiseFences } from '../journal/fences.js';
import { Connection, type Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';

const SET_UP = [
  'PRAGMA journal_mode = WAL',
  // A power cut ends every member, and the epochs that matter afterwards are the fences in the shards.
  'PRAGMA synchronous = NORMAL',
  // The note of a lease may hold an address.
  'PRAGMA secure_delete = ON',
  'CREATE TABLE IF NOT EXISTS identity (one INTEGER PRIMARY KEY, id TEXT NOT NULL, shard_count INTEGER NOT NULL) STRICT',
  `CREATE TABLE IF NOT EXISTS terms (
     id TEXT PRIMARY KEY, card TEXT NOT NULL, renewed_at REAL NOT NULL, expires_at REAL NOT NULL) STRICT`,
  `CREATE TABLE IF NOT EXISTS grants (
     scope TEXT PRIMARY KEY, holder TEXT, epoch INTEGER NOT NULL, note TEXT, revision INTEGER NOT NULL) STRICT`,
  'CREATE INDEX IF NOT EXISTS grants_by_revision ON grants (revision)',
  'CREATE TABLE IF NOT EXISTS events (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL) STRICT',
  // Members of format 1 used these. They can commit nothing any more, so they must not keep their leases.
  'DROP TABLE IF EXISTS members',
  'DROP TABLE IF EXISTS leases',
];

const REVISION = '(SELECT coalesce(max(revision), 0) FROM grants)';

type LeaseRow = [scope: string, holder: string | null, epoch: number, note: string | null];
type MemberRow = [id: string, card: string, renewedAtMs: number, expiresAtMs: number];

/**
 * Leases for the processes that share a directory, on their host's clock. They have a file of their own, made
 * on first use, so that a renewal waits for no commit and a backup holds no members.
 */
export class DirectoryLeases implements LeaseStore {
  readonly #shards: readonly StoreFile[];
  readonly #settings: StoreFile['settings'];
  readonly #connection: Connection;

  constructor(directory: string, shards: readonly StoreFile[]) {
    this.#shards = shards;
    this.#settings = shards[0]!.settings;
    const { lockTimeoutMs, readOnly } = this.#settings;
    this.#connection = new Connection(join(directory, 'leases.db'), {
      mode: readOnly ? 'observe' : 'create',
      lockTimeoutMs,
      setUp: readOnly ? [] : SET_UP,
    });
  }

  async identity(proposal: StoreIdentity): Promise<StoreIdentity> {
    const [row] = await this.#file.all<StoreIdentity>(
      'INSERT INTO identity VALUES (1, ?, ?) ON CONFLICT DO UPDATE SET one = 1 RETURNING id, shard_count AS shardCount',
      [toSqlText(proposal.id), proposal.shardCount],
    );
    return { id: fromSqlText(row!.id), shardCount: row!.shardCount };
  }

  async renew({ id, card }: Pick<StoredMember, 'id' | 'card'>, termMs: number): Promise<void> {
    const nowMs = this.#settings.now();
    await this.#file.all('REPLACE INTO terms VALUES (?, ?, ?, ?)', [
      toSqlText(id),
      toSqlText(card),
      nowMs,
      nowMs + termMs,
    ]);
  }

  async evict(memberId: string, unlessRenewedAfterMs = Infinity): Promise<void> {
    await this.#file.all('DELETE FROM terms WHERE id = ? AND renewed_at <= ?', [
      toSqlText(memberId),
      unlessRenewedAfterMs,
    ]);
  }

  async view(afterRevision: number): Promise<LeaseView> {
    if (this.#settings.readOnly ? !(await this.#has('grants')) : !existsSync(this.#connection.path))
      return { nowMs: this.#settings.now(), revision: 0, members: [], leases: [] };
    const [row] = await this.#connection.all<{ revision: number; members: string; leases: string }>(
      `SELECT ${REVISION} AS revision,
         (SELECT json_group_array(json_array(id, card, renewed_at, expires_at)) FROM terms) AS members,
         (SELECT json_group_array(json_array(scope, holder, epoch, note)) FROM grants
          WHERE revision > ?1 AND (?1 > 0 OR holder IS NOT NULL)) AS leases`,
      [afterRevision],
    );
    return {
      nowMs: this.#settings.now(),
      revision: row!.revision,
      members: (JSON.parse(row!.members) as MemberRow[]).map(([id, card, renewedAtMs, expiresAtMs]) => ({
        id: fromSqlText(id),
        card: fromSqlText(card),
        renewedAtMs,
        expiresAtMs,
      })),
      leases: (JSON.parse(row!.leases) as LeaseRow[]).map(([scope, holder, epoch, note]) => ({
        scope: fromSqlText(scope),
        holder: holder === null ? undefined : fromSqlText(holder),
        epoch,
        note: note === null ? undefined : fromSqlText(note),
      })),
    };
  }

  async acquire(holder: string, claims: readonly LeaseClaim[]): Promise<Lease[]> {
    return this.#file.transaction(async (sql) => {
      const free = await this.#freeClaims(sql, holder, claims);
      if (free.length === 0) return [];
      const epochs = await this.#fenceEpochs(free);
      const granted = free.map(({ scope, note }, index) => ({
        scope,
        holder,
        epoch: epochs[index]! + 1,
        note,
      }));
      // The fences go first. If the grant is then lost, they have only shut out a holder whose term was over.
      await Promise.all(this.#shards.map((shard) => raiseFences(shard.writer, granted)));
      const rows = granted.map(({ scope, epoch, note }) => [
        toSqlText(scope),
        epoch,
        note && toSqlText(note),
      ]);
      await sql.all(
        `REPLACE INTO grants SELECT value ->> 0, ?1, value ->> 1, value ->> 2, ${REVISION} + 1 FROM json_each(?2)`,
        [toSqlText(holder), JSON.stringify(rows)],
      );
      return granted;
    });
  }

  async release(holder: string, scopes: readonly string[]): Promise<void> {
    await this.#file.all(
      `UPDATE grants SET holder = NULL, note = NULL, revision = ${REVISION} + 1
       WHERE holder = ? AND scope IN (SELECT value FROM json_each(?))`,
      [toSqlText(holder), JSON.stringify(scopes.map(toSqlText))],
    );
  }

  /** `TriageStore.addClusterEvents`. */
  async addEvents(events: readonly ClusterEvent[]): Promise<void> {
    const rows = events.map((event) => [toSqlText(event.id), JSON.stringify(event)]);
    await this.#file.all(
      'INSERT OR IGNORE INTO events (id, body) SELECT value ->> 0, value ->> 1 FROM json_each(?)',
      [JSON.stringify(rows)],
    );
    await this.#file.all(
      `DELETE FROM events WHERE seq <= (SELECT max(seq) FROM events) - ${KEPT_CLUSTER_EVENTS}`,
    );
  }

  /** `TriageStore.clusterEvents`. */
  async events(limit: number): Promise<ClusterEvent[]> {
    if (!(await this.#has('events'))) return [];
    const rows = await this.#connection.all<{ body: string }>(
      'SELECT body FROM events ORDER BY seq DESC LIMIT ?',
      [toSqlLimit(limit)],
    );
    return rows.map(({ body }) => JSON.parse(body) as ClusterEvent);
  }

  /** Waits for the calls already made. */
  close(): Promise<void> {
    return this.#connection.close();
  }

  get #file(): Connection {
    if (!this.#settings.readOnly) return this.#connection;
    throw new UnsupportedError('The store is open read-only. Open it without readOnly to change its leases.');
  }

  /** The first member makes the file, and then its tables. */
  async #has(table: string): Promise<boolean> {
    if (!existsSync(this.#connection.path)) return false;
    return (await this.#connection.all('SELECT 1 FROM sqlite_schema WHERE name = ?', [table])).length > 0;
  }

  async #freeClaims(sql: Sql, holder: string, claims: readonly LeaseClaim[]): Promise<LeaseClaim[]> {
    const rows = await sql.all<{ key: number }>(
      `SELECT key FROM json_each(?1)
       WHERE EXISTS (SELECT 1 FROM terms m WHERE m.id = ?2 AND expires_at > ?3) AND NOT EXISTS (
         SELECT 1 FROM grants JOIN terms m ON m.id = holder WHERE scope = value AND holder <> ?2 AND expires_at > ?3)`,
      [scopeList(claims), toSqlText(holder), this.#settings.now()],
    );
    return rows.map(({ key }) => claims[key]!);
  }

  /** For each claim, the highest epoch that any shard has seen. */
  async #fenceEpochs(claims: readonly LeaseClaim[]): Promise<number[]> {
    const epochs = claims.map(() => 0);
    for (const shard of this.#shards) {
      const rows = await shard.reader.all<{ key: number; epoch: number }>(
        'SELECT key, epoch FROM json_each(?) CROSS JOIN fences ON scope = value',
        [scopeList(claims)],
      );
      for (const { key, epoch } of rows) epochs[key] = Math.max(epochs[key]!, epoch);
    }
    return epochs;
  }
}

function scopeList(claims: readonly LeaseClaim[]): string {
  return JSON.stringify(claims.map(({ scope }) => toSqlText(scope)));
}
