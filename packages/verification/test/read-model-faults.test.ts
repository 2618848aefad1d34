import { describe, expect, test } from 'vitest';
import { runReadModelFaults } from '../src/faults/read-model.js';
import { hasPostgres } from '../src/programs/postgres.js';

describe.skipIf(!hasPostgres())('a read model on three processes', () => {
  test('is exact after its nodes are killed and PostgreSQL crashes', { timeout: 180_000 }, async () => {
    expect(await runReadModelFaults({ actors: 300, rounds: 6, faults: 2 })).toMatch(
      /^300 rows are exact after 1800 changes, 3 SIGKILLs and 1 restarts/,
    );
  });
});
