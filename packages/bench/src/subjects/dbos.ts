import type { Counters } from './counter.js';
import { APPROVAL, type Orders, PAUSE_MS, type RunJob } from './order.js';
import { loadPeer } from './peers.js';

interface Dbos {
  setConfig(config: object): void;
  registerWorkflow<Body>(body: Body, config: { name: string }): Body;
  startWorkflow(
    workflow: () => Promise<string>,
    params: { workflowID: string },
  ): () => Promise<{ getResult(): Promise<string> }>;
  runStep<Result>(body: () => Promise<Result>, config: { name: string }): Promise<Result>;
  send(workflowId: string, message: string, topic: string): Promise<void>;
  recv(topic: string): Promise<string>;
  sleep(ms: number): Promise<void>;
  listWorkflows(filter: { status: string }): Promise<unknown[]>;
  launch(): Promise<void>;
  shutdown(): Promise<void>;
}

interface Pool {
  query(sql: string, values?: unknown[]): Promise<{ rows: { count: number }[] }>;
  end(): Promise<void>;
}

const ADD =
  'INSERT INTO counters VALUES ($1, $2) ON CONFLICT (key) DO UPDATE SET count = counters.count + $2';

function configuredDbos(url: string): Dbos {
  // These variables could point DBOS at its hosted service or at a telemetry collector.
  for (const name of Object.keys(process.env)) if (name.startsWith('DBOS_')) delete process.env[name];
  const { DBOS } = loadPeer<{ DBOS: Dbos }>('@dbos-inc/dbos-sdk');
  DBOS.setConfig({ name: 'bench', systemDatabaseUrl: url, enableOTLP: false, logLevel: 'error' });
  return DBOS;
}

/** Counters as rows, and each addition as a DBOS workflow of one step. */
export async function dbosCounters(url: string): Promise<Counters> {
  const DBOS = configuredDbos(url);
  const pool = new (loadPeer<{ Pool: new (config: object) => Pool }>('pg').Pool)({ connectionString: url });
  await pool.query('CREATE TABLE counters (key integer PRIMARY KEY, count integer NOT NULL)');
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

/** Each order as a DBOS workflow, and each job as one of its steps. */
export async function dbosOrders(url: string, runJob: RunJob): Promise<Orders> {
  const DBOS = configuredDbos(url);
  const step = (name: string, input: string): Promise<string> =>
    DBOS.runStep(() => runJob(name, input), { name });
  const order = DBOS.registerWorkflow(
    async () => {
      const reserved = await step('reserve', await DBOS.recv('approve'));
      const charged = await step('charge', reserved);
      await DBOS.sleep(PAUSE_MS);
      return step('ship', charged);
    },
    { name: 'order' },
  );
  await DBOS.launch();
  return {
    async place(key) {
      const workflowID = `order-${key}`;
      const handle = await DBOS.startWorkflow(order, { workflowID })();
      await DBOS.send(workflowID, APPROVAL, 'approve');
      return handle.getResult();
    },
    completed: async () => (await DBOS.listWorkflows({ status: 'SUCCESS' })).length,
    close: () => DBOS.shutdown(),
  };
}
