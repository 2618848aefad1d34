import type { Migration, MigrationReport, Node } from '@vertep/runtime';
import type { Command } from 'commander';
import { UsageError, actorAddress, each, iri, pair, wholeNumber } from '../terminal/arguments.js';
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
import { note, counted, say, sayJson, sayTable } from '../terminal/print.js';
import { withProgress } from '../terminal/progress.js';
import { knownType } from './find.js';

interface MigrateFlags extends StoreFlags, ProgramFlags {
  rename?: [string, string][];
  mapTimer?: [string, string][];
  dropTimer?: string[];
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
    .option(
      '--map-timer <old=new>',
      'with no migration named: the event that a pending timer becomes; repeatable',
      each(pair),
    )
    .option(
      '--drop-timer <event>',
      'with no migration named: a pending timer to drop; repeatable',
      each(String),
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
        if (state.status === 'paused') note(`It starts paused. \`vertep resume ${target}\` lets it go on.`);
        if (flags.json) sayJson({ address: target, ...state });
        else
          say(
            `Forked ${target} from entry ${position} of ${source}. State: ${state.configuration.join(', ')}`,
          );
      }),
    );
}

async function migrate(named: string | undefined, flags: MigrateFlags): Promise<void> {
  const hasMapping = flags.rename ?? flags.mapTimer ?? flags.dropTimer;
  if (named === undefined ? flags.chart?.length !== 1 : !flags.module || hasMapping) {
    throw new UsageError(
      'Give one --chart, with any --rename, --map-timer or --drop-timer; or name a migration that a --module registers.',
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
  const timers = report.newTimers.map(({ state, event, delay }) => [event, state, delay]);
  if (timers.length > 0) {
    say('Only the new chart has these timers. The migration starts none of them.');
    sayTable(['TIMER', 'STATE', 'DELAY'], timers);
  }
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
      type === undefined ? [named!] : await registerRenames(node, type, versions.get(type)!, flags);
    return migrateEach(node, iris, dryRun);
  });
}

/** Makes a migration from each older version that a running or paused actor is on. */
async function registerRenames(
  node: Node,
  type: string,
  to: string,
  { rename = [], mapTimer = [], dropTimer = [] }: MigrateFlags,
): Promise<string[]> {
  const mapTimers = Object.fromEntries<string | null>([
    ...mapTimer,
    ...dropTimer.map((event) => [event, null] as const),
  ]);
  const iris = [];
  for (const { version: from, ...stored } of await node.storage.versions()) {
    if (stored.type !== type || from === to) continue;
    const has = async (status: 'running' | 'paused'): Promise<boolean> =>
      (await node.storage.actors({ version: from, status, limit: 1 })).length > 0;
    if (!(await has('running')) && !(await has('paused'))) continue;
    const short = (version: string): string => version.slice(-64, -52);
    const migration: Migration = {
      iri: `urn:vertep:migration:${short(from)}:${short(to)}`,
      from,
      to,
      renameStates: Object.fromEntries(rename),
      mapTimers,
    };
    node.registerMigration(migration);
    iris.push(migration.iri);
  }
  if (iris.length > 1 && Object.keys(mapTimers).some((event) => event.startsWith('after.')))
    throw new UsageError(
      'Actors run on several older versions, in which one `after` name may mean different timers. ' +
        'Register a migration for each in a --module, or give --actor.',
    );
  return iris;
}

function migrateEach(node: Node, iris: string[], dryRun: boolean | undefined): Promise<MigrationReport> {
  return withProgress('Migrating', async (show) => {
    let total: MigrationReport = { migrated: 0, refused: [], newTimers: [] };
    const onProgress = ({ migrated }: MigrationReport): void =>
      show(`${dryRun ? 'Checked' : 'Migrated'} ${counted(total.migrated + migrated, 'actor')}`);
    for (const migration of iris) {
      const { migrated, refused, newTimers } = await node.migrateAll(migration, { dryRun, onProgress });
      const timers = new Map(
        [...total.newTimers, ...newTimers].map((timer) => [JSON.stringify(timer), timer]),
      );
      total = {
        migrated: total.migrated + migrated,
        refused: total.refused.concat(refused),
        newTimers: [...timers.values()],
      };
    }
    return total;
  });
}
