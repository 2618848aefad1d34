import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { MUTANTS, plant } from '../src/sim/mutants/mutants.js';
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

test.each(MUTANTS)('the planted bug "$name" still fits the runtime', (mutant) => {
  const text = readFileSync(new URL(`../../runtime/dist/${mutant.file}`, import.meta.url), 'utf8');
  expect(plant(mutant, text)).not.toBe(text);
});

test('a planted bug that no longer fits is an error', () => {
  expect(() => plant(MUTANTS[0], 'export {};')).toThrow('no longer applies');
});
