import { VertepError, checkOptions } from '@vertep/core';
import { type ActorQuery, type ActorSummary, StorageError } from '@vertep/store';
import { stateAfter } from '../activation/replay.js';
import type { Parts } from '../parts.js';
import { migrate, planMigration, requireMigration } from './migrate.js';
import { checkMapping } from './migration.js';

const PAGE = 128;

/** How far `migrateAll` has got. */
export interface MigrationReport {
  /** How many actors were migrated or, in a dry run, would be. */
  migrated: number;
  refused: { address: string; code: string; message: string }[];
}

/** The settings of `migrateAll`. */
export interface MigrateAllOptions {
  /** Works out every migration, and writes none. */
  dryRun?: boolean | undefined;
  onProgress?: ((report: MigrationReport) => void) | undefined;
  /** Stops after the present page. Run it again to go on. */
  signal?: AbortSignal | undefined;
}

/** The actors that match, a page at a time. */
export async function* actorPages(
  parts: Parts,
  query: Omit<ActorQuery, 'limit' | 'after'>,
): AsyncGenerator<ActorSummary[]> {
  for (let after: string | undefined; ;) {
    const page = await parts.storage.actors({ ...query, after, limit: PAGE });
    if (page.length > 0) yield page;
    if (page.length < PAGE) return;
    after = page.at(-1)!.address;
  }
}

/** `Node.migrateAll`. It keeps no cursor: a migrated actor no longer matches, so a second run takes the rest. */
export async function migrateAll(
  parts: Parts,
  iri: string,
  options: MigrateAllOptions,
): Promise<MigrationReport> {
  checkOptions('migrateAll', options, ['dryRun', 'onProgress', 'signal']);
  const { dryRun, onProgress, signal } = options;
  const migration = await requireMigration(parts, iri);
  checkMapping(
    migration,
    parts.registry.version(migration.from).machine,
    parts.registry.version(migration.to).machine,
  );
  const report: MigrationReport = { migrated: 0, refused: [] };
  const migrateOne = async ({ address, position }: ActorSummary): Promise<void> => {
    try {
      if (dryRun) planMigration(parts, await stateAfter(parts, address, position), migration);
      else await migrate(parts, address, iri);
      report.migrated++;
    } catch (error) {
      if (!(error instanceof VertepError) || error instanceof StorageError || parts.stopped) throw error;
      report.refused.push({ address, code: error.code, message: error.message });
    }
  };
  for await (const page of actorPages(parts, { version: migration.from, status: 'running' })) {
    signal?.throwIfAborted();
    await Promise.all(page.map(migrateOne));
    onProgress?.(report);
  }
  return report;
}
