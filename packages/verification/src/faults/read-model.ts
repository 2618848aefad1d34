import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { READ_MODEL_TABLE, amountOf, meterAt } from './rig/read-model.js';
import { Rig, waitUntil } from './rig/rig.js';

/** The size of a run. Each actor gets one message in each round. */
export interface ReadModelPlan {
  actors: number;
  rounds: number;
  /** They are spread evenly over the messages, and take turns: all nodes are killed, PostgreSQL crashes, one node is killed. */
  faults: number;
}

const KEYS_PER_ORDER = 100;
const CLIENTS = 4;

/**
 * Keeps a table from a subscription while nodes are killed and PostgreSQL restarts, and says what came of it.
 * @throws unless the table ends up exact, with each change applied once.
 */
export async function runReadModelFaults({ actors, rounds, faults }: ReadModelPlan): Promise<string> {
  await using rig = await Rig.start();
  await query(rig, READ_MODEL_TABLE);
  await rig.fill();
  const subscribeAll = (): Promise<unknown> =>
    Promise.all(rig.members.map((member) => member.ask({ do: 'subscribe' })));
  await subscribeAll();

  const keys = Array.from({ length: actors }, (_, key) => key);
  const orders = Array.from({ length: rounds }, (_, round) =>
    keys
      .filter((key) => key % KEYS_PER_ORDER === 0)
      .map((key) => ({ keys: keys.slice(key, key + KEYS_PER_ORDER), round })),
  ).flat();
  const counts = { kills: 0, restarts: 0, whileBehind: 0 };
  const applied = async (): Promise<number> =>
    (await query<{ sum: number }>(rig, 'SELECT coalesce(sum(applied), 0)::integer AS sum FROM meters'))[0]!
      .sum;

  let [begun, acknowledged] = [0, 0];
  async function sendUpTo(end: number): Promise<void> {
    while (begun < end) {
      const order = orders[begun++]!;
      let attempt = begun;
      await waitUntil('a batch of sends is acknowledged', async () => {
        const member = rig.members[attempt++ % rig.members.length];
        return (
          (await member?.ask({ do: 'add', ...order }).then(
            () => true,
            () => sleep(200, false),
          )) ?? false
        );
      });
      acknowledged += order.keys.length;
    }
  }

  async function strike(fault: number, before: number): Promise<void> {
    await waitUntil('more is acknowledged', () => acknowledged > before);
    if (acknowledged > (await applied())) counts.whileBehind++;
    if (fault % 3 === 1) {
      await rig.postgres.restart(counts.restarts++ % 2 === 0 ? 'immediate' : 'fast');
      return;
    }
    const victims = rig.members.slice(0, fault % 3 === 0 ? 3 : 1);
    for (const victim of victims) victim.signal('SIGKILL');
    await Promise.all(victims.map(({ exited }) => exited));
    await Promise.all(victims.map(() => rig.addMember()));
    await subscribeAll();
    counts.kills += victims.length;
  }

  for (let fault = 0; fault < faults; fault++) {
    const end = Math.ceil((orders.length * (fault + 1)) / faults);
    await Promise.all([strike(fault, acknowledged), ...Array.from({ length: CLIENTS }, () => sendUpTo(end))]);
    // The next fault should find the subscription running again, and not waiting for a lease to end.
    await waitUntil('the table catches up', async () => (await applied()) >= acknowledged);
  }

  const rows = new Map(
    (await query<{ address: string }>(rig, 'SELECT * FROM meters')).map((row) => [row.address, row]),
  );
  const problems = rig.crashes();
  for (const key of keys) {
    const total = Array.from({ length: rounds }, (_, round) => amountOf(key, round)).reduce((a, b) => a + b);
    const address = meterAt(key);
    const wanted = {
      address,
      position: rounds,
      total,
      state: total % 10 >= 5 ? 'high' : 'low',
      applied: rounds,
    };
    const [got, exact] = [rows.get(address), wanted].map((row) => JSON.stringify(row));
    if (got !== exact) problems.push(`The table has ${got}, not ${exact}.`);
  }
  if (counts.whileBehind === 0) problems.push('No fault found the table behind, so the run shows nothing.');
  if (problems.length > 0)
    throw new Error(`${problems.length} problems:\n${problems.slice(0, 10).join('\n')}`);
  return `${rows.size} rows are exact after ${acknowledged} changes, ${counts.kills} SIGKILLs and ${counts.restarts} restarts of PostgreSQL; ${counts.whileBehind} of ${faults} faults struck while the table was behind`;
}

/** Each has a connection of its own, since a restart would break a kept one. */
async function query<Row extends object>({ postgres }: Rig, sql: string): Promise<Row[]> {
  const client = new pg.Client(postgres.url);
  await client.connect();
  try {
    return (await client.query<Row>(sql)).rows;
  } finally {
    await client.end();
  }
}
