import { join } from 'node:path';
import { alternate, callsPerSecond } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { Workload } from '../subjects/counter.js';
import { vertepCounters } from '../subjects/vertep.js';
import { xstateCounters } from '../subjects/xstate-sqlite.js';

/** The durable counter on tiramemsu, beside XState saving snapshots with better-sqlite3. */
export async function run(setting: Setting): Promise<Row[]> {
  const keys = sized(1000, setting);
  const path = (name: string): string => join(setting.directory, name);
  const ours = new Workload(await vertepCounters(path('vertep')), keys);
  const grouped = new Workload(xstateCounters(path('grouped.db'), 'grouped'), keys);
  const single = new Workload(xstateCounters(path('single.db'), 'per-event'), keys);
  for (const workload of [ours, grouped, single]) await workload.warmUp();
  const rates = await alternate({
    ours: () => callsPerSecond(ours.next),
    grouped: () => callsPerSecond(grouped.next),
    single: () => callsPerSecond(single.next),
  });
  for (const workload of [ours, grouped, single]) await workload.finish();
  const row = { name: `Durable counter, ${counted(keys)} keys`, unit: '/s', samples: rates.ours } as const;
  return [
    {
      ...row,
      against: { label: 'XState + SQLite, group commit', samples: rates.grouped },
      target: { atLeast: 1 },
    },
    {
      ...row,
      against: { label: 'XState + SQLite, commit per event', samples: rates.single },
      target: { atLeast: 5 },
    },
  ];
}
