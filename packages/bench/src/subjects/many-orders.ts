// Large stores, filled quickly. A node runs one actor through the chart, and every order is then committed to the
// store as a copy of that journal with its own key and total. Searches and queries read such a store as they
// would any other. Only the entries' digests do not fit, so these actors cannot be replayed.
import { MemoryStore, type Node, type Storage } from 'vertep';
import { addressOf, startNode, stopNode, TYPE } from './vertep.js';

type Write = Parameters<Storage['commit']>[0][number];
type Entry = NonNullable<Write['entries']>[number];

const WRITES_PER_COMMIT = 2000;

/** An order is paid, and then shipped. One that is given up on is past due. */
export const ORDERS = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" initial="open">
  <datamodel><data id="total" expr="0"/><data id="plan" expr="'free'"/></datamodel>
  <state id="open">
    <transition event="add"><assign location="total" expr="_event.data"/></transition>
    <transition event="miss" target="pastDue"><assign location="total" expr="_event.data"/></transition>
    <transition event="pay" target="paid"><assign location="total" expr="_event.data"/></transition>
  </state>
  <state id="pastDue"/>
  <state id="paid"><transition event="ship" target="shipped"/></state>
  <state id="shipped"/>
</scxml>`;

/** The total of an actor. The order of totals has nothing to do with that of keys. */
export function totalOf(key: number): number {
  return (Math.imul(key + 1, 0x9e3779b1) >>> 0) % 100_000;
}

/**
 * Gives a node's store so many actors.
 * @param stories The events of an actor, which the actors take in turn. One that the chart refuses is a dead letter.
 */
export async function fillOrders(
  node: Node,
  actors: number,
  stories: readonly (readonly string[])[],
): Promise<void> {
  const models = new Map<string, Write>();
  for (const story of stories) models.set(story.join(), models.get(story.join()) ?? (await modelOf(story)));
  const inTurn = stories.map((story) => models.get(story.join())!);
  let committing: Promise<void> | undefined;
  for (let from = 0; from < actors; from += WRITES_PER_COMMIT) {
    const length = Math.min(WRITES_PER_COMMIT, actors - from);
    const writes = Array.from({ length }, (_, index) =>
      copyOf(inTurn[(from + index) % inTurn.length]!, from + index),
    );
    await committing;
    committing = commit(node.storage, writes);
  }
  await committing;
}

async function commit(storage: Storage, writes: readonly Write[]): Promise<void> {
  for (const shard of new Set(writes.map(({ actor }) => storage.shardIndex(actor)))) {
    const refusal = (
      await storage.commit(writes.filter(({ actor }) => storage.shardIndex(actor) === shard))
    ).find(Boolean);
    if (refusal) throw refusal;
  }
}

/** All that a node commits for a story, as one write. */
async function modelOf(story: readonly string[]): Promise<Write> {
  const writes: Write[] = [];
  class Recording extends MemoryStore {
    override commit(some: readonly Write[]): ReturnType<Storage['commit']> {
      writes.push(...some);
      return super.commit(some);
    }
  }
  const node = await startNode(new Recording(), ORDERS, {
    logger: { info() {}, warn() {}, error: console.error },
  });
  for (const name of story) await node.send(addressOf(0), { name, data: 1 });
  await stopNode(node);
  return {
    actor: addressOf(0),
    entries: writes.flatMap(({ entries = [] }) => entries),
    changes: writes.flatMap(({ entries = [], changes = [] }) => entries.map((_, index) => changes[index])),
    deadLetters: writes.flatMap(({ deadLetters = [] }) => deadLetters),
  };
}

function copyOf({ entries = [], changes = [], deadLetters }: Write, key: number): Write {
  const total = totalOf(key);
  const entryOf = (entry: Entry): Entry => ({
    ...entry,
    input: entry.input && { ...entry.input, messageId: `${key}.${entry.position}`, payload: String(total) },
  });
  return {
    actor: addressOf(key),
    expected: 0,
    entries: entries.map(entryOf),
    changes: changes.map(
      (change) =>
        change && {
          ...change,
          identity: change.identity && { chartType: TYPE, key: String(key) },
          variables: change.variables.map(([name, value]) => [name, name === 'total' ? total : value]),
        },
    ),
    deadLetters,
  };
}
