// Installs the workspace, and shows pnpm's output only if that fails. Compiling sqlite3 prints pages of harmless warnings.
import { spawnSync } from 'node:child_process';
import { PNPM, ROOT } from './workspace.js';

console.log('Installing. The first time, sqlite3 may have to be compiled, which takes about two minutes.');
const { status, error, stdout, stderr } = spawnSync('npx', [...PNPM, 'install', '--frozen-lockfile'], {
  cwd: ROOT,
  encoding: 'utf8',
  maxBuffer: Infinity,
});
if (error) throw error;
if (status !== 0) {
  console.error(stdout + stderr);
  process.exitCode = 1;
}
