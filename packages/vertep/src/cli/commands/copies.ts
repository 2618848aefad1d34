import { resolve } from 'node:path';
import { type PostgresBackend, copyStore } from '@vertep/postgres';
import type { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import type { Command } from 'commander';
import { UsageError } from '../terminal/arguments.js';
import { type StoreFlags, isPostgres, storeCommand, withNodeOn, withStore } from '../stores/open.js';
import { requireNoMembers } from '../stores/roster.js';
import { EXIT } from '../terminal/failure.js';
import { counted, note, say, sayJson } from '../terminal/print.js';
import { withProgress } from '../terminal/progress.js';
import { printReport, replay } from './verify.js';

/** `backup` and `copy`. */
export function addCopyCommands(program: Command): void {
  storeCommand(program, 'backup <directory>', 'Copy a tiramemsu store as of one instant, while nodes run', [
    'vertep backup backups/monday',
  ])
    .helpGroup('Reading a store:')
    .action(async (directory: string, flags: StoreFlags) => {
      await withDirectory(flags, 'Back PostgreSQL up with pg_dump.', (storage) =>
        withProgress('Backing up', () => storage.backup(directory)),
      );
      if (flags.json) sayJson({ directory: resolve(directory) });
      else say(`Backed up to ${resolve(directory)}. To restore, use it as the --store.`);
    });
  storeCommand(
    program,
    'copy <url>',
    'Copy a tiramemsu store into an empty PostgreSQL schema, and verify it. If it fails, run it again',
    ['vertep copy --store vertep-data postgres://localhost/shop'],
  ).action(copy);
}

function withDirectory<Result>(
  flags: StoreFlags,
  advice: string,
  job: (storage: TiramemsuBackend) => Promise<Result>,
): Promise<Result> {
  if (isPostgres(flags.store)) throw new UsageError(`--store must be a tiramemsu directory. ${advice}`);
  return withStore(flags, 'read', (storage) => job(storage as TiramemsuBackend));
}

async function copy(url: string, flags: StoreFlags): Promise<void> {
  if (!isPostgres(url)) throw new UsageError('The target must be a postgres:// URL.');
  const report = await withDirectory(flags, 'Give the URL as the target.', async (source) => {
    await requireNoMembers(flags, 'Stop it first.');
    return withStore({ ...flags, store: url }, 'create', async (target) => {
      const { restartedSubscriptions } = await withProgress('Copying', (show) =>
        copyStore(source, target as PostgresBackend, {
          onProgress: ({ copied, compared }) =>
            show(`Copied ${counted(copied, 'actor')}, compared ${compared}`),
        }),
      );
      for (const name of restartedSubscriptions)
        note(`The subscription ${name} had not read everything, so it reads the copy from its start.`);
      return withNodeOn(target, (node) => replay(node, {}));
    });
  });
  if (report.divergences.length > 0) process.exitCode = EXIT.refused;
  if (flags.json) return sayJson(report);
  printReport(report);
  say(
    report.divergences.length > 0
      ? 'The copy is not sound. Do not run nodes on it.'
      : 'The copy matches its source.',
  );
}
