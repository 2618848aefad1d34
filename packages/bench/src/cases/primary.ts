import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { PostgresBackend } from 'vertep';
import { CALLERS, drive } from '../measure/rounds.js';
import { type Row, type Setting, sized } from '../measure/row.js';
import { Workload } from '../subjects/counter.js';
import { vertepCounters } from '../subjects/vertep.js';

interface Totals {
  commits: number;
  rows: number;
  walBytes: number;
  busyMs: number;
}

const TOTALS = `
  SELECT pg_snapshot_xmax(pg_current_snapshot())::text::float8 AS commits,
    (tup_inserted + tup_updated + tup_deleted)::float8 AS rows,
    (pg_current_wal_lsn() - '0/0')::float8 AS "walBytes", active_time AS "busyMs"
  FROM pg_stat_database WHERE datname = current_database()`;

const OTHER_SESSIONS = `SELECT FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()`;

/** What a turn of the counter with ids costs the PostgreSQL server, by the server's own statistics. */
export async function run(setting: Setting): Promise<Row[]> {
  const turns = sized(100_000, setting);
  const client = new pg.Client(setting.postgresUrl);
  await client.connect();
  const count = async (calls: number, schema: string): Promise<Totals> => {
    const before = await totalsOf(client);
    const storage = await PostgresBackend.open(setting.postgresUrl, { schema });
    const workload = await new Workload(await vertepCounters(storage, randomUUID), 1000).warmUp();
    await drive(CALLERS, (started) => started < calls, workload.next);
    await workload.finish();
    return difference(await totalsOf(client), before);
  };
  // Making the store, warming up and checking cost both runs the same.
  const { commits, rows, walBytes, busyMs } = difference(await count(turns, 'long'), await count(0, 'short'));
  await client.end();
  const name = 'PostgreSQL, for 1,000 turns';
  const perThousand = (total: number): number[] => [(1000 * total) / turns];
  return [
    { name, unit: 'commits', samples: perThousand(commits) },
    { name: `${name}: written`, unit: 'rows', samples: perThousand(rows) },
    { name: `${name}: WAL`, unit: 'B', samples: perThousand(walBytes) },
    { name: `${name}: in statements`, unit: 'ms', samples: perThousand(busyMs) },
  ];
}

/** A session reports its last statistics as it ends, so this waits for the others to go. */
async function totalsOf(client: pg.Client): Promise<Totals> {
  while ((await client.query(OTHER_SESSIONS)).rowCount! > 0) await sleep(100);
  await sleep(100);
  return (await client.query<Totals>(TOTALS)).rows[0]!;
}

function difference(after: Totals, before: Totals): Totals {
  return {
    commits: after.commits - before.commits,
    rows: after.rows - before.rows,
    walBytes: after.walBytes - before.walBytes,
    busyMs: after.busyMs - before.busyMs,
  };
}
