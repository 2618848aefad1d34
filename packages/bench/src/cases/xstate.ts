import { join } from 'node:path';
import { fromXState } from 'vertep';
import { alternate, callsPerSecond } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { Workload } from '../subjects/counter.js';
import { addressOf, countersOn, startNode } from '../subjects/vertep.js';
import { xstateCounters } from '../subjects/xstate-sqlite.js';
import { counterMachine } from '../subjects/xstate.js';

/** One XState machine: on Vertep with its whole history, and saving only its snapshot with better-sqlite3. */
export async function run(setting: Setting): Promise<Row[]> {
  const keys = sized(1000, setting);
  const path = (name: string): string => join(setting.directory, name);
  const node = await startNode(path('vertep'), fromXState(counterMachine));
  const ours = new Workload(countersOn(node, addressOf), keys);
  const grouped = new Workload(xstateCounters(path('grouped.db'), 'grouped'), keys);
  const single = new Workload(xstateCounters(path('single.db'), 'per-event'), keys);
  for (const workload of [ours, grouped, single]) await workload.warmUp();
  const rates = await alternate({
    ours: () => callsPerSecond(ours.next),
    grouped: () => callsPerSecond(grouped.next),
    single: () => callsPerSecond(single.next),
  });
  for (const workload of [ours, grouped, single]) await workload.finish();
  const name = `Counter as an XState machine, ${counted(keys)} keys`;
  const row = { name, unit: '/s', samples: rates.ours } as const;
  return [
    {
      ...row,
      against: { label: 'XState + SQLite, group commit', samples: rates.grouped },
      target: { atLeast: 0.5 },
    },
    {
      ...row,
      against: { label: 'XState + SQLite, commit per event', samples: rates.single },
      target: { atLeast: 5 },
    },
  ];
}
