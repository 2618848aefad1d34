// Three nodes, a primary and its synchronous standby, under cuts. It runs inside a network namespace of its own.
import { execFileSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { type RunningServer, freePort, startStandby } from '../../programs/postgres.js';
import { Random } from '../../sim/world/random.js';
import { Load } from '../rig/load.js';
import { Rig, waitUntil } from '../rig/rig.js';
import { Firewall, type Host } from './firewall.js';
import { Reader } from './reader.js';

const FIRST_GID = 60_001;
const cutMs = Number(process.argv[2]);

if (Object.keys(networkInterfaces()).join() !== 'lo')
  throw new Error('Run this as npm run faults -- partitions.');

async function query({ url }: RunningServer, sql: string): Promise<unknown[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query<object>(sql).finally(() => client.end())).rows;
}

async function startSynchronousStandby(primary: RunningServer): Promise<RunningServer> {
  const standby = await startStandby(primary);
  await query(primary, "ALTER SYSTEM SET synchronous_standby_names = '*'");
  await query(primary, 'SELECT pg_reload_conf()');
  const synchronous = "SELECT FROM pg_stat_replication WHERE sync_state = 'sync'";
  await waitUntil('the standby is synchronous', async () => (await query(primary, synchronous)).length > 0);
  return standby;
}

async function run(): Promise<string> {
  await using rig = await Rig.start();
  await using standbyServer = await startSynchronousStandby(rig.postgres);
  const gid = Number(execFileSync('id', ['-g', 'postgres'], { encoding: 'utf8' }));
  const primary = { gid, port: rig.postgres.port };
  const standby = { gid, port: standbyServer.port };
  const nodes: Host[] = [];
  for (let index = 0; index < 3; index++) nodes.push({ gid: FIRST_GID + index, port: await freePort() });
  const firewall = new Firewall([primary, ...nodes]);
  for (const [index, node] of nodes.entries()) {
    const listen = `127.0.0.1:${node.port}`;
    await rig.join(`node-${index + 1}`, { url: rig.postgres.url, listen, advertise: listen, gid: node.gid });
  }
  await rig.fill();
  using load = new Load({ keys: 48, messagesPerKey: Infinity, pauseMs: 40, gateways: () => rig.members });
  const reader = new Reader(rig.members, load);

  const [a, b, c] = nodes as [Host, Host, Host];
  const random = new Random(1);
  const cuts: (() => void | Promise<void>)[] = [
    () => firewall.separate(a, [b, c, primary]),
    () => firewall.separate(b, [a, c]),
    () => firewall.separate(c, [primary]),
    // Its commits land, and it never hears so.
    () => firewall.drop(primary, a),
    () => [a, c].forEach((other) => firewall.drop(other, b)),
    async () => {
      for (const endMs = performance.now() + 2 * cutMs; performance.now() < endMs; firewall.heal()) {
        await sleep(random.between(100, 1000));
        const node = random.pick(nodes);
        firewall.separate(
          node,
          [...nodes, primary].filter((other) => other !== node && random.chance(0.7)),
        );
        await sleep(random.between(200, 3500));
      }
    },
    async () => {
      // The primary first loses its standby, so that it holds commits which the standby never gets.
      firewall.separate(primary, [standby]);
      await sleep(cutMs / 2);
      firewall.separate(primary, nodes);
      await query(standbyServer, 'SELECT pg_promote()');
      firewall.move(primary, standby);
    },
  ];
  for (const cut of cuts) {
    await load.served();
    const { dropped } = firewall;
    await Promise.all([cut(), sleep(cutMs)]);
    firewall.heal();
    if (firewall.dropped === dropped) throw new Error(`Cut ${cuts.indexOf(cut) + 1} dropped no packet.`);
  }
  await load.served();
  await Promise.all([load.finish(), reader.finish()]);
  const problems = [...reader.problems, ...(await rig.audit(load.acknowledged, standbyServer.url))];
  if (problems.length > 0) throw new Error(problems.slice(0, 10).join('\n'));
  return `${cuts.length} kinds of cut, ${load.total} acknowledged messages and ${reader.reads} reads; none lost, repeated or stale`;
}

console.log(await run());
