import { mkdir, readFile, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type ScriptNames, withStarter } from './manifest.js';

const NEW_MANIFEST = '{ "private": true, "type": "module" }';
const IGNORED = 'node_modules\nvertep-data\n';

/** What was done to each file, by its path in the project. */
export interface StarterReport {
  files: Record<string, 'wrote' | 'extended' | 'kept'>;
  scripts: ScriptNames;
}

/** Copies the files of `starter` into a project's `service` folder, and adds to its package.json. It replaces no file. */
export async function writeStarter(starter: URL, project: string): Promise<StarterReport> {
  const manifestFile = join(project, 'package.json');
  const before = await readFile(manifestFile, 'utf8').catch(unless('ENOENT'));
  // First, so that a manifest which cannot be read leaves the folder as it was.
  const { text, scripts } = withStarter(before ?? NEW_MANIFEST, manifestFile);
  const files: StarterReport['files'] = {};
  for (const name of await readdir(starter)) {
    const content = await readFile(new URL(name, starter), 'utf8');
    files[`service/${name}`] = await create(join(project, 'service', name), content);
  }
  files['.gitignore'] = await create(join(project, '.gitignore'), IGNORED);
  if (text !== before) await writeFile(manifestFile, text);
  files['package.json'] = before === undefined ? 'wrote' : text === before ? 'kept' : 'extended';
  return { files, scripts };
}

async function create(file: string, content: string): Promise<'wrote' | 'kept'> {
  await mkdir(dirname(file), { recursive: true });
  const written = writeFile(file, content, { flag: 'wx' }).then(() => 'wrote' as const);
  return (await written.catch(unless('EEXIST'))) ?? 'kept';
}

/** Turns one system error into `undefined`, and passes on the others. */
function unless(code: string): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
    return undefined;
  };
}
