import { join } from 'node:path';
import { Shell } from 'vertep';
import { type Child, withChild } from '../measure/child.js';
import { alternate, checkCount, fill } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { scxml } from '../subjects/charts.js';
import { addressOf, countFound, startNode, stopNode } from '../subjects/vertep.js';

const DAY_MS = 86_400_000;

const ALARM = scxml(`
  <state id="waiting">
    <onentry><send event="ring" delay="1d"/></onentry>
    <transition event="ring" target="rung"/>
    <transition event="ping"/>
  </state>
  <state id="rung"/>`);

/** Makes actors whose timers are due in a day. This is not measured, and is quicker with few actors in memory. */
export async function arm(directory: string, actors: number): Promise<void> {
  const node = await startNode(directory, ALARM, { limits: { activeActors: 4000 } });
  await fill(actors, (key) => node.spawn(addressOf(key)));
  await stopNode(node);
}

/** From opening the directory to the first acknowledged send, with recovery done. */
async function startUpMs(directory: string): Promise<number> {
  const startMs = performance.now();
  const node = await startNode(directory, ALARM);
  await node.send(addressOf(0), 'ping');
  await node.runUntilIdle();
  const tookMs = performance.now() - startMs;
  await stopNode(node);
  return tookMs;
}

/** Starts a node two days on, when every timer is overdue. Its process does nothing else, so the peak is its own. */
export async function fire(
  directory: string,
  actors: number,
): Promise<{ peakMb: number; perSecond: number }> {
  const real = Shell.real();
  const startMs = performance.now();
  const node = await startNode(directory, ALARM, { shell: { ...real, now: () => real.now() + 2 * DAY_MS } });
  await node.runUntilIdle();
  const tookMs = performance.now() - startMs;
  const peakMb = (process.resourceUsage().maxRSS * 1024) / 1e6;
  const rung = await countFound(node, { inState: 'rung' });
  checkCount('The number of actors whose timer fired', rung, actors);
  await stopNode(node);
  return { peakMb, perSecond: (actors * 1000) / tookMs };
}

/** Start-up must not depend on how many timers wait, nor memory on how many are due. */
export async function run(setting: Setting): Promise<Row[]> {
  const actors = sized(1_000_000, setting);
  const many = join(setting.directory, 'many');
  const few = join(setting.directory, 'few');
  await withChild(import.meta.url, (child: Child<{ arm: typeof arm }>) => child.call('arm', many, actors));
  await arm(few, 1000);
  const times = await alternate({ many: () => startUpMs(many), few: () => startUpMs(few) }, 9);
  const fired = await withChild(import.meta.url, (child: Child<{ fire: typeof fire }>) =>
    child.call('fire', many, actors),
  );
  return [
    {
      name: `Start-up with ${counted(actors)} timers pending`,
      unit: 'ms',
      samples: times.many,
      against: { label: 'with 1,000', samples: times.few },
      target: { atMost: 2 },
    },
    { name: 'Peak RSS while they all fire', unit: 'MB', samples: [fired.peakMb], target: { atMost: 500 } },
    { name: 'Overdue timers fired', unit: '/s', samples: [fired.perSecond] },
  ];
}
