import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '@vertep/core';
import { runClusterFaults, runFullLoad } from './cluster.js';
import { runFlips, runTruncations } from './disk/damage.js';
import { fileSizeLimit, mountSmallDisk, runFullDisk } from './disk/full-disk.js';
import { runKills } from './disk/kills.js';
import { runFederationKills } from './federation/kills.js';
import { runJobKills } from './jobs.js';
import { canPartition, runPartitions } from './partitions/namespace.js';
import { runPowerCuts } from './power/power-cuts.js';
import { canTrace } from './power/trace.js';
import { runReadModelFaults } from './read-model.js';
import { runSoak } from './soak/soak.js';

const KILLS = 200;
const DAMAGED_COPIES = 25;
const FULL_LOAD_MS = 600_000;
const CUT_MS = 8000;
const POWER_PLAN = { transfers: 400, cuts: 1000 };
const FEDERATION_PLAN = { buyers: 20, requests: 500, kills: 12 };
const JOB_PLAN = { actors: 334, rounds: 20, kills: 12 };
const READ_MODEL_PLAN = { actors: 10_000, rounds: 6, faults: 6 };
const SOAK_PLAN = { durationMs: 1_800_000, ordersPerSecond: 30 };

/** Runs one fault, prints its result, and gives whether it passed. */
async function report(title: string, run: () => Promise<string>): Promise<boolean> {
  try {
    console.log(`ok      ${title}: ${await run()}.`);
    return true;
  } catch (error) {
    console.log(`FAILED  ${title}: ${messageOf(error)}`);
    return false;
  }
}

/** `report`, in a scratch directory that stays if the run fails. */
async function inScratch(title: string, run: (directory: string) => Promise<string>): Promise<boolean> {
  const directory = mkdtempSync(join(tmpdir(), 'vertep-faults-'));
  const passed = await report(title, () => run(directory));
  if (passed) rmSync(directory, { recursive: true });
  else console.log(`        Its files are in ${directory}.`);
  return passed;
}

function fillDisk(directory: string): Promise<string> {
  const disk = mountSmallDisk(directory) ?? fileSizeLimit();
  if (!disk) throw new Error('It needs the right to mount a tmpfs, or prlimit from util-linux.');
  return runFullDisk(directory, disk);
}

function skip(title: string, need: string): boolean {
  console.log(`skipped ${title}: it needs ${need}.`);
  return true;
}

/** The same check must fail where SQLite does not flush, or its passing would show nothing. */
async function cutPower(): Promise<boolean> {
  if (!canTrace()) return skip('Power cuts', 'strace, and the right to trace a child process');
  const withoutFlushes = (directory: string): Promise<string> =>
    runPowerCuts(directory, { ...POWER_PLAN, flushes: 'off' }).then(
      () => Promise.reject(new Error('The check found no loss.')),
      (error: Error) => (error.cause ? `caught. ${error.message}` : Promise.reject(error)),
    );
  const passed = await inScratch('Power cuts', (directory) =>
    runPowerCuts(directory, { ...POWER_PLAN, flushes: 'on' }),
  );
  return (await inScratch('Power cuts with synchronous=OFF', withoutFlushes)) && passed;
}

const RUNS: Record<string, () => Promise<boolean>> = {
  kills: () => inScratch(`${KILLS} SIGKILLs`, (directory) => runKills(directory, KILLS)),
  power: cutPower,
  'full-disk': () => inScratch('A full disk', fillDisk),
  truncation: () =>
    inScratch(`${DAMAGED_COPIES} truncated files`, (directory) => runTruncations(directory, DAMAGED_COPIES)),
  flip: () =>
    inScratch(`${DAMAGED_COPIES} flipped bytes`, (directory) => runFlips(directory, DAMAGED_COPIES)),
  cluster: runClusterFaults,
  federation: () =>
    inScratch('Requests through a relay', (directory) => runFederationKills(directory, FEDERATION_PLAN)),
  'full-load': () => report('Three nodes at full load', () => runFullLoad(FULL_LOAD_MS)),
  partitions: async () =>
    canPartition()
      ? report('Partitions', () => runPartitions(CUT_MS))
      : skip('Partitions', 'nftables, iproute2, and root rights to make a network namespace'),
  jobs: () => report('Jobs on three nodes', () => runJobKills(JOB_PLAN)),
  'read-model': () => report('A read model on three nodes', () => runReadModelFaults(READ_MODEL_PLAN)),
  soak: () => inScratch('A soak of 30 minutes', (directory) => runSoak(directory, SOAK_PLAN)),
};

// The soak runs only when it is named, since it takes longer than all the others together.
const names =
  process.argv.length > 2 ? process.argv.slice(2) : Object.keys(RUNS).filter((name) => name !== 'soak');
if (names.every((name) => Object.hasOwn(RUNS, name))) {
  let failures = 0;
  for (const name of names) if (!(await RUNS[name]!())) failures++;
  console.log(`runs ${names.length}, failures ${failures}`);
  process.exitCode = failures > 0 ? 1 : 0;
} else {
  console.error(`Usage: npm run faults -- [${Object.keys(RUNS).join('|')}]...`);
  process.exitCode = 2;
}
