import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { writeStarter } from '../starter/write-starter.js';
import { type OutputFlags, subcommand } from '../terminal/arguments.js';
import { say, sayJson, sayTable } from '../terminal/print.js';

/** The build copies the package's `starter` folder here. */
const STARTER = new URL('../../starter/', import.meta.url);

/** `init`. */
export function addInitCommand(program: Command): void {
  subcommand(program, 'init [folder]', 'Write a small typed service, with its test; overwrites nothing', [
    'vertep init',
    'vertep init shop',
  ]).action(async (folder: string | undefined, flags: OutputFlags) => {
    const project = resolve(folder ?? '.');
    const { files, scripts } = await writeStarter(STARTER, project);
    const installed = hasVertep(project);
    if (flags.json) return sayJson({ files, scripts, installed });
    sayTable(
      undefined,
      Object.entries(files).map(([file, outcome]) => [outcome, file]),
    );
    say('');
    say(folder === undefined ? 'Next:' : `Next, in ${folder}:`);
    const npm = (name: string): string => `  npm ${['start', 'test'].includes(name) ? '' : 'run '}${name}`;
    sayTable(undefined, [
      installed
        ? ['  npm install --no-audit', '# TypeScript and the other libraries']
        : [
            '  npm install --no-audit GIT_URL',
            '# Vertep, from its git URL or its tarballs, and never by name',
          ],
      [npm(scripts.test), '# on a virtual clock'],
      [npm(scripts.start), '# the HTTP API and the inspector, at http://127.0.0.1:8080'],
    ]);
  });
}

/** Whether a module in this folder could import `vertep`. */
function hasVertep(folder: string): boolean {
  if (existsSync(join(folder, 'node_modules/vertep'))) return true;
  return dirname(folder) !== folder && hasVertep(dirname(folder));
}
