import type { Entry } from '../journal/entry.js';
import type { JournalStore } from '../journal/journal-store.js';
import type { ActorWrite, StateChange, StoredDeadLetter, Task } from '../journal/write.js';

/** The type of most sample actors. */
export const ORDER = 'https://example.org/charts/order';
/** Another type. */
export const INVOICE = 'https://example.org/charts/invoice';
/** The version of most sample entries. */
export const V1 = `urn:vertep:chart:sha256:${'1'.repeat(64)}`;
/** Another version. */
export const V2 = `urn:vertep:chart:sha256:${'2'.repeat(64)}`;
/** A sample entry's time is this plus its position. */
export const START_MS = 1_700_000_000_000;

/** Texts that a careless store would confuse with each other, or with its own syntax. */
export const ODD_TEXTS = [
  ['a', 'A', 'a/b', 'a%2Fb', 'a b', 'a ', '..', '__proto__', 'constructor', 'x/invoke/y', 'a/entry/1'],
  ['1', '01', '1.0', 'null', '%', '_', `'; DROP TABLE x; --`, '"> } #', 'back\\slash\\', '\\u0022'],
  ['line\r\nbreak\t', 'nul\0one', 'nul\0two', '\u00e9', 'e\u0301', '\u{1F600}', '\u2028', '{a,b}'],
].flat();

/** The address of an actor. */
export function addressOf(key: string, type = ORDER): string {
  return `${type}/${encodeURIComponent(key)}`;
}

/** The actor that most cases use. */
export const ACTOR = addressOf('42');

/** An entry for the message `m<position>`. */
export function entry(position: number, fields: Partial<Entry> = {}): Entry {
  return {
    position,
    kind: 'input',
    time: START_MS + position,
    version: V1,
    input: { messageId: `m${position}`, name: 'tick' },
    sends: [],
    timers: [],
    cancelled: [],
    digest: 'AAAAAAAAAAA',
    detail: undefined,
    ...fields,
  };
}

/** A state change that does only what is given. */
export function change(fields: Partial<StateChange> = {}): StateChange {
  return { entered: [], exited: [], variables: [], ...fields };
}

/** The first write of an actor: one entry, which enters `open` unless `first` says otherwise. */
export function creation(key: string, first: Partial<StateChange> = {}, type = ORDER): ActorWrite {
  const identity = { chartType: type, key };
  return {
    actor: addressOf(key, type),
    expected: 0,
    entries: [entry(1, { version: first.version ?? V1 })],
    changes: [change({ identity, version: V1, status: 'running', entered: ['open'], ...first })],
  };
}

/** A write of one entry. */
export function append(actor: string, next: Entry, stateChange?: Partial<StateChange>): ActorWrite {
  return {
    actor,
    expected: next.position - 1,
    entries: [next],
    changes: [stateChange && change(stateChange)],
  };
}

/** A task. The body of mail is a `StoredMail`. */
export function task(kind: Task['kind'], id: string, dueAtMs: number | null, note = id): Task {
  const body = kind === 'mail' ? { message: { messageId: id, name: note }, arrivedAtMs: START_MS } : { note };
  return { kind, id, dueAtMs, body: JSON.stringify(body) };
}

/** A dead letter. */
export function letter(messageId: string, fields: Partial<StoredDeadLetter> = {}): StoredDeadLetter {
  return { message: { messageId, name: 'lost' }, reason: 'unhandled', time: START_MS, ...fields };
}

/** Commits writes, shard by shard, and throws the first refusal. */
export async function commit(store: JournalStore, ...writes: ActorWrite[]): Promise<void> {
  for (const shard of new Set(writes.map(({ actor }) => store.shardIndex(actor)))) {
    const outcomes = await store.commit(writes.filter(({ actor }) => store.shardIndex(actor) === shard));
    for (const refusal of outcomes) if (refusal) throw refusal;
  }
}

/** Commits writes of one shard, and gives `ok` or the code of the refusal for each. */
export async function outcomes(store: JournalStore, ...writes: ActorWrite[]): Promise<string[]> {
  return (await store.commit(writes)).map((refusal) => refusal?.code ?? 'ok');
}

/** Keys, `42` first, whose actors are all in one shard. */
export function keysOfOneShard(store: JournalStore, count: number): string[] {
  const keys: string[] = [];
  for (let key = 42; keys.length < count; key++) {
    if (store.shardIndex(addressOf(String(key))) === store.shardIndex(ACTOR)) keys.push(String(key));
  }
  return keys;
}

/** The numbers from `first` to `last`. */
export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
