// npm run check:install [-- NAME...]: installs the product as users do, outside the checkout, and runs it.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packAll } from '../tarballs.js';
import { PNPM, ROOT, readManifest, withSiblings } from '../workspace.js';
import {
  checkCommand,
  checkImports,
  checkNoNativeCode,
  checkPublint,
  checkQuickstart,
  checkTypes,
} from './checks.js';
import { checkStarter } from './starter.js';
import { createProject } from './project.js';
import { shareSqliteBinary, startScopeRegistry } from './settings.js';

const scratch = mkdtempSync(join(tmpdir(), 'vertep-install-'));
const tarballs = packAll(join(scratch, 'tarballs'));
const registry = await startScopeRegistry();
const settings = {
  ...shareSqliteBinary(join(scratch, 'prebuilds')),
  'npm_config_@vertep:registry': registry.url,
  npm_config_prefer_offline: 'true',
  // The install from git builds the sources again. What is the same as in the checkout comes from its cache.
  TURBO_CACHE_DIR: join(ROOT, '.turbo/cache'),
};

// An audit would send our names to the registry.
const npmInstall = (project, specs) => project.run('npm', 'install', '--no-audit', '--no-fund', ...specs);
const tarballsOf = (...names) => withSiblings(names).map(({ name }) => tarballs.get(name));

const FACADE_NAMES = Object.keys(readManifest(ROOT).exports).map((subpath) => posix.join('vertep', subpath));
const ALL_NAMES = [...new Set([...FACADE_NAMES, ...tarballs.keys()])];

async function checkProduct(project, names, install = ['npm', 'install', '--no-audit', '--no-fund']) {
  await checkStarter(project, install);
  await checkImports(project, names);
  await checkQuickstart(project);
  await checkCommand(project);
  await checkTypes(project, names);
}

/** Slowest first. */
const CASES = {
  async git(project) {
    await npmInstall(project, [`git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`]);
    await checkProduct(project, FACADE_NAMES);
  },
  async npm(project) {
    await npmInstall(project, tarballs.values());
    await checkProduct(project, ALL_NAMES);
  },
  async pnpm(project) {
    await project.run('npx', ...PNPM, 'add', '--allow-build=sqlite3', ...tarballs.values());
    await checkProduct(project, ALL_NAMES, ['npx', ...PNPM, 'install', '--no-frozen-lockfile']);
  },
  async tiramemsu(project) {
    await npmInstall(project, tarballsOf('@vertep/tiramemsu-ts'));
    await project.run('node', 'statements.js');
  },
  async runtime(project) {
    await npmInstall(project, tarballsOf('@vertep/runtime'));
    await project.run('node', 'in-memory.js');
    checkNoNativeCode(project);
  },
  async step(project) {
    await npmInstall(
      project,
      ['core', 'scxml', 'ecmascript'].map((name) => tarballs.get(`@vertep/${name}`)),
    );
    await project.run('node', 'step-only.js');
    checkNoNativeCode(project);
  },
  async publint() {
    for (const tarball of tarballs.values()) await checkPublint(tarball);
  },
};

async function runCase(name) {
  const startMs = Date.now();
  try {
    assert.ok(Object.hasOwn(CASES, name), `The cases are: ${Object.keys(CASES).join(', ')}.`);
    await CASES[name](createProject(join(scratch, name), settings));
    console.log(`ok      ${name} (${Math.round((Date.now() - startMs) / 1000)} s)`);
  } catch (error) {
    console.error(`FAILED  ${name}: ${error.message}`);
    process.exitCode = 1;
  }
}

const waiting = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES);
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (waiting.length > 0) await runCase(waiting.shift());
  }),
);
if (registry.requests.length > 0) {
  console.error(`FAILED  an install looked up ${registry.requests.join(', ')}`);
  process.exitCode = 1;
}
if (process.exitCode) console.error(`The projects are kept in ${scratch}`);
else rmSync(scratch, { recursive: true });
