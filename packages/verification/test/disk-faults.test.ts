import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { auditBank } from '../src/faults/disk/bank.js';
import { runFlips, runTruncations } from '../src/faults/disk/damage.js';
import { fileSizeLimit, runFullDisk } from '../src/faults/disk/full-disk.js';
import { runKills } from '../src/faults/disk/kills.js';
import { runPowerCuts } from '../src/faults/power/power-cuts.js';
import { canTrace } from '../src/faults/power/trace.js';

function scratch() {
  const directory = mkdtempSync(join(tmpdir(), 'vertep-test-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

test('a loaded node that is killed loses and repeats nothing', async () => {
  await expect(runKills(scratch(), 4)).resolves.toMatch(/^[1-9]\d* acknowledged/);
});

test('the audit notices an acknowledged transfer that is missing', async () => {
  await expect(auditBank(scratch(), [7])).rejects.toThrow('Transfer 7 was acknowledged, and is lost.');
});

test('sends are refused while files cannot grow, and work again afterwards', async ({ skip }) => {
  const disk = fileSizeLimit();
  skip(!disk && process.env.VERTEP_REQUIRE_PROGRAMS !== '1', 'Install util-linux, for prlimit.');
  await expect(runFullDisk(scratch(), disk)).resolves.toContain('refused storage');
});

test('a truncated file is refused', async () => {
  await expect(runTruncations(scratch(), 3)).resolves.toContain('corrupt');
});

test('an actor with a damaged entry does not run', async () => {
  await expect(runFlips(scratch(), 3)).resolves.toContain('corrupt');
});

test('what was acknowledged survives a power cut, and does not if SQLite skips its flushes', async ({
  skip,
}) => {
  skip(!canTrace(), 'Install strace, and allow it to trace a child process.');
  const plan = { transfers: 40, cuts: 25 };
  await expect(runPowerCuts(scratch(), { ...plan, flushes: 'on' })).resolves.toContain('25 cuts');
  await expect(runPowerCuts(scratch(), { ...plan, flushes: 'off' })).rejects.toThrow(/^After call/);
});
