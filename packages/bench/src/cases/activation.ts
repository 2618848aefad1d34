import { join } from 'node:path';
import type { Node } from 'vertep';
import { activationMs } from '../measure/activation.js';
import { alternate, checkCount, fill } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { COUNTER } from '../subjects/charts.js';
import { ADD, addressOf, startNode, stopNode, storedValue } from '../subjects/vertep.js';

const ACTOR = addressOf(0);

async function counterWith(entries: number, setting: Setting): Promise<Node> {
  const node = await startNode(join(setting.directory, String(entries)), COUNTER);
  await fill(entries, () => node.send(ACTOR, ADD));
  checkCount('The count', await storedValue(node, ACTOR, 'count'), entries);
  return node;
}

/** Both journals end 99 entries after a snapshot, which is the most that activation replays. */
export async function run(setting: Setting): Promise<Row[]> {
  const entries = 100 * sized(1000, setting) + 99;
  const long = await counterWith(entries, setting);
  const short = await counterWith(1099, setting);
  const times = await alternate({
    long: () => activationMs(long, ACTOR),
    short: () => activationMs(short, ACTOR),
  });
  for (const node of [long, short]) await stopNode(node);
  return [
    {
      name: `Activation at ${counted(entries)} entries`,
      unit: 'ms',
      samples: times.long,
      against: { label: 'at 1,099', samples: times.short },
      target: { atMost: 2 },
    },
  ];
}
