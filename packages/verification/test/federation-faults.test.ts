import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runFederationKills } from '../src/faults/federation/kills.js';

test('requests through a relay get one answer each, in order, although all three processes are killed', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'vertep-federation-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  expect(await runFederationKills(directory, { buyers: 3, requests: 100, kills: 3 })).toMatch(
    /^300 requests have one answer each, in order, after 3 SIGKILLs/,
  );
});
