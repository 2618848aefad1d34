import { PostgresBackend } from 'vertep';
import { alternate, callsPerSecond, medianLatencyMs } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { Workload } from '../subjects/counter.js';
import { dbosCounters } from '../subjects/dbos.js';
import { vertepCounters } from '../subjects/vertep.js';

/** The durable counter on tiramemsu and on PostgreSQL, beside DBOS on the same server. */
export async function run(setting: Setting): Promise<Row[]> {
  const keys = sized(1000, setting);
  const tiramemsu = new Workload(await vertepCounters(setting.directory), keys);
  const postgres = new Workload(await vertepCounters(await PostgresBackend.open(setting.postgresUrl)), keys);
  const dbos = new Workload(await dbosCounters(setting.postgresUrl), keys);
  const rates = await alternate({
    tiramemsu: () => callsPerSecond(tiramemsu.next),
    postgres: () => callsPerSecond(postgres.next),
    dbos: () => callsPerSecond(dbos.next),
  });
  const latencies = await alternate({
    tiramemsu: () => medianLatencyMs(tiramemsu.next),
    dbos: () => medianLatencyMs(dbos.next),
  });
  for (const workload of [tiramemsu, postgres, dbos]) await workload.finish();
  const loaded = { unit: '/s', against: { label: 'DBOS', samples: rates.dbos } } as const;
  return [
    {
      ...loaded,
      name: `Durable counter, ${counted(keys)} keys`,
      samples: rates.tiramemsu,
      target: { atLeast: 50 },
    },
    { ...loaded, name: 'Durable counter on PostgreSQL', samples: rates.postgres, target: { atLeast: 20 } },
    {
      name: 'One caller, p50',
      unit: 'ms',
      samples: latencies.tiramemsu,
      against: { label: 'DBOS', samples: latencies.dbos },
      target: { atMost: 1 / 8 },
    },
  ];
}
