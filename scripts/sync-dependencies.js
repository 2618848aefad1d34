// npm run sync: copies dependencies, optional peers and subpaths to the manifests that repeat them.
import { PNPM, run, syncedManifests, writeManifest } from './workspace.js';

for (const [folder, manifest] of syncedManifests()) writeManifest(folder, manifest);
run('npx', [...PNPM, 'install', '--no-frozen-lockfile']);
