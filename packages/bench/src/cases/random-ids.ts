import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { alternate, callsPerSecond, fill } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { Workload } from '../subjects/counter.js';
import { vertepCounters } from '../subjects/vertep.js';

/** Every message has an id that must be looked up, in an index that is already large. */
export async function run(setting: Setting): Promise<Row[]> {
  const entries = sized(1_000_000, setting);
  const full = new Workload(await vertepCounters(join(setting.directory, 'full'), randomUUID), 1000);
  await fill(entries, full.next);
  const fresh = new Workload(await vertepCounters(join(setting.directory, 'fresh')), 1000);
  await fresh.warmUp();
  const rates = await alternate({
    full: () => callsPerSecond(full.next),
    fresh: () => callsPerSecond(fresh.next),
  });
  for (const workload of [full, fresh]) await workload.finish();
  return [
    {
      name: `Random caller ids, ${counted(entries)} entries stored`,
      unit: '/s',
      samples: rates.full,
      against: { label: 'own ids, new store', samples: rates.fresh },
      target: { atLeast: 0.85 },
    },
  ];
}
