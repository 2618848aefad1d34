import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 300_000 });

const MAIN = fileURLToPath(new URL('../dist/corpus/main.js', import.meta.url));

/** `VERTEP_OTHER_NODE` names the binary of another version of Node. Without it, only the zone and the locale differ. */
const here = { node: process.execPath, TZ: 'Europe/Berlin', LC_ALL: 'de_DE.UTF-8' };
const there = {
  node: process.env.VERTEP_OTHER_NODE || process.execPath,
  TZ: 'Asia/Kathmandu',
  LC_ALL: 'tr_TR.UTF-8',
};

async function run({ node, ...variables }, ...values) {
  const options = { env: { ...process.env, ...variables }, maxBuffer: 2 ** 26 };
  return JSON.parse((await promisify(execFile)(node, [MAIN, ...values], options)).stdout);
}

test.each([
  { writer: here, reader: there, seed: 1 },
  { writer: there, reader: here, seed: 2 },
])('turns written in $writer.TZ replay to the same data in $reader.TZ', async ({ writer, reader, seed }) => {
  const directory = mkdtempSync(join(tmpdir(), 'vertep-corpus-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const written = await run(writer, directory, String(seed));
  expect(written.turns).toHaveLength(2000);
  expect(new Set(written.turns).size).toBeGreaterThan(1500);
  const replayed = await run(reader, directory);
  expect(replayed.divergences).toEqual([]);
  expect(replayed.turns).toEqual(written.turns);
});
