import { join } from 'node:path';
import { type Node, Shell } from 'vertep';
import { activationMs } from '../measure/activation.js';
import { liveBytes } from '../measure/memory.js';
import { alternate, checkCount, elapsedMs } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { scxml } from '../subjects/charts.js';
import { addressOf, startNode, stopNode, storedValue } from '../subjects/vertep.js';

/** Ticks that fall due together share a commit. One reminder alone would need a million flushes. */
const REMINDERS = 100;
const PERIOD_MS = 1000;
const EARLY_PERIODS = 100;
const ACTOR = addressOf(0);

const reminder = (index: number): string =>
  `<vt:reminder name="r${index}" period="${PERIOD_MS}ms" event="tick"/>`;

const TICKER = scxml(`
  <datamodel><data id="count" expr="0"/></datamodel>
  <state id="ticking">
    <onentry>${Array.from({ length: REMINDERS }, (_, index) => reminder(index)).join('')}</onentry>
    <transition event="tick"><assign location="count" expr="count + 1"/></transition>
  </state>`);

/** Runs a new actor for some periods of virtual time, and gives its pace and the heap that the process then has. */
async function tick(
  directory: string,
  periods: number,
): Promise<{ node: Node; heapMb: number; perSecond: number }> {
  const node = await startNode(directory, TICKER, { shell: Shell.virtualTime().shell });
  await node.spawn(ACTOR);
  const tookMs = await elapsedMs(() => node.runFor(periods * PERIOD_MS));
  const heapMb = liveBytes() / 1e6;
  checkCount('The number of ticks', await storedValue(node, ACTOR, 'count'), periods * REMINDERS);
  return { node, heapMb, perSecond: (periods * REMINDERS * 1000) / tookMs };
}

/** Neither activation nor memory may grow with the number of ticks that an actor has had. */
export async function run(setting: Setting): Promise<Row[]> {
  const periods = sized(10_000, setting);
  const early = await tick(join(setting.directory, 'early'), EARLY_PERIODS);
  const late = await tick(join(setting.directory, 'late'), periods);
  const times = await alternate({
    late: () => activationMs(late.node, ACTOR),
    early: () => activationMs(early.node, ACTOR),
  });
  for (const { node } of [early, late]) await stopNode(node);
  const after = `after ${counted(periods * REMINDERS)} reminder ticks`;
  const label = `after ${counted(EARLY_PERIODS * REMINDERS)}`;
  const target = { atMost: 2 };
  return [
    {
      name: `Activation ${after}`,
      unit: 'ms',
      samples: times.late,
      against: { label, samples: times.early },
      target,
    },
    {
      name: `Heap ${after}`,
      unit: 'MB',
      samples: [late.heapMb],
      against: { label, samples: [early.heapMb] },
      target,
    },
    { name: 'Reminder ticks of one actor', unit: '/s', samples: [late.perSecond] },
  ];
}
