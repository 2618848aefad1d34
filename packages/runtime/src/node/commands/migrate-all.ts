import { VertepError, checkOptions, option } from '@vertep/core';
import { type ActorSummary, StorageError } from '@vertep/store';
import { planMigration } from '../../actor/migration/plan.js';
import { migrate, requireMigration } from './migrate.js';
import { checkMapping } from '../../actor/migration/check.js';
import type { NewTimer } from '../../actor/migration/timer-map.js';
import type { Drivers } from '../wiring/wire.js';
import { actorPages } from '../reads/actor-pages.js';

type Ports = Pick<Drivers, 'directory' | 'journals' | 'life' | 'registry' | 'residents' | 'storage' | 'work'>;

/** How far `migrateAll` has got. */
export interface MigrationReport {
  /** How many actors were migrated or, in a dry run, would be. */
  migrated: number;
  refused: { address: string; code: string; message: string }[];
  /** The timers that only the new chart has. A migration starts none of them. */
  newTimers: NewTimer[];
}

/** The settings of `migrateAll`. */
export interface MigrateAllOptions {
  /** Works out every migration, and writes none. */
  dryRun?: boolean | undefined;
  onProgress?: ((report: MigrationReport) => void) | undefined;
  /** Stops after the present page. Run it again to go on. */
  signal?: AbortSignal | undefined;
}

/** `Node.migrateAll`. It keeps no cursor: a migrated actor no longer matches, so a second run takes the rest. */
export async function migrateAll(
  drivers: Ports,
  iri: string,
  options: MigrateAllOptions,
): Promise<MigrationReport> {
  checkOptions('migrateAll', options, {
    dryRun: option.flag,
    onProgress: option.callback,
    signal: option.signal,
  });
  const { dryRun, onProgress, signal } = options;
  const migration = await requireMigration(drivers, iri);
  const { newTimers } = checkMapping(
    migration,
    drivers.registry.version(migration.from).machine,
    drivers.registry.version(migration.to).machine,
  );
  const report: MigrationReport = { migrated: 0, refused: [], newTimers };
  const migrateOne = async ({ address, position }: ActorSummary): Promise<void> => {
    try {
      if (dryRun)
        planMigration(drivers.registry, await drivers.journals.stateAfter(address, position), migration);
      else await migrate(drivers, address, iri);
      report.migrated++;
    } catch (error) {
      if (!(error instanceof VertepError) || error instanceof StorageError || drivers.life.isStopped)
        throw error;
      report.refused.push({ address, code: error.code, message: error.message });
    }
  };
  for (const status of ['running', 'paused'] as const) {
    for await (const page of actorPages(drivers, { version: migration.from, status })) {
      signal?.throwIfAborted();
      await Promise.all(page.map(migrateOne));
      onProgress?.(report);
    }
  }
  return report;
}
