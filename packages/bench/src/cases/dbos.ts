import { randomUUID } from 'node:crypto';
import { PostgresBackend } from 'vertep';
import { type Child, withChild } from '../measure/child.js';
import { alternate, callsPerSecond, medianLatencyMs } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { Workload } from '../subjects/counter.js';
import type * as DbosProcess from '../subjects/dbos-process.js';
import { vertepCounters } from '../subjects/vertep.js';

/** Long enough for DBOS to answer each caller several times. */
const ROUND_MS = 3000;

/** The durable counter on tiramemsu and on PostgreSQL, beside DBOS on the same server. */
export function run(setting: Setting): Promise<Row[]> {
  return withChild(
    new URL('../subjects/dbos-process.js', import.meta.url),
    (dbos: Child<typeof DbosProcess>) => measure(dbos, setting),
  );
}

async function measure(dbos: Child<typeof DbosProcess>, setting: Setting): Promise<Row[]> {
  const keys = sized(1000, setting);
  const tiramemsu = new Workload(await vertepCounters(setting.directory), keys);
  const postgres = new Workload(
    await vertepCounters(await PostgresBackend.open(setting.postgresUrl), randomUUID),
    keys,
  );
  for (const workload of [tiramemsu, postgres]) await workload.warmUp();
  await dbos.call('start', setting.postgresUrl, keys);
  const rates = await alternate({
    tiramemsu: () => callsPerSecond(tiramemsu.next, ROUND_MS),
    postgres: () => callsPerSecond(postgres.next, ROUND_MS),
    dbos: () => dbos.call('rate', ROUND_MS),
  });
  const latencies = await alternate({
    tiramemsu: () => medianLatencyMs(tiramemsu.next, ROUND_MS),
    dbos: () => dbos.call('latency', ROUND_MS),
  });
  for (const workload of [tiramemsu, postgres]) await workload.finish();
  await dbos.call('finish');
  const loaded = { unit: '/s', against: { label: 'DBOS on PostgreSQL', samples: rates.dbos } } as const;
  return [
    {
      ...loaded,
      name: `Counter on SQLite, ${counted(keys)} keys`,
      samples: rates.tiramemsu,
      target: { atLeast: 50 },
    },
    { ...loaded, name: 'Counter with ids on PostgreSQL', samples: rates.postgres, target: { atLeast: 60 } },
    {
      name: 'One caller on SQLite, p50',
      unit: 'ms',
      samples: latencies.tiramemsu,
      against: { label: 'DBOS on PostgreSQL', samples: latencies.dbos },
      target: { atMost: 1 / 8 },
    },
  ];
}
