import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '@vertep/core';
import { runClusterFaults } from './cluster.js';
import { runFlips, runTruncations } from './disk/damage.js';
import { fileSizeLimit, mountSmallDisk, runFullDisk } from './disk/full-disk.js';
import { runKills } from './disk/kills.js';
import { runJobKills } from './jobs.js';

const KILLS = 200;
const DAMAGED_COPIES = 25;
const JOB_PLAN = { actors: 334, rounds: 20, kills: 12 };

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

const RUNS: Record<string, () => Promise<boolean>> = {
  kills: () => inScratch(`${KILLS} SIGKILLs`, (directory) => runKills(directory, KILLS)),
  'full-disk': () => inScratch('A full disk', fillDisk),
  truncation: () =>
    inScratch(`${DAMAGED_COPIES} truncated files`, (directory) => runTruncations(directory, DAMAGED_COPIES)),
  flip: () =>
    inScratch(`${DAMAGED_COPIES} flipped bytes`, (directory) => runFlips(directory, DAMAGED_COPIES)),
  cluster: runClusterFaults,
  jobs: () => report('Jobs on three nodes', () => runJobKills(JOB_PLAN)),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(RUNS);
if (names.every((name) => Object.hasOwn(RUNS, name))) {
  let failures = 0;
  for (const name of names) if (!(await RUNS[name]!())) failures++;
  console.log(`runs ${names.length}, failures ${failures}`);
  process.exitCode = failures > 0 ? 1 : 0;
} else {
  console.error(`Usage: npm run faults -- [${Object.keys(RUNS).join('|')}]...`);
  process.exitCode = 2;
}
