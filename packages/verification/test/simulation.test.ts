import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { MUTANTS, seedThatCatches } from '../src/sim/mutants/mutants.js';
import { simulate } from '../src/sim/simulate.js';

const MAIN = fileURLToPath(new URL('../dist/sim/main.js', import.meta.url));
const sim = (...args) => spawnSync(process.execPath, [MAIN, ...args], { encoding: 'utf8' });

async function traceOf(seed) {
  const lines = [];
  await simulate(seed, (line) => lines.push(line));
  return lines;
}

test('a fixed set of seeds keeps every guarantee, under enough load and faults', () => {
  const { stdout, status } = sim('--seeds', '60', '--jobs', '2');
  const [, turns, faults] = /\nseeds 60, turns (\d+), faults (\d+), violations 0\n$/.exec(stdout) ?? [];
  expect(status, stdout).toBe(0);
  expect(Number(turns)).toBeGreaterThanOrEqual(60 * 500);
  expect(Number(faults)).toBeGreaterThanOrEqual(60 * 10);
});

test('a seed repeats exactly, whatever ran before it', async () => {
  const first = await traceOf(3);
  expect(await traceOf(4)).not.toEqual(first);
  expect(await traceOf(3)).toEqual(first);
  expect(first.length).toBeGreaterThan(500);
});

test('a trace does not change the run', async () => {
  expect(await simulate(5, () => {})).toEqual(await simulate(5));
});

test('a bad option is refused with the usage', () => {
  expect(sim('--seeds', 'many')).toMatchObject({ status: 2, stderr: expect.stringContaining('Usage:') });
});

test.each(MUTANTS)('the check $check catches a planted bug: $name', async (mutant) => {
  expect(await seedThatCatches(mutant)).toBeDefined();
});

test('a bug that does no harm is not caught', async () => {
  expect(await seedThatCatches({ name: 'nothing', check: 'exactly-once' }, 2)).toBeUndefined();
});

test('every check has a planted bug', () => {
  const folder = new URL('../src/sim/', import.meta.url);
  const checks = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    // The cluster's test plants the bugs for its own checks.
    .filter((file) => file.endsWith('.ts') && !file.startsWith('cluster'))
    .flatMap((file) => [...readFileSync(new URL(file, folder), 'utf8').matchAll(/violate\(\s*'([\w-]+)'/g)])
    .map(([, check]) => check);
  expect(new Set(MUTANTS.map(({ check }) => check))).toEqual(new Set(checks));
});
