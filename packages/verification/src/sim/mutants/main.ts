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
import { MUTANTS, plant } from './mutants.js';

const PACKAGES = fileURLToPath(new URL('../../../..', import.meta.url));
const SEEDS = 150;
const TIMEOUT_MS = 600_000;

/** Copies the built runtime and simulator. All else that they import stays where it is. */
function copyInto(scratch: string): void {
  for (const name of ['runtime', 'verification']) {
    for (const part of ['dist', 'package.json'])
      cpSync(join(PACKAGES, name, part), join(scratch, name, part), { recursive: true });
  }
  // The build joins the runtime's modules into its index. Bugs are planted in the modules, so undo that.
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const emit = ['-p', join(PACKAGES, 'runtime'), '--noCheck', '--outDir', join(scratch, 'runtime/dist')];
  execFileSync(process.execPath, [tsc, ...emit], { stdio: 'inherit' });
  symlinkSync(join(PACKAGES, 'runtime/node_modules'), join(scratch, 'runtime/node_modules'));
  const [from, to] = [
    join(PACKAGES, 'verification/node_modules'),
    join(scratch, 'verification/node_modules'),
  ];
  mkdirSync(join(to, '@vertep'), { recursive: true });
  const siblings = readdirSync(join(from, '@vertep')).map((name) => `@vertep/${name}`);
  for (const name of [...readdirSync(from).filter((each) => each !== '@vertep'), ...siblings])
    symlinkSync(name === '@vertep/runtime' ? join(scratch, 'runtime') : join(from, name), join(to, name));
}

/** The first violation in the seeds, as `seed S violates CHECK`, if there is one. */
function firstViolation(scratch: string, seeds: number): string | undefined {
  const main = join(scratch, 'verification/dist/sim/main.js');
  const run = spawnSync(process.execPath, [main, '--seeds', String(seeds), '--bail'], {
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
  });
  const violation = /^seed \d+ violates [\w-]+/m.exec(run.stdout)?.[0];
  if (run.status === (violation ? 1 : 0)) return violation;
  throw new Error(`The simulator did not finish: ${run.error?.message ?? run.stderr}`);
}

function run(scratch: string): boolean {
  copyInto(scratch);
  const plans = MUTANTS.map((mutant) => {
    const path = join(scratch, 'runtime/dist', mutant.file);
    const original = readFileSync(path, 'utf8');
    return { name: mutant.name, path, original, planted: plant(mutant, original) };
  });
  let caught = 0;
  let lastSeed = 1;
  for (const { name, path, original, planted } of plans) {
    writeFileSync(path, planted);
    const violation = firstViolation(scratch, SEEDS);
    lastSeed = Math.max(lastSeed, Number(violation?.split(' ')[1] ?? 0));
    writeFileSync(path, original);
    // A bug that only makes the runtime throw says nothing of the checks.
    const counts = violation !== undefined && !violation.endsWith('unexpected-error');
    if (counts) caught++;
    console.log(`${counts ? 'caught' : 'MISSED'}  ${name}: ${violation ?? `${SEEDS} seeds pass`}`);
  }
  const unprovoked = firstViolation(scratch, lastSeed);
  if (unprovoked) throw new Error(`With no bug planted, ${unprovoked}. Mend that first.`);
  console.log(`mutants ${plans.length}, caught ${caught}`);
  return caught === plans.length;
}

const scratch = mkdtempSync(join(tmpdir(), 'vertep-mutants-'));
try {
  process.exitCode = run(scratch) ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true });
}
