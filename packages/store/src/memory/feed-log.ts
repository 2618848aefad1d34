import { countWhile } from '@vertep/primitives';
import type * as Feed from '../feeds/feed-store.js';
import { FEED_PAGE_BYTES, coversActor, invalidCursor, statesBefore } from '../feeds/reading.js';
import type { Entry } from '../journal/entry.js';
import type { ActorSummary } from '../journal/journal-store.js';
import { entryLength } from '../journal/page-size.js';
import type { ActorWrite, StateChange } from '../journal/write.js';

interface Row {
  /** Its place in the commit order, which serves as a cursor. */
  order: number;
  actor: string;
  /** 0 for an erasure. */
  position: number;
  time: number;
  change: StateChange | undefined;
  isGone: boolean;
}

/** What a feed reads from the rest of the store. */
interface Journals {
  entry(actor: string, position: number): Entry;
  summary(actor: string): ActorSummary | undefined;
}

/** The commit order of a memory store, and its subscriptions. */
export class FeedLog implements Feed.FeedStore {
  readonly #journals: Journals;
  readonly #subscriptions = new Map<string, Feed.StoredSubscription>();
  readonly #entriesByActor = new Map<string, Row[]>();
  #erasures: Row[] = [];
  #rows: Row[] = [];
  #goneRows = 0;
  #lastOrder = 0;

  constructor(journals: Journals) {
    this.#journals = journals;
  }

  append({ actor, entries, changes }: ActorWrite): void {
    if (!entries?.length) return;
    const rows = this.#entriesByActor.get(actor) ?? [];
    this.#entriesByActor.set(actor, rows);
    entries.forEach(({ position, time }, index) =>
      rows.push(this.#add(actor, position, time, changes?.[index])),
    );
  }

  /** Forgets an actor's entries before a position. */
  compacted(actor: string, firstPosition: number): void {
    const rows = this.#entriesByActor.get(actor) ?? [];
    const count = countRows(rows, ({ position }) => position < firstPosition);
    this.#remove(rows.splice(0, count));
  }

  /** Forgets an actor's entries, and records its erasure for the subscriptions that cover it. */
  erased(actor: string, time: number): void {
    this.compacted(actor, Infinity);
    this.#entriesByActor.delete(actor);
    const row = this.#add(actor, 0, time, undefined);
    if (this.#slowestOn(actor)) this.#erasures.push(row);
    else this.#remove([row]);
  }

  async read({ after, until, type, limit }: Feed.FeedQuery): Promise<Feed.FeedPage> {
    const lastOrder = until === undefined ? this.#lastOrder : orderOf(until);
    const records: Feed.FeedRecord[] = [];
    let [cursor, seen, length] = [after, 0, 0];
    for (const row of this.#after(after)) {
      if (row.order > lastOrder) break;
      if (seen++ >= limit || length >= FEED_PAGE_BYTES) return { records, cursor, hasMore: true };
      cursor = String(row.order);
      if (!coversActor(type, row.actor)) continue;
      const record = this.#recordOf(row);
      if (record.kind === 'entry') length += entryLength(record.entry);
      records.push(record);
    }
    return { records, cursor, hasMore: false };
  }

  async end(): Promise<string> {
    return String(this.#lastOrder);
  }

  async count({ after, type }: Feed.FeedRange, limit: number): ReturnType<Feed.FeedStore['count']> {
    let records = 0;
    let firstTime: number | undefined;
    for (const { actor, time } of this.#after(after)) {
      if (!coversActor(type, actor)) continue;
      firstTime ??= time;
      if (++records >= limit) break;
    }
    return { records, firstTime };
  }

  async statesAfter(places: readonly Feed.EntryPlace[]): Promise<(string[] | undefined)[]> {
    return places.map(({ actor, position }) => {
      const rows = this.#entriesByActor.get(actor) ?? [];
      const count = countRows(rows, (row) => row.position <= position);
      if (rows[count - 1]?.position !== position) return undefined;
      return statesBefore(
        this.#journals.summary(actor)!.states.map(({ id }) => id),
        rows
          .slice(count)
          .map(({ change }) => change)
          .reverse(),
      );
    });
  }

  async create(
    name: string,
    type: string | undefined,
    from: 'start' | 'now',
  ): Promise<Feed.StoredSubscription> {
    const cursor = from === 'now' ? String(this.#lastOrder) : '';
    const stored = this.#subscriptions.get(name) ?? { name, type, cursor, revision: '', note: '' };
    this.#subscriptions.set(name, stored);
    return { ...stored };
  }

  async list(name?: string): Promise<Feed.StoredSubscription[]> {
    const names = name === undefined ? [...this.#subscriptions.keys()].sort() : [name];
    return names.flatMap((each) => this.#subscriptions.get(each) ?? []).map((stored) => ({ ...stored }));
  }

  async save(name: string, revision: string, next: Feed.SubscriptionProgress): Promise<boolean> {
    orderOf(next.cursor);
    const stored = this.#subscriptions.get(name);
    if (stored?.revision !== revision) return false;
    Object.assign(stored, { cursor: next.cursor, revision: next.revision, note: next.note });
    this.#purgeErasures();
    return true;
  }

  async drop(name: string): Promise<boolean> {
    const existed = this.#subscriptions.delete(name);
    this.#purgeErasures();
    return existed;
  }

  async firstUnread(actors: readonly string[]): Promise<(Feed.UnreadEntry | undefined)[]> {
    return actors.map((actor) => {
      const slowest = this.#slowestOn(actor);
      const rows = this.#entriesByActor.get(actor) ?? [];
      const row = slowest && rows[countRows(rows, ({ order }) => order <= Number(slowest.cursor))];
      return row && { position: row.position, subscription: slowest!.name };
    });
  }

  #add(actor: string, position: number, time: number, change: StateChange | undefined): Row {
    const row = { order: ++this.#lastOrder, actor, position, time, change, isGone: false };
    this.#rows.push(row);
    return row;
  }

  /** Rows are swept out once half are gone, so that removing one costs the same however many there are. */
  #remove(rows: readonly Row[]): void {
    for (const row of rows) Object.assign(row, { isGone: true, actor: '', change: undefined });
    this.#goneRows += rows.length;
    if (this.#goneRows * 2 < this.#rows.length) return;
    this.#rows = this.#rows.filter(({ isGone }) => !isGone);
    this.#goneRows = 0;
  }

  *#after(cursor: string): Generator<Row> {
    const [rows, after] = [this.#rows, orderOf(cursor)];
    for (let index = countRows(rows, ({ order }) => order <= after); index < rows.length; index++) {
      if (!rows[index]!.isGone) yield rows[index]!;
    }
  }

  #recordOf({ actor, position, time, change }: Row): Feed.FeedRecord {
    if (position === 0) return { kind: 'erasure', actor, time };
    const followsGap = position > 1 && this.#entriesByActor.get(actor)![0]!.position === position;
    const entry = this.#journals.entry(actor, position);
    return { kind: 'entry', actor, entry, change, followsGap };
  }

  #slowestOn(actor: string): Feed.StoredSubscription | undefined {
    return [...this.#subscriptions.values()]
      .filter(({ type }) => coversActor(type, actor))
      .sort((a, b) => Number(a.cursor) - Number(b.cursor))[0];
  }

  #purgeErasures(): void {
    this.#remove(
      this.#erasures.filter(
        ({ actor, order }) => order <= Number(this.#slowestOn(actor)?.cursor ?? Infinity),
      ),
    );
    this.#erasures = this.#erasures.filter(({ isGone }) => !isGone);
  }
}

function orderOf(cursor: string): number {
  if (/^\d{0,15}$/.test(cursor)) return Number(cursor);
  throw invalidCursor(cursor);
}

function countRows(rows: readonly Row[], holds: (row: Row) => boolean): number {
  return countWhile(rows.length, (index) => holds(rows[index]!));
}
