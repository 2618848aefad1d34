import type { Command } from '../../activation/write.js';
import type { Migration } from '../../actor/migration/migration.js';
import { planner } from '../../actor/migration/planner.js';
import { MigrateError } from '../../common/errors.js';
import type { Drivers } from '../wiring/wire.js';
import { onPresentState } from './present.js';

type Ports = Pick<Drivers, 'directory' | 'registry' | 'residents' | 'storage' | 'work'>;

/** `Node.migrate`. */
export async function migrate(drivers: Ports, address: string, iri: string): Promise<void> {
  const migration = await requireMigration(drivers, iri);
  const { planMigration } = await planner.load();
  const { actor } = await drivers.directory.require(address);
  if (actor !== address)
    throw new MigrateError(
      'migration-refused',
      `${address} is not migrated: only a virtual actor can be, such as ${actor}.`,
    );
  let attempted = false;
  const plan: Command['plan'] = (state) => {
    // The commit that seemed to fail had succeeded.
    if (attempted && state.version.iri === migration.to) return undefined;
    const detail = planMigration(drivers.registry, state, migration);
    attempted = true;
    return { kind: 'migration', detail };
  };
  await onPresentState(drivers, actor, plan, (each) => drivers.residents.command(actor, each));
}

export async function requireMigration({ registry }: Ports, iri: string): Promise<Migration> {
  const migration = registry.migration(iri);
  await registry.require([migration.from, migration.to]);
  return migration;
}
