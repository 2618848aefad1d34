import {
  CompactedError,
  CorruptionError,
  type DueQuery,
  type DueTask,
  ENTRY_PAGE_BYTES,
  type Entry,
  ErasedError,
  type KnownMessage,
  type Snapshot,
  type StoredActor,
  type Task,
  decodeEntry,
  keptPosition,
  splitId,
} from '@vertep/store';
import { readExtent } from './extent.js';
import { LAST, type Reading, type Schema, countOf, rangeOf } from './schema.js';

type TaskIndexes = Schema['tasks']['indexes'];

const LOAD_LIMIT = 1000;

/** `JournalStore.head`. */
export async function readHead(tx: Reading, actor: string): Promise<number> {
  return (await tx.objectStore('actors').get(actor))?.position ?? 0;
}

/** `JournalStore.read`. */
export async function readEntries(tx: Reading, actor: string, from: number, limit: number): Promise<Entry[]> {
  const first = Math.max(from, 1);
  const kept = await readExtent(tx, actor);
  if (first < kept.first) throw new CompactedError(actor, kept.first);
  const last = Math.min(kept.head, first + limit - 1);
  if (last < first) return [];
  const entries: Entry[] = [];
  let length = 0;
  const range = IDBKeyRange.bound([actor, first], [actor, last]);
  for await (const { value } of tx.objectStore('entries').iterate(range)) {
    const { position, time, version, body } = value;
    if (position !== first + entries.length) break;
    entries.push(decodeEntry(actor, { position, time, version }, body));
    length += body.length;
    if (position === last || length >= ENTRY_PAGE_BYTES) return entries;
  }
  throw new CorruptionError(`Entry ${first + entries.length} of ${actor} is missing.`);
}

/** `JournalStore.snapshot`. */
export async function readSnapshot(
  tx: Reading,
  actor: string,
  atOrBefore: number,
): Promise<Snapshot | undefined> {
  const range = IDBKeyRange.bound([actor], [actor, atOrBefore]);
  const newest = await tx.objectStore('snapshots').openCursor(range, 'prev');
  return newest ? { position: newest.value.position, body: newest.value.body } : undefined;
}

/** An actor's tasks of some kinds, in the order in which they were first put. */
export async function readTasks(tx: Reading, actor: string, kinds: Task['kind'][]): Promise<Task[]> {
  const index = tx.objectStore('tasks').index('owner');
  const rows = (await Promise.all(kinds.map((kind) => index.getAll([actor, kind])))).flat();
  return rows
    .sort((a, b) => a.order! - b.order!)
    .map(({ kind, id, dueAtMs, body }) => ({ kind, id, dueAtMs, body }));
}

/** `JournalStore.load`, for one actor. */
export async function loadActor(
  tx: Reading,
  actor: string,
): Promise<StoredActor | CorruptionError | ErasedError> {
  const [{ head, generation, erased }, snapshot, letterCount] = await Promise.all([
    readExtent(tx, actor),
    readSnapshot(tx, actor, Infinity),
    tx.objectStore('letterCounts').get([actor]),
  ]);
  if (erased) return new ErasedError();
  try {
    const [entries, tasks] = await Promise.all([
      readEntries(tx, actor, (snapshot?.position ?? 0) + 1, LOAD_LIMIT),
      readTasks(tx, actor, ['send', 'mail', 'work']),
    ]);
    return {
      head,
      generation: generation || undefined,
      letterCount,
      snapshot,
      entries,
      tasks: tasks.filter(({ kind, dueAtMs }) => kind !== 'work' || dueAtMs === null),
    };
  } catch (error) {
    if (error instanceof CorruptionError) return error;
    throw error;
  }
}

/** `JournalStore.known`, for one id. */
export async function lookUp(
  tx: Reading,
  actor: string,
  messageId: string,
): Promise<KnownMessage | undefined> {
  const [stem, number] = splitId(messageId);
  const [run, entry, letter, mail] = await Promise.all([
    tx.objectStore('keptIds').get(IDBKeyRange.bound([actor, stem, number], [actor, stem, LAST])),
    tx.objectStore('entries').index('message').getKey([actor, messageId]),
    tx.objectStore('letters').index('name').getKey([actor, messageId]),
    tx.objectStore('tasks').index('name').getKey([actor, 'mail', messageId]),
  ]);
  const position = keptPosition(run, number);
  if (position) return { as: 'entry', position };
  if (entry) return { as: 'entry', position: entry[1] };
  if (letter !== undefined) return { as: 'dead-letter' };
  return mail === undefined ? undefined : { as: 'mail' };
}

/** `JournalStore.due`. */
export async function readDue(tx: Reading, { untilMs, kind, after, limit }: DueQuery): Promise<DueTask[]> {
  const prefix = kind ? [kind] : [];
  const start = after ? [after.dueAtMs, after.actor, ...(kind ? [] : [after.kind]), after.id] : [-Infinity];
  const range = rangeOf([...prefix, ...start], [...prefix, untilMs, LAST], true);
  if (!range || limit < 1) return [];
  const tasks = tx.objectStore('tasks');
  if (kind === 'timer') return (await tasks.index('dueByKind').getAll(range, countOf(limit))).map(dueTimer);
  // The index's keys hold all that is needed of the other kinds, whose bodies may be large.
  const keys: [key: IDBValidKey, order: number][] = [];
  let cursor = await tasks.index(kind ? 'dueByKind' : 'due').openKeyCursor(range);
  while (cursor && keys.push([cursor.key, cursor.primaryKey]) < limit) cursor = await cursor.continue();
  return Promise.all(
    keys.map(async ([key, order]) => {
      if (kind) {
        const [, dueAtMs, actor, id] = key as TaskIndexes['dueByKind'];
        return { actor, kind, id, dueAtMs };
      }
      const [dueAtMs, actor, itsKind, id] = key as TaskIndexes['due'];
      return itsKind === 'timer'
        ? dueTimer((await tasks.get(order))!)
        : { actor, kind: itsKind, id, dueAtMs };
    }),
  );
}

function dueTimer({ actor, id, dueAtMs, body }: Task & { actor: string }): DueTask {
  return { actor, kind: 'timer', id, dueAtMs: dueAtMs!, body };
}
