import { type PostgresServer, startPostgres } from '../programs/postgres.js';
import { runCommand } from '../sim/command.js';
import type { Outcome, Tracer } from '../sim/world/world.js';
import { comparePostgres, compareTiramemsu } from './stores.js';
import { Difference } from './twin/twin.js';

let server: PostgresServer | undefined;

/** The seeds take turns on these. */
const STORES: [name: string, run: (seed: number, trace?: Tracer) => Promise<Record<string, number>>][] = [
  ['tiramemsu', (seed, trace) => compareTiramemsu(1, seed, trace)],
  ['tiramemsu with 3 shards', (seed, trace) => compareTiramemsu(3, seed, trace)],
  [
    'PostgreSQL',
    async (seed, trace) =>
      comparePostgres((server ??= await startPostgres({ fsync: 'off' })).url, seed, trace),
  ],
];

async function simulate(seed: number, trace?: Tracer): Promise<Outcome> {
  const [store, run] = STORES[seed % STORES.length]!;
  try {
    const { entries = 0, answers: _answers, ...faults } = await run(seed, trace);
    return { seed, turns: entries, faults, violation: undefined };
  } catch (error) {
    const [call, message] =
      error instanceof Difference ? [error.call, error.message] : ['a call', (error as Error).stack!];
    trace?.(message);
    return { seed, turns: 0, faults: {}, violation: { check: `${call} on ${store}`, message } };
  }
}

try {
  await runCommand('sim:stores', import.meta.url, simulate);
} finally {
  await server?.stop();
}
