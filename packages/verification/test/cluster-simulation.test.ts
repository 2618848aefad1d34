import { execFileSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { simulateCluster } from '../src/sim/cluster/simulate.js';
import { plant } from '../src/sim/mutants/mutants.js';

const PACKAGES = fileURLToPath(new URL('../..', import.meta.url));
const COPIED = ['store', 'runtime', 'cluster', 'verification'];
const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const SEEDS = 60;
const TIMEOUT_MS = 300_000;

const MUTANTS = [
  {
    name: 'the store checks no fence',
    file: 'store/dist/memory/memory-store.js',
    find: 'fencing.epoch < ',
    replace: 'false && fencing.epoch < ',
    check: 'fencing',
  },
  {
    name: 'a node answers a read from memory',
    file: 'runtime/dist/history/read.js',
    find: 'const head = await parts.storage.head(actor);\n    const activation',
    replace: `const held = parts.activations.find(actor);
      if (held?.state?.position && held.clean) return look(held.state, child);
      const head = await parts.storage.head(actor);
      const activation`,
    check: 'fresh-read',
  },
  {
    name: 'a forwarded message overtakes stored mail',
    file: 'cluster/dist/routing/router.js',
    find: 'afterStoredMail: !synced.has(memberId)',
    replace: 'afterStoredMail: false',
    check: 'in-order',
  },
];

const sim = (packages, ...args) =>
  spawnSync(process.execPath, [join(packages, 'verification/dist/sim/cluster/main.js'), ...args], {
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
  });

/** Copies of some built packages, which import each other. All else that they import stays where it is. */
function scratchCopy() {
  const scratch = mkdtempSync(join(tmpdir(), 'vertep-cluster-mutant-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  for (const name of COPIED) {
    for (const part of ['dist', 'package.json'])
      cpSync(join(PACKAGES, name, part), join(scratch, name, part), { recursive: true });
    const [from, to] = [PACKAGES, scratch].map((root) => join(root, name, 'node_modules'));
    mkdirSync(join(to, '@vertep'), { recursive: true });
    for (const other of readdirSync(from))
      if (other !== '@vertep') symlinkSync(join(from, other), join(to, other));
    for (const sibling of readdirSync(join(from, '@vertep')))
      symlinkSync(join(COPIED.includes(sibling) ? scratch : PACKAGES, sibling), join(to, '@vertep', sibling));
  }
  return scratch;
}

async function traceOf(seed) {
  const lines = [];
  await simulateCluster(seed, (line) => lines.push(line));
  return lines;
}

test('three nodes keep every guarantee over a fixed set of seeds', { timeout: TIMEOUT_MS }, () => {
  const { stdout, status } = sim(PACKAGES, '--seeds', String(SEEDS));
  expect(status, stdout).toBe(0);
  expect(Number(/turns (\d+), faults \d+, violations 0\n$/.exec(stdout)[1])).toBeGreaterThan(SEEDS * 30);
  for (const fault of ['cut off from peers', 'one-way', 'paused', 'crash', 'clock jumps', 'downs itself'])
    expect(stdout).toContain(fault);
});

test('a seed of the cluster repeats exactly, whatever ran before it', async () => {
  const first = await traceOf(3);
  expect(await traceOf(4)).not.toEqual(first);
  expect(await traceOf(3)).toEqual(first);
  expect(first.length).toBeGreaterThan(50);
});

test.each(MUTANTS)('a planted bug is caught: $name', { timeout: TIMEOUT_MS }, (mutant) => {
  const scratch = scratchCopy();
  // The build may have joined a package's modules into its index, where a bug planted in one would not run.
  const [name] = mutant.file.split('/');
  const emit = ['-p', join(PACKAGES, name), '--noCheck', '--outDir', join(scratch, name, 'dist')];
  execFileSync(process.execPath, [TSC, ...emit]);
  const path = join(scratch, mutant.file);
  writeFileSync(path, plant(mutant, readFileSync(path, 'utf8')));
  const { stdout, stderr } = sim(scratch, '--seeds', '300', '--bail');
  expect(stdout, stderr).toMatch(new RegExp(`^seed \\d+ violates ${mutant.check}:`, 'm'));
});
