import type { ActorWrite, FencingToken, Snapshot, StoredDeadLetter, Task } from '@vertep/store';
import type { Operation, Twin } from '../twin/twin.js';
import { TEXTS, TYPES, VERSIONS } from '../twin/values.js';
import { nextEntries, randomMessage } from './entries.js';
import { WORKERS, randomJobWrite } from './job-writes.js';

/** Every kind of task. */
export const TASK_KINDS = ['timer', 'send', 'work', 'mail'] as const;
/** Why the dead letters of a run are dead. */
export const REASONS: readonly string[] = ['unhandled', 'poison', 'undeliverable'];

/** Commits writes for an actor and some others of its shard. A few of them must be refused. */
export const commit: Operation = async (twin, actor) => {
  const fencing =
    twin.real.capabilities.fencing && twin.random.chance(0.25) ? randomToken(twin, actor) : undefined;
  const writes: ActorWrite[] = [];
  // The order of a commit's writes is open, so no two of them put jobs for one worker.
  const workers = twin.some(WORKERS, 9);
  const createdAtMs = twin.tick([1, 0.25]);
  for (const each of twin.withNeighbours(actor, twin.actors.length / 4)) {
    const worker = workers.pop();
    const jobs =
      worker === undefined
        ? undefined
        : several(twin, 0.6, () => randomJobWrite(twin, each, { worker, createdAtMs }));
    const write = { ...(await randomWrite(twin, each)), jobs };
    // Which refusal a write gets for two faults is open, so each has at most one.
    const { erased, generation } = await twin.model.deletion.extent(each);
    if (!erased) Object.assign(write, fencing ? { fencing } : twin.maybe(faultsOf(write, generation), 0.1));
    writes.push(write);
  }
  const refusals = await twin.same('commit', writes, (store) => store.commit(writes));
  for (const [index, refusal] of refusals?.entries() ?? []) {
    if (refusal) twin.count(`writes refused as ${refusal.code}`);
    else twin.count('entries', writes[index]!.entries?.length ?? 0);
  }
};

/** Stores a version, or changes whether it is retired. */
export const putVersion: Operation = (twin) => {
  const [type, version] = [twin.random.pick(TYPES), twin.random.pick(VERSIONS)];
  const stored = { type, version, chart: JSON.stringify([version, TEXTS]), retired: twin.random.chance(0.3) };
  return twin.same('putVersion', [type, version, stored.retired], (store) => store.putVersion(stored));
};

/** A few are long enough for a store to keep them in pieces, and have a surrogate pair wherever it cuts. */
export function randomSnapshot(twin: Twin, position: number): Snapshot {
  return { position, body: twin.text() + '\u{1F600}'.repeat(twin.random.chance(0.03) ? 140_000 : 1) };
}

async function randomWrite(twin: Twin, actor: string): Promise<ActorWrite> {
  const { random, model } = twin;
  const { first, head, generation, erased } = await model.deletion.extent(actor);
  const count = random.chance(0.004) ? random.between(200, 300) : random.pick([0, 1, 1, 2, 5]);
  const tasks = (await Promise.all(TASK_KINDS.map((kind) => model.tasks(actor, kind)))).flat();
  const letters = (await model.deadLetters(actor)).map(({ message }) => message.messageId);
  const [stored] = await model.load([actor]);
  const letterCount = stored instanceof Error ? 0 : (stored!.letterCount ?? 0);
  const task = (): Task => randomTask(twin, twin.maybe(tasks));
  // A snapshot that comes late may be from before the journal's start, but the start has its own.
  const position = random.between(1, head + count);
  const hasSnapshot = head + count > 0 && position !== first - 1 && random.chance(0.25);
  return {
    actor,
    expected: count > 0 || random.chance(0.5) ? head : undefined,
    generation: erased ? undefined : twin.maybe([generation]),
    letterCount: twin.maybe([letterCount]),
    ...(count > 0 && (await nextEntries(twin, actor, count))),
    putTasks: several(twin, 0.4, task),
    removeTasks: several(twin, 0.4, () => ({ ...(twin.maybe(tasks, 0.9) ?? task()), body: undefined })),
    deadLetters: several(twin, 0.15, () => randomLetter(twin)),
    retireDeadLetters: several(twin, 0.15, () => twin.maybe(letters, 0.7) ?? twin.text()),
    snapshot: hasSnapshot ? randomSnapshot(twin, position) : undefined,
  };
}

function several<Item>({ random }: Twin, chance: number, item: () => Item): Item[] | undefined {
  return random.chance(chance) ? Array.from({ length: random.between(1, 4) }, item) : undefined;
}

function faultsOf(
  { expected = 0, letterCount = 0, entries = [] }: ActorWrite,
  generation: number,
): Partial<ActorWrite>[] {
  const moved = (by: number): Partial<ActorWrite> => ({
    expected: expected + by,
    entries: entries.map((entry) => ({ ...entry, position: entry.position + by })),
  });
  const gap = { ...moved(1), expected };
  return [
    moved(1),
    moved(-1),
    gap,
    { generation: Math.max(0, generation - 1) },
    { generation: generation + 1 },
    { letterCount: Math.max(0, letterCount - 1) },
    { letterCount: letterCount + 1 },
    { snapshot: { position: 0.5, body: '' } },
  ];
}

/** A scope's actors are in one shard, as they are in a cluster. */
function randomToken(twin: Twin, actor: string): FencingToken {
  const epoch = Math.floor((twin.counts['answers'] ?? 0) / 100) + twin.random.between(0, 2);
  return { scope: `${twin.random.pick(['a', 'b'])}/${twin.shardOf(actor)}`, epoch };
}

function randomTask(twin: Twin, stored: Task | undefined): Task {
  const { kind, id } = stored ?? { kind: twin.random.pick(TASK_KINDS), id: twin.text() };
  const body = kind === 'mail' ? { message: randomMessage(twin, id), arrivedAtMs: twin.nowMs } : twin.text();
  const dueAtMs = twin.random.pick([null, 0, 5, 5.5, twin.nowMs, 8.64e15]);
  return { kind, id, dueAtMs, body: JSON.stringify(body) };
}

function randomLetter(twin: Twin): StoredDeadLetter {
  return {
    message: randomMessage(twin, twin.text()),
    reason: twin.random.pick(REASONS),
    detail: twin.maybe(TEXTS),
    to: twin.maybe(twin.actors),
    time: twin.tick(),
  };
}
