import { TiramemsuBackend, createNode, readScxml } from 'vertep';
import { diskBytes } from '../measure/memory.js';
import { CALLERS, checkCount, drive } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { COUNTER } from '../subjects/charts.js';
import { ADD, TYPE, addressOf, stopNode, storedValue } from '../subjects/vertep.js';

const KEPT_ENTRIES = 1000;

/** Ticks one actor at full rate up to a count, and gives the size of the closed directory. Nothing shrinks the file. */
async function megabytesAt(directory: string, from: number, ticks: number): Promise<number> {
  const node = createNode({ storage: await TiramemsuBackend.open(directory) });
  await node.registerType(TYPE, readScxml(COUNTER).chart, { retain: { entries: KEPT_ENTRIES } });
  await node.start();
  await drive(
    CALLERS,
    (started) => from + started < ticks,
    () => node.send(addressOf(0), ADD),
  );
  await node.runUntilIdle();
  checkCount('The count', await storedValue(node, addressOf(0), 'count'), ticks);
  await stopNode(node);
  return diskBytes(directory) / 1e6;
}

/** Compaction must keep up with the actor, and the space that it frees must be used again. */
export async function run(setting: Setting): Promise<Row[]> {
  const [few, many] = [sized(100_000, setting), sized(1_000_000, setting)];
  const before = await megabytesAt(setting.directory, 0, few);
  return [
    {
      name: `Disk of one actor that keeps ${counted(KEPT_ENTRIES)} entries, after ${counted(many)} ticks`,
      unit: 'MB',
      samples: [await megabytesAt(setting.directory, few, many)],
      against: { label: `after ${counted(few)}`, samples: [before] },
      target: { atMost: 1.25 },
    },
  ];
}
