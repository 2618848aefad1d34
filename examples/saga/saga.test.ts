import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { jiti, run } from '../run.js';

const MAIN = 'saga/main.ts';

async function temporaryDirectory() {
  const directory = await mkdtemp(join(tmpdir(), 'vertep-saga-'));
  onTestFinished(() => rm(directory, { recursive: true }));
  return directory;
}

const calls = (lines) => lines.slice(0, -1).map((line) => line.split(' ')[0]);

test('an order that can be shipped is shipped', async () => {
  const lines = await run(MAIN, await temporaryDirectory());
  expect(calls(lines)).toEqual(['stock.reserve', 'card.charge', 'parcel.ship']);
  expect(lines.at(-1)).toBe('the order is shipped');
});

test('a saga that is killed halfway resumes, charges under one key, and compensates', async () => {
  const directory = await temporaryDirectory();
  const child = spawn(process.execPath, [...jiti(MAIN), directory, 'AQ']);
  const closed = once(child, 'close');
  const before = [];
  for await (const line of createInterface({ input: child.stdout })) {
    before.push(line);
    if (line.startsWith('card.charge')) child.kill('SIGKILL');
  }
  expect((await closed)[1]).toBe('SIGKILL');

  const after = await run(MAIN, directory, 'AQ');
  const distinct = [...new Set([...before, ...after])];
  expect(calls(distinct)).toEqual([
    'stock.reserve',
    'card.charge',
    'parcel.ship',
    'card.refund',
    'stock.release',
  ]);
  expect(calls(after)).not.toContain('stock.reserve');
  expect(after.at(-1)).toBe('the order is cancelled: No carrier goes to AQ.');
});
