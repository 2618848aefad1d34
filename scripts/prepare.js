// An install from a git URL gets the root package only. This makes it the facade, with the siblings inside.
import { cpSync, realpathSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { PNPM, ROOT, publicPackages, run, stagePackage } from './workspace.js';

const { INIT_CWD = '.' } = process.env;
const startedInCheckout = (realpathSync(INIT_CWD) + sep).startsWith(ROOT);

// `prepare` also runs after every install in the checkout, the one just below included.
if (!startedInCheckout) {
  // npm has filled node_modules its own way, which pnpm replaces only if told to.
  run('npx', [
    ...PNPM,
    'install',
    '--frozen-lockfile',
    '--ignore-scripts',
    '--prod=false',
    '--config.confirmModulesPurge=false',
  ]);
  run('npm', ['run', 'build']);
  const dist = join(ROOT, 'dist');
  rmSync(dist, { recursive: true, force: true });
  for (const found of publicPackages()) {
    if (found.name === 'vertep') cpSync(join(found.folder, 'dist'), dist, { recursive: true });
    else stagePackage(found, join(dist, 'node_modules', found.name));
  }
}
