import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { publicPackages, run, stagePackage } from './workspace.js';

/** Packs every public package into `destination`. Returns the path of each tarball, by package name. */
export function packAll(destination) {
  const staging = mkdtempSync(join(tmpdir(), 'vertep-pack-'));
  const packages = publicPackages();
  try {
    const folders = packages.map(({ folder }) => join(staging, basename(folder)));
    packages.forEach((found, index) => stagePackage(found, folders[index]));
    mkdirSync(destination, { recursive: true });
    run('npm', ['pack', '--loglevel=error', '--pack-destination', destination, ...folders], {
      cwd: staging,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  } finally {
    rmSync(staging, { recursive: true });
  }
  const fileOf = ({ name, version }) => `${name.replace('@', '').replace('/', '-')}-${version}.tgz`;
  return new Map(packages.map(({ name, manifest }) => [name, join(destination, fileOf(manifest))]));
}
