import { describe, expect, test } from 'vitest';
import { runJobKills } from '../src/faults/jobs.js';
import { hasPostgres } from '../src/programs/postgres.js';

describe.skipIf(!hasPostgres())('jobs on three processes', () => {
  test('each leaves one result although a node is killed', async () => {
    expect(await runJobKills({ actors: 20, rounds: 15, kills: 1 })).toMatch(/^900 jobs have one result each/);
  });
});
