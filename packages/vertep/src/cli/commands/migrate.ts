import type { Migration, MigrationReport, Node } from '@vertep/runtime';
import type { Command } from 'commander';
import { UsageError, actorAddress, each, iri, pair, wholeNumber } from '../arguments.js';
import { type Install, type ProgramFlags, addProgramFlags, readProgram } from '../hosting/program-files.js';
import { listingOnly, withUnsavedVersions } from '../stores/narrow.js';
import {
  type Backend,
  type StoreFlags,
  existingState,
  storeCommand,
  withNode,
  withNodeOn,
  withStore,
} from '../stores/open.js';
import { EXIT } from '../terminal/failure.js';
import { counted, say, sayJson, sayTable } from '../terminal/print.js';
import { withProgress } from '../terminal/progress.js';
import { knownType } from './find.js';

interface MigrateFlags extends StoreFlags, ProgramFlags {
  rename?: [string, string][];
  actor?: string;
  dryRun?: boolean;
}

/** `migrate` and `fork`. */
export function addMigrateCommands(program: Command): void {
  const migrating = storeCommand(
    program,
    'migrate [migration]',
    'Move running actors to another chart version',
    [
      'vertep migrate --chart order=order-v2.scxml --rename paid=settled --dry-run',
      'vertep migrate urn:shop:order-v2 --module app.js --actor order/42',
    ],
  );
  addProgramFlags(migrating)
    .option(
      '--rename <old=new>',
      'with no migration named: a state that has a new id; repeatable',
      each(pair),
    )
    .option('--actor <address>', 'only this actor', actorAddress)
    .option('--dry-run', 'work out every migration, and write nothing')
    .action(migrate);
  storeCommand(program, 'fork', 'Start a new actor from the state that another had after an entry', [
    'vertep fork order/42 3 order/42-retry',
  ])
    .argument('<source>', 'the actor to copy', actorAddress)
    .argument('<position>', 'the entry', wholeNumber)
    .argument('<target>', 'the new actor, which must have no entries', actorAddress)
    .action((source: string, position: number, target: string, flags: StoreFlags) =>
      withNode(flags, 'write', async (node) => {
        await node.fork(source, position, target);
        const state = await node.stateAt(target, 1);
        if (flags.json) sayJson({ address: target, ...state });
        else
          say(
            `Forked ${target} from entry ${position} of ${source}. State: ${state.configuration.join(', ')}`,
          );
      }),
    );
}

async function migrate(named: string | undefined, flags: MigrateFlags): Promise<void> {
  if (named === undefined ? flags.chart?.length !== 1 : !flags.module || flags.rename) {
    throw new UsageError(
      'Give one --chart, with any --rename; or name a migration that a --module registers.',
    );
  }
  const install = await readProgram(flags);
  // A rehearsal first, so that a migration that is refused as a whole does not leave its chart registered.
  if (!flags.dryRun && named === undefined) {
    await withStore(flags, 'read', (storage) => run(storage, install, named, { ...flags, dryRun: true }));
  }
  const report = await withStore(flags, flags.dryRun ? 'read' : 'write', (storage) =>
    run(storage, install, named, flags),
  );
  if (report.refused.length > 0) process.exitCode = EXIT.refused;
  if (flags.json) return sayJson({ dryRun: flags.dryRun ?? false, ...report });
  const rows = report.refused.map(({ address, message }) => [address, message]);
  if (rows.length > 0) sayTable(['REFUSED', 'WHY'], rows);
  say(
    `${flags.dryRun ? 'Would migrate' : 'Migrated'} ${counted(report.migrated, 'actor')}; ${rows.length} refused.`,
  );
}

function run(
  backend: Backend,
  install: Install,
  named: string | undefined,
  flags: MigrateFlags,
): Promise<MigrationReport> {
  const { actor, dryRun } = flags;
  const type = named === undefined ? iri(flags.chart![0]![0]) : undefined;
  const storage = listingOnly(dryRun ? withUnsavedVersions(backend) : backend, { type, actor });
  return withNodeOn(storage, async (node) => {
    if (type !== undefined) await knownType(node, type);
    if (actor !== undefined) await existingState(node, actor);
    if (type !== undefined && actor?.startsWith(`${type}/`) === false)
      throw new UsageError(`${actor} is not of the type ${type}.`);
    const versions = await install(node);
    const iris =
      type === undefined ? [named!] : await registerRenames(node, type, versions.get(type)!, flags.rename);
    return migrateEach(node, iris, dryRun);
  });
}

/** Makes a migration from each older version that a running actor is on. */
async function registerRenames(
  node: Node,
  type: string,
  to: string,
  renames: [string, string][] = [],
): Promise<string[]> {
  const iris = [];
  for (const { version: from, ...stored } of await node.storage.versions()) {
    if (stored.type !== type || from === to) continue;
    if ((await node.storage.actors({ version: from, status: 'running', limit: 1 })).length === 0) continue;
    const short = (version: string): string => version.slice(-64, -52);
    const migration: Migration = {
      iri: `urn:vertep:migration:${short(from)}:${short(to)}`,
      from,
      to,
      renameStates: Object.fromEntries(renames),
    };
    node.registerMigration(migration);
    iris.push(migration.iri);
  }
  return iris;
}

function migrateEach(node: Node, iris: string[], dryRun: boolean | undefined): Promise<MigrationReport> {
  return withProgress('Migrating', async (show) => {
    let total: MigrationReport = { migrated: 0, refused: [] };
    const onProgress = ({ migrated }: MigrationReport): void =>
      show(`${dryRun ? 'Checked' : 'Migrated'} ${counted(total.migrated + migrated, 'actor')}`);
    for (const migration of iris) {
      const { migrated, refused } = await node.migrateAll(migration, { dryRun, onProgress });
      total = { migrated: total.migrated + migrated, refused: total.refused.concat(refused) };
    }
    return total;
  });
}
