import type { Lease, LeaseClaim, LeaseStore, LeaseView, StoreIdentity, StoredMember } from '@vertep/store';
import type { Database } from '../connection/database.js';
import { fromText, keyOf, toNullableText, toText } from '../connection/text.js';
import { NOW_MS } from '../schema/lease-functions.js';

interface LeaseRow {
  scope: string;
  holder: string | null;
  epoch: number;
  note: string | null;
}

function decodeLease({ scope, holder, epoch, note }: LeaseRow): Lease {
  return {
    scope: fromText(scope),
    holder: holder === null ? undefined : fromText(holder),
    epoch,
    note: note === null ? undefined : fromText(note),
  };
}

/** Leases and the member table, on the database's clock. */
export class PostgresLeases implements LeaseStore {
  readonly #database: Database;
  readonly #schema: string;
  readonly #requireWritable: () => void;

  constructor(database: Database, requireWritable: () => void) {
    this.#requireWritable = requireWritable;
    this.#database = database;
    this.#schema = database.schema;
  }

  async identity(proposal: StoreIdentity): Promise<StoreIdentity> {
    this.#requireWritable();
    const [row] = await this.#database.rows<StoreIdentity>(
      `UPDATE ${this.#schema}.store SET id = coalesce(id, $1), shard_count = coalesce(shard_count, $2)
       RETURNING id, shard_count AS "shardCount"`,
      [toText(proposal.id), proposal.shardCount],
    );
    return { id: fromText(row!.id), shardCount: row!.shardCount };
  }

  async renew({ id, card }: Pick<StoredMember, 'id' | 'card'>, termMs: number): Promise<void> {
    this.#requireWritable();
    await this.#database.rows(
      `INSERT INTO ${this.#schema}.members (id, card, renewed_at_ms, expires_at_ms)
       SELECT $1, $2, now_ms, now_ms + $3 FROM (SELECT ${NOW_MS} AS now_ms) clock
       ON CONFLICT (id) DO UPDATE
       SET card = excluded.card, renewed_at_ms = excluded.renewed_at_ms, expires_at_ms = excluded.expires_at_ms`,
      [toText(id), toText(card), termMs],
    );
  }

  async evict(memberId: string, unlessRenewedAfterMs = Infinity): Promise<void> {
    this.#requireWritable();
    await this.#database.rows(`DELETE FROM ${this.#schema}.members WHERE id = $1 AND renewed_at_ms <= $2`, [
      toText(memberId),
      unlessRenewedAfterMs,
    ]);
  }

  async view(afterRevision: number): Promise<LeaseView> {
    const [row] = await this.#database.rows<Omit<LeaseView, 'leases'> & { leases: LeaseRow[] }>(
      `SELECT ${NOW_MS} AS "nowMs", lease_revision AS revision,
         (SELECT coalesce(json_agg(m), '[]') FROM (
           SELECT id, card, renewed_at_ms AS "renewedAtMs", expires_at_ms AS "expiresAtMs" FROM ${this.#schema}.members
         ) m) AS members,
         (SELECT coalesce(json_agg(l), '[]') FROM (
           SELECT scope, holder, epoch, note FROM ${this.#schema}.leases
           WHERE revision > $1 AND ($1 > 0 OR holder IS NOT NULL)
         ) l) AS leases
       FROM ${this.#schema}.store LIMIT 1`,
      [afterRevision],
    );
    const { nowMs, revision, members, leases } = row!;
    return {
      nowMs,
      revision,
      members: members.map((member) => ({ ...member, id: fromText(member.id), card: fromText(member.card) })),
      leases: leases.map(decodeLease),
    };
  }

  async acquire(holder: string, claims: readonly LeaseClaim[]): Promise<Lease[]> {
    this.#requireWritable();
    const rows = claims.map(({ scope, note }) => ({
      key: keyOf(scope),
      scope: toText(scope),
      note: toNullableText(note),
    }));
    const granted = await this.#database.rows<LeaseRow>(
      `SELECT scope, holder, epoch, note FROM ${this.#schema}.acquire_leases($1, $2)`,
      [toText(holder), JSON.stringify(rows)],
    );
    return granted.map(decodeLease);
  }

  async release(holder: string, scopes: readonly string[]): Promise<void> {
    this.#requireWritable();
    await this.#database.value(`${this.#schema}.release_leases($1, $2)`, [toText(holder), scopes.map(keyOf)]);
  }
}
