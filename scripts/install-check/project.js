import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT, writeManifest } from '../workspace.js';

const COMMAND_TIMEOUT_MS = 15 * 60_000;

/** The environment of a user's shell: without what `npm run` adds, which points into the checkout. */
function userEnvironment() {
  const added =
    /^(npm_(package_|lifecycle_|command|execpath|config_(local_prefix|user_agent))|INIT_CWD|NODE_PATH)/;
  const kept = Object.entries(process.env).filter(([name]) => !added.test(name));
  const path = process.env.PATH.split(':').filter((folder) => !folder.startsWith(ROOT));
  return { ...Object.fromEntries(kept), PATH: path.join(':') };
}

/** A user's new project: a manifest, the quickstart and the samples, in a folder outside the checkout. */
export function createProject(folder, settings) {
  mkdirSync(folder);
  writeManifest(folder, { name: 'app', private: true, type: 'module' });
  cpSync(join(ROOT, 'examples/quickstart'), folder, { recursive: true });
  cpSync(join(ROOT, 'scripts/install-check/samples'), folder, { recursive: true });
  const options = { cwd: folder, env: { ...userEnvironment(), ...settings }, timeout: COMMAND_TIMEOUT_MS };
  async function runWith(env, program, ...args) {
    try {
      return (await promisify(execFile)(program, args, { ...options, env, maxBuffer: 2 ** 26 })).stdout;
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`, { cause: error.code });
    }
  }
  return {
    folder,
    options,
    write: (file, text) => writeFileSync(join(folder, file), text),
    /** Resolves to the standard output. */
    run: (...command) => runWith(options.env, ...command),
    runWith,
  };
}
