import { setTimeout as sleep } from 'node:timers/promises';
import { openLoopLatenciesMs, percentile } from '../measure/open-loop.js';
import { alternate, callsPerSecond } from '../measure/rounds.js';
import { type Row, type Setting, median, sized } from '../measure/row.js';
import { Workload } from '../subjects/counter.js';
import { vertepCounters } from '../subjects/vertep.js';

/** The counter at half of its peak rate, open loop, for long enough to meet checkpoints and the indexing of ids. */
export async function run(setting: Setting): Promise<Row[]> {
  const seconds = sized(60, setting);
  const workload = await new Workload(await vertepCounters(setting.directory), 1000).warmUp();
  const { peak } = await alternate({ peak: () => callsPerSecond(workload.next) });
  const latenciesMs = await openLoopLatenciesMs(workload.next, median(peak) / 2, sleep(seconds * 1000));
  await workload.finish();
  return [
    {
      name: `Half the peak rate for ${seconds} s: p99.9`,
      unit: 'ms',
      samples: [percentile(latenciesMs, 99.9)],
      against: { label: 'p50', samples: [percentile(latenciesMs, 50)] },
      target: { atMost: 20 },
    },
  ];
}
