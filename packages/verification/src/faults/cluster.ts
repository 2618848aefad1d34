import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { messageOf } from '@vertep/core';
import { hasPostgres } from '../programs/postgres.js';
import { Load } from './rig/load.js';
import type { MemberProcess } from './rig/member-process.js';
import { Rig } from './rig/rig.js';
import type { View } from './rig/workload.js';

/** Something that happens to one of three members, and how soon its actors must serve again. */
interface Fault {
  name: string;
  targetMs: number;
  begin(victim: MemberProcess, rig: Rig): Promise<unknown>;
}

async function end(victim: MemberProcess, signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
  victim.signal(signal);
  await victim.exited;
}

const FAULTS: Fault[] = [
  { name: 'SIGTERM', targetMs: 500, begin: (victim) => end(victim, 'SIGTERM') },
  { name: 'SIGKILL', targetMs: 1000, begin: (victim) => end(victim, 'SIGKILL') },
  { name: 'SIGSTOP', targetMs: 3000, begin: async (victim) => victim.signal('SIGSTOP') },
  {
    name: 'Cut off from peers and store',
    targetMs: 3000,
    begin: async ({ name }, { cut }) => [cut.peers.add(name), cut.store.add(name)],
  },
  {
    name: 'Cut off from peers only',
    targetMs: 8000,
    // For longer than it takes the others to call it failed.
    begin: ({ name }, { cut }) => sleep(9000, cut.peers.add(name)),
  },
];

const STORM = { keys: 500, messagesPerKey: 100, pauseMs: 200 };
const STORM_LIMIT_MS = 130_000;
const RESTART_INTERVALS_MS = [5000, 8000, 6000, 10_000, 7000, 9000];

const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;

function report(name: string, result: string, target: string, ok: boolean): boolean {
  console.log(`| ${name} | ${result} | ${target} | ${ok ? 'ok' : 'FAILED'} |`);
  return ok;
}

async function reportAudit(name: string, rig: Rig, load: Load): Promise<boolean> {
  await load.finish();
  const problems = await rig.audit(load.acknowledged);
  for (const problem of problems.slice(0, 10)) console.error(problem);
  const result = `${load.total} acknowledged, ${problems.length} problems`;
  return report(name, result, 'none lost, doubled or out of order', problems.length === 0);
}

async function runTakeovers(): Promise<boolean> {
  await using rig = await Rig.start();
  await rig.fill();
  let victim: MemberProcess | undefined;
  const gateways = (): MemberProcess[] => rig.members.filter((member) => member !== victim);
  using load = new Load({ keys: 64, messagesPerKey: 100_000, pauseMs: 40, gateways });
  const verdicts: boolean[] = [];
  for (const fault of FAULTS) {
    const chosen = (victim = rig.members[0]!);
    await sleep(1000);
    const outageMs = await load.outageMs(() => fault.begin(chosen, rig));
    verdicts.push(report(fault.name, seconds(outageMs), seconds(fault.targetMs), outageMs <= fault.targetMs));
    // A victim that is still there comes back, with its old leases and whatever it had in flight.
    chosen.signal('SIGCONT');
    rig.cut.peers.clear();
    rig.cut.store.clear();
    await rig.fill();
  }
  return (await reportAudit('The journals after these', rig, load)) && !verdicts.includes(false);
}

/** Loads a healthy cluster fully, and fails if any shard changes hands. Gives a line for the report. */
export async function runFullLoad(forMs: number): Promise<string> {
  await using rig = await Rig.start();
  await rig.fill();
  const epochs = async (): Promise<number> =>
    (await rig.members[0]!.ask<View>({ do: 'view', keys: 0 })).epochs;
  const before = await epochs();
  const counts = await Promise.all(rig.members.map((member) => member.ask<number>({ do: 'flood', forMs })));
  const grants = (await epochs()) - before;
  if (grants > 0)
    throw new Error(`${grants} shards were taken over.\n${rig.members.map(({ log }) => log).join('')}`);
  return `${counts.reduce((sum, count) => sum + count)} messages in ${seconds(forMs)}, and no takeover`;
}

async function runRestarts(): Promise<boolean> {
  await using rig = await Rig.start();
  await rig.fill();
  using load = new Load({ ...STORM, gateways: () => rig.members });
  const startMs = performance.now();
  let restarts = 0;
  for (let dueMs = startMs; !load.isFinished; restarts++) {
    if (performance.now() - startMs > STORM_LIMIT_MS)
      throw new Error(`Only ${load.total} messages were done in time.`);
    dueMs += RESTART_INTERVALS_MS[restarts % RESTART_INTERVALS_MS.length]!;
    await sleep(Math.max(0, dueMs - performance.now()));
    // The server goes down in the middle of the takeover, by turns cleanly and by a crash.
    await end(rig.members[0]!, 'SIGKILL');
    await sleep(900);
    await rig.postgres.restart(restarts % 2 === 0 ? 'immediate' : 'fast');
    await rig.addMember();
  }
  return await reportAudit(`${restarts} PostgreSQL restarts, each with a node killed`, rig, load);
}

/** Puts three node processes on PostgreSQL through faults under load, prints a table, and gives whether all went well. */
export async function runClusterFaults(): Promise<boolean> {
  if (!hasPostgres()) return false;
  console.log('| Fault | Longest wait, or result | Target | |\n|---|---|---|---|');
  let ok = true;
  for (const run of [runTakeovers, runRestarts]) {
    if (!(await run().catch((error: unknown) => report(run.name, messageOf(error), 'finishes', false))))
      ok = false;
  }
  return ok;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exitCode = (await runClusterFaults()) ? 0 : 1;
