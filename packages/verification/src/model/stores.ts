import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { PostgresBackend } from '@vertep/postgres';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import type { Tracer } from '../sim/world/world.js';
import { compareWithMemory } from './compare.js';

const STEPS = 120;

/** Runs a seed on a new directory. */
export async function compareTiramemsu(
  shards: number,
  seed: number,
  trace?: Tracer,
): Promise<Record<string, number>> {
  const directory = mkdtempSync(join(tmpdir(), 'vertep-model-'));
  try {
    return await compareWithMemory(() => TiramemsuBackend.open(directory, { shards }), seed, STEPS, trace);
  } finally {
    rmSync(directory, { recursive: true });
  }
}

/** Runs a seed on a new schema. With one lane, the order of all jobs is compared, and not only that within each lane. */
export async function comparePostgres(
  url: string,
  seed: number,
  trace?: Tracer,
): Promise<Record<string, number>> {
  const options = { schema: `seed_${seed}`, commitLanes: 1 + (seed % 2) };
  try {
    return await compareWithMemory(() => PostgresBackend.open(url, options), seed, STEPS, trace);
  } finally {
    const client = new pg.Client(url);
    await client.connect();
    await client.query(`DROP SCHEMA IF EXISTS ${options.schema} CASCADE`).finally(() => client.end());
  }
}
