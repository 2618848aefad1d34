import { isDeepStrictEqual } from 'node:util';
import { type ActorView, type Change, createNode } from '@vertep/runtime';
import type { Life } from '../world/deletion-ledger.js';
import { SimProcess } from '../world/process.js';
import type { World } from '../world/world.js';
import { type WorkloadMaker, addresses, chartOf } from './workload.js';

const LAMP = 'urn:sim:lamp';
const NAME = 'everything';
const PATIENCE_MS = 120_000;
/** How many of each actor's changes are compared with replay, besides the last. */
const SAMPLES = 3;

const chart = chartOf(
  { presses: '0', level: '0' },
  `<parallel id="lamp">
     <state id="power">
       <state id="off"><transition event="press" target="on"><assign location="presses" expr="presses + 1"/></transition></state>
       <state id="on"><transition event="press" target="off"/></state>
     </state>
     <state id="dimmer"><transition event="dim"><assign location="level" expr="_event.data"/></transition></state>
   </parallel>`,
);

/** What the handlers of all nodes have been given for one actor. */
interface Seen {
  changes: Map<number, Change>;
  highest: number;
  wasErased: boolean;
}

/** Every node subscribes to every actor, those of the other workloads too, with a handler that is slow and fails. */
export const subscriptions: WorkloadMaker = (world) => {
  const { random } = world;
  const lamps = addresses(LAMP, 4);
  const seen = new Map<string, Seen>();
  const batchSize = random.pick([3, 20, 4096]);

  function record(change: Change): void {
    const { address, position } = change;
    const actor = seen.get(address) ?? { changes: new Map<number, Change>(), highest: 0, wasErased: false };
    seen.set(address, actor);
    actor.wasErased ||= change.status === 'erased';
    if (position > actor.highest + 1)
      world.violate(
        'subscription',
        `Entry ${position} of ${address} came before entry ${actor.highest + 1}.`,
      );
    const earlier = actor.changes.get(position);
    if (earlier && !actor.wasErased && !isDeepStrictEqual(earlier, change))
      world.violate(
        'subscription',
        `Entry ${position} of ${address} came as ${show(earlier)}, then as ${show(change)}.`,
      );
    actor.changes.set(position, change);
    actor.highest = Math.max(actor.highest, position);
  }

  return {
    async install(node, process) {
      await node.registerType(LAMP, chart);
      await node.subscribe(NAME, { batchSize }, async (changes, { signal }) => {
        await process.sleep(
          random.between(0, world.strikes('handler is slow', 0.01, process.name) ? 8000 : 10),
        );
        const fails = world.strikes('handler fails', 0.05, process.name);
        for (const change of fails ? changes.slice(0, random.between(0, changes.length)) : changes)
          if (!signal.aborted && process.acts()) record(change);
        if (fails) throw new Error('The simulated handler failed.');
      });
    },
    act: (client) =>
      client.send(
        random.pick(lamps),
        random.chance(0.6) ? 'press' : { name: 'dim', data: random.between(0, 3) },
      ),
    async check(finals) {
      await awaitCaughtUp(world);
      for (const [address, lives] of world.ledger.deletions.lives) {
        const problem = compareLives(address, lives, seen.get(address));
        if (problem !== undefined) world.violate('subscription', problem);
      }
      for (const [address, last] of finals) {
        const problem = await compare(world, address, last, seen.get(address));
        if (problem !== undefined) world.violate('subscription', problem);
      }
      return undefined;
    },
  };
};

async function awaitCaughtUp({ scheduler, store }: World): Promise<void> {
  for (
    const deadlineMs = scheduler.nowMs + PATIENCE_MS;
    scheduler.nowMs < deadlineMs;
    await scheduler.sleep(500)
  ) {
    const [stored] = await store.feeds.list(NAME);
    if ((await store.feeds.count({ after: stored!.cursor }, 1)).records === 0) return;
  }
}

/** Compares what was delivered with an actor's last state, and with replay at some earlier entries. */
async function compare(
  world: World,
  address: string,
  last: ActorView,
  seen: Seen | undefined,
): Promise<string | undefined> {
  if (last.position === 0) return undefined;
  const { shell, logger } = new SimProcess(world, 'audit');
  const auditor = createNode({ storage: world.store, shell, logger });
  const samples = Array.from({ length: SAMPLES }, () => world.random.between(1, last.position));
  const variables: Record<string, unknown> = {};
  for (let position = 1; position <= last.position; position++) {
    const change = seen?.changes.get(position);
    if (!change) return `Entry ${position} of ${address} was never delivered.`;
    Object.assign(variables, change.variables);
    if (position < last.position && !samples.includes(position)) continue;
    const { configuration, status, data } =
      position < last.position ? await auditor.stateAt(address, position) : last;
    const isShown = ([, value]: [string, unknown]): boolean =>
      ['number', 'boolean', 'string'].includes(typeof value);
    const [got, wanted] = [
      [change.configuration, change.status, Object.fromEntries(Object.entries(variables).filter(isShown))],
      [configuration, status, Object.fromEntries(Object.entries(data).filter(isShown))],
    ];
    if (!isDeepStrictEqual(got, wanted))
      return `The changes of ${address} up to ${position} come to ${show(got)}, but replay gives ${show(wanted)}.`;
  }
  return undefined;
}

/** For an actor whose history is deleted: each erasure is told, and compaction takes no entry before it is delivered. */
function compareLives(address: string, lives: readonly Life[], seen: Seen | undefined): string | undefined {
  if (lives.some(({ erased, entries }) => erased !== 'not' && entries.length > 0) && !seen?.wasErased)
    return `The erasure of ${address} was never delivered.`;
  const { erased, entries } = lives.at(-1)!;
  const missed = erased === 'not' && entries.find(({ position }) => !seen?.changes.has(position));
  return missed ? `Entry ${missed.position} of ${address} was never delivered.` : undefined;
}

function show(value: unknown): string {
  return JSON.stringify(value);
}
