import { diskBytes } from '../measure/memory.js';
import { CALLERS, drive } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { Workload } from '../subjects/counter.js';
import { vertepCounters } from '../subjects/vertep.js';

/** The whole closed directory, with its indexes, snapshots and state history, over the number of entries. */
export async function run(setting: Setting): Promise<Row[]> {
  const entries = sized(150_000, setting);
  const workload = new Workload(await vertepCounters(setting.directory), 1000);
  await drive(CALLERS, (started) => started < entries, workload.next);
  await workload.finish();
  const samples = [diskBytes(setting.directory) / entries];
  return [
    { name: `Disk per entry, ${counted(entries)} entries`, unit: 'B', samples, target: { atMost: 170 } },
  ];
}
