import type { Counters } from './counter.js';
import { loadPeer } from './peers.js';

interface Dbos {
  setConfig(config: object): void;
  registerWorkflow<Body>(body: Body, config: { name: string }): Body;
  runStep(body: () => Promise<void>, config: { name: string }): Promise<void>;
  launch(): Promise<void>;
  shutdown(): Promise<void>;
}

interface Pool {
  query(sql: string, values?: unknown[]): Promise<{ rows: { count: number }[] }>;
  end(): Promise<void>;
}

const ADD =
  'INSERT INTO counters VALUES ($1, $2) ON CONFLICT (key) DO UPDATE SET count = counters.count + $2';

/** Counters as rows, and each addition as a DBOS workflow of one step. */
export async function dbosCounters(url: string): Promise<Counters> {
  // These variables could point DBOS at its hosted service or at a telemetry collector.
  for (const name of Object.keys(process.env)) if (name.startsWith('DBOS_')) delete process.env[name];
  const { DBOS } = loadPeer<{ DBOS: Dbos }>('@dbos-inc/dbos-sdk');
  const pool = new (loadPeer<{ Pool: new (config: object) => Pool }>('pg').Pool)({ connectionString: url });
  await pool.query('CREATE TABLE counters (key integer PRIMARY KEY, count integer NOT NULL)');
  DBOS.setConfig({ name: 'bench', systemDatabaseUrl: url, enableOTLP: false, logLevel: 'error' });
  const write = async (key: number, by: number): Promise<void> => {
    await pool.query(ADD, [key, by]);
  };
  const add = DBOS.registerWorkflow(
    async (key: number, by: number) => {
      if (by > 0) await DBOS.runStep(() => write(key, by), { name: 'write' });
    },
    { name: 'add' },
  );
  await DBOS.launch();
  return {
    add: (key) => add(key, 1),
    stored: async (key) =>
      (await pool.query('SELECT count FROM counters WHERE key = $1', [key])).rows[0]!.count,
    async close() {
      await DBOS.shutdown();
      await pool.end();
    },
  };
}
