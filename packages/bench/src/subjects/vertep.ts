import {
  Address,
  type Chart,
  type FindQuery,
  type Node,
  type NodeOptions,
  type Storage,
  TiramemsuBackend,
  createNode,
  readScxml,
} from 'vertep';
import { COUNTER } from './charts.js';
import type { Counters } from './counter.js';

/** The type under which each case registers its chart. */
export const TYPE = 'https://example.org/charts/bench';
/** The event that the counter chart counts. */
export const ADD = { name: 'add', data: { by: 1 } };

const FIND_PAGE = 10_000;

/** The address of a key. */
export function addressOf(key: number): string {
  return Address.virtualActor(TYPE, String(key));
}

/** A started node that runs one chart, with default settings but for `options`. A path opens tiramemsu. */
export async function startNode(
  place: string | Storage,
  chart: string | Chart,
  options: Omit<NodeOptions, 'storage'> = {},
  registerWorkers?: (node: Node) => void,
): Promise<Node> {
  const storage = typeof place === 'string' ? await TiramemsuBackend.open(place) : place;
  const node = createNode({ storage, ...options });
  await node.registerType(TYPE, typeof chart === 'string' ? readScxml(chart).chart : chart);
  registerWorkers?.(node);
  await node.start();
  return node;
}

/** Closes a node and its storage. */
export async function stopNode(node: Node): Promise<void> {
  await node.close();
  await node.storage.close();
}

/** A variable of an actor, rebuilt from storage. */
export async function storedValue(node: Node, address: string, variable: string): Promise<unknown> {
  await node.deactivate(address);
  return (await node.state(address)).data[variable];
}

/** How many stored actors of the type match. */
export async function countFound(node: Node, query: Pick<FindQuery, 'inState' | 'status'>): Promise<number> {
  let count = 0;
  for (let after: string | undefined; ;) {
    const page = await node.find({ ...query, type: TYPE, limit: FIND_PAGE, after });
    count += page.length;
    if (page.length < FIND_PAGE) return count;
    after = page.at(-1)!.address;
  }
}

/** Counters as the actors of a node. With `newId`, the caller chooses each message's id. */
export function countersOn(node: Node, address: (key: number) => string, newId?: () => string): Counters {
  return {
    add: (key) => node.send(address(key), ADD, newId && { id: newId() }),
    stored: async (key) => Number(await storedValue(node, address(key), 'count')),
    close: () => stopNode(node),
  };
}

/** Counters on a node of their own. */
export async function vertepCounters(place: string | Storage, newId?: () => string): Promise<Counters> {
  return countersOn(await startNode(place, COUNTER), addressOf, newId);
}
