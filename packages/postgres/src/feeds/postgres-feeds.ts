import type * as Store from '@vertep/store';
import { type Database, toBigint } from '../connection/database.js';
import { fromText, keyOf, toNullableText, toText } from '../connection/text.js';
import { readFirstUnread, readStatesAfter } from './actor-reads.js';
import { cursorOf, placeAfter, placeOf } from './cursor.js';
import { readPage } from './feed-page.js';
import { HandlerTransaction } from './handler-transaction.js';

interface CursorRow {
  name: string;
  type: string | null;
  commit_order: number;
  actor: string;
  position: number;
  revision: string;
  note: string;
}

/** The feed of a schema, and its subscriptions. */
export class PostgresFeeds implements Store.FeedStore {
  readonly #database: Database;
  /** Handlers have connections of their own, so that a slow one holds up no commit. */
  readonly #handlerDatabase: Database;
  readonly #requireWritable: () => void;

  constructor(database: Database, handlerDatabase: Database, requireWritable: () => void) {
    this.#database = database;
    this.#handlerDatabase = handlerDatabase;
    this.#requireWritable = requireWritable;
  }

  read(query: Store.FeedQuery): Promise<Store.FeedPage> {
    return readPage(this.#database, query);
  }

  async end(): Promise<string> {
    return cursorOf(placeAfter(await this.#database.value<number>('(SELECT newest FROM commit_orders)')));
  }

  async count({ after, type }: Store.FeedRange, limit: number): ReturnType<Store.FeedStore['count']> {
    const [row] = await this.#database.rows<{ records: number; first_time: number | null }>(
      'SELECT * FROM count_feed($1, $2, $3, $4, $5)',
      [...placeOf(after), toNullableText(type), toBigint(limit)],
    );
    return { records: row!.records, firstTime: row!.first_time ?? undefined };
  }

  statesAfter(places: readonly Store.EntryPlace[]): Promise<(string[] | undefined)[]> {
    return readStatesAfter(this.#database, places);
  }

  firstUnread(actors: readonly string[]): Promise<(Store.UnreadEntry | undefined)[]> {
    return readFirstUnread(this.#database, actors);
  }

  async create(
    name: string,
    type: string | undefined,
    from: 'start' | 'now',
  ): Promise<Store.StoredSubscription> {
    this.#requireWritable();
    const place =
      from === 'now' ? placeAfter(await this.#database.value('settled_order() - 1')) : placeOf('');
    const [row] = await this.#database.rows<CursorRow>(
      `INSERT INTO feed_cursors (key, name, type, commit_order, actor, position) VALUES ($1, $2, $3, $4, $5, $6)
       ON CONFLICT (key) DO UPDATE SET name = excluded.name RETURNING *`,
      [keyOf(name), toText(name), toNullableText(type), ...place],
    );
    return subscriptionOf(row!);
  }

  async list(name?: string): Promise<Store.StoredSubscription[]> {
    const rows = await this.#database.rows<CursorRow>(
      'SELECT * FROM feed_cursors WHERE $1::uuid IS NULL OR key = $1 ORDER BY name COLLATE "C"',
      [name === undefined ? null : keyOf(name)],
    );
    return rows.map(subscriptionOf);
  }

  async save(name: string, revision: string, next: Store.SubscriptionProgress): Promise<boolean> {
    this.#requireWritable();
    return this.#afterSaving(await this.#database.rows<Saved>(...this.#saving(name, revision, next)));
  }

  async drop(name: string): Promise<boolean> {
    this.#requireWritable();
    const rows = await this.#database.rows('DELETE FROM feed_cursors WHERE key = $1 RETURNING 1', [
      keyOf(name),
    ]);
    await this.#database.value('purge_erasures()');
    return rows.length > 0;
  }

  transaction(): Store.FeedTransaction {
    const transaction = new HandlerTransaction(this.#handlerDatabase);
    return {
      client: { query: (sql, parameters) => transaction.query(sql, parameters) },
      rollBack: () => transaction.rollBack(),
      commit: async (name, revision, next) => {
        if (transaction.hasBegun) {
          return this.#afterSaving(
            await transaction.commitWith<Saved>(...this.#saving(name, revision, next)),
          );
        }
        await transaction.rollBack();
        return this.save(name, revision, next);
      },
    };
  }

  /** It names the schema, since a handler's transaction has the user's search path. */
  #saving(name: string, revision: string, next: Store.SubscriptionProgress): [string, unknown[]] {
    const { schema } = this.#database;
    return [
      `UPDATE ${schema}.feed_cursors SET commit_order = $3, actor = $4, position = $5, revision = $6, note = $7
       WHERE key = $1 AND revision = $2
       RETURNING EXISTS (SELECT FROM ${schema}.actor_erasures WHERE finished) AS has_erasures`,
      [keyOf(name), revision, ...placeOf(next.cursor), next.revision, toText(next.note)],
    ];
  }

  async #afterSaving([saved]: Saved[]): Promise<boolean> {
    if (saved?.has_erasures) await this.#database.value('purge_erasures()');
    return saved !== undefined;
  }
}

interface Saved {
  has_erasures: boolean;
}

function subscriptionOf(row: CursorRow): Store.StoredSubscription {
  return {
    name: fromText(row.name),
    type: row.type === null ? undefined : fromText(row.type),
    cursor: cursorOf([row.commit_order, row.actor, row.position]),
    revision: row.revision,
    note: fromText(row.note),
  };
}
