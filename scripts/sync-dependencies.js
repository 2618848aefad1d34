// npm run sync: copies the public packages' third-party dependencies to the root manifest.
import { PNPM, ROOT, readManifest, run, thirdPartyDependencies, writeManifest } from './workspace.js';

writeManifest(ROOT, { ...readManifest(ROOT), dependencies: thirdPartyDependencies() });
run('npx', [...PNPM, 'install', '--no-frozen-lockfile']);
