import { join } from 'node:path';
import { liveBytes } from '../measure/memory.js';
import { alternate, checkCount, fill } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { COUNTER } from '../subjects/charts.js';
import { ADD, addressOf, startNode, stopNode } from '../subjects/vertep.js';
import { X_ADD, counterMachine, xstate } from '../subjects/xstate.js';

async function bytesPerActivation(directory: string, actors: number): Promise<number> {
  const node = await startNode(directory, COUNTER);
  const before = liveBytes();
  await fill(actors, (key) => node.send(addressOf(key), ADD));
  await node.runUntilIdle();
  const bytes = liveBytes() - before;
  checkCount('The number of active actors', node.activeActors, actors);
  await stopNode(node);
  return bytes / actors;
}

function bytesPerXStateActor(actors: number): number {
  const before = liveBytes();
  const all = Array.from({ length: actors }, () => xstate.createActor(counterMachine).start());
  for (const actor of all) actor.send(X_ADD);
  const bytes = liveBytes() - before;
  checkCount(
    'The number of actors at 1',
    all.filter((actor) => actor.getSnapshot().context.count === 1).length,
    actors,
  );
  return bytes / actors;
}

/** What the heap grows by for each counter that has taken one event, the store's caches included. */
export async function run(setting: Setting): Promise<Row[]> {
  const actors = sized(10_000, setting);
  let round = 0;
  const bytes = await alternate(
    {
      ours: () => bytesPerActivation(join(setting.directory, String(round++)), actors),
      xstate: () => bytesPerXStateActor(actors),
    },
    3,
  );
  const row = {
    name: `Heap per active actor, ${counted(actors)} actors`,
    unit: 'B',
    samples: bytes.ours,
  } as const;
  return [
    { ...row, target: { atMost: 1750 } },
    { ...row, against: { label: 'XState actor', samples: bytes.xstate }, target: { atMost: 0.5 } },
  ];
}
