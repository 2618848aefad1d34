import { PostgresBackend } from 'vertep';
import { type Child, withChild } from '../measure/child.js';
import { alternate } from '../measure/rounds.js';
import type { Row, Setting } from '../measure/row.js';
import type * as DbosProcess from '../subjects/dbos-order-process.js';
import { OrderLoad } from '../subjects/order.js';
import { vertepOrders } from '../subjects/vertep-orders.js';

/** A round also waits for the orders that it has begun, and counts that time. */
const ROUND_MS = 2000;

/** An order of five steps on tiramemsu and on PostgreSQL, beside DBOS on the same server. */
export function run(setting: Setting): Promise<Row[]> {
  return withChild(
    new URL('../subjects/dbos-order-process.js', import.meta.url),
    (dbos: Child<typeof DbosProcess>) => measure(dbos, setting),
  );
}

async function measure(
  dbos: Child<typeof DbosProcess>,
  { directory, postgresUrl, scale }: Setting,
): Promise<Row[]> {
  const roundMs = ROUND_MS * Math.min(scale, 1);
  const database = await PostgresBackend.open(postgresUrl);
  const tiramemsu = await OrderLoad.start((runJob) => vertepOrders(directory, runJob), scale);
  const postgres = await OrderLoad.start((runJob) => vertepOrders(database, runJob), scale);
  await dbos.call('start', postgresUrl, scale);
  const rates = await alternate({
    tiramemsu: () => tiramemsu.rate(roundMs),
    postgres: () => postgres.rate(roundMs),
    dbos: () => dbos.call('rate', roundMs),
  });
  for (const load of [tiramemsu, postgres]) await load.finish();
  await dbos.call('finish');
  const row = { unit: '/s', against: { label: 'DBOS on PostgreSQL', samples: rates.dbos } } as const;
  return [
    { ...row, name: 'Order on SQLite', samples: rates.tiramemsu, target: { atLeast: 25 } },
    { ...row, name: 'Order on PostgreSQL', samples: rates.postgres, target: { atLeast: 15 } },
  ];
}
