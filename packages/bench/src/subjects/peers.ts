import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const FOLDER = new URL('../../peers/', import.meta.url);
const MANIFEST = new URL('package.json', FOLDER);

/** Loads a peer. They are not in the workspace, so each caller declares the little that it uses. */
export function loadPeer<Peer>(name: string): Peer {
  return createRequire(MANIFEST)(name) as Peer;
}

/** Installs the peers unless they are there. */
export function installPeers(): void {
  // npm writes this file last, so an install that was cut short is done again.
  if (existsSync(new URL('node_modules/.package-lock.json', FOLDER))) return;
  console.error('Installing the peers. If better-sqlite3 has to be compiled, this takes some minutes.');
  execFileSync('npm', ['install', '--no-package-lock', '--no-audit', '--no-fund'], {
    cwd: FOLDER,
    stdio: ['ignore', process.stderr, process.stderr],
  });
}

/** The name and version of each installed peer. */
export function peerVersions(): string[] {
  const read = (url: URL): { version: string; dependencies: object } => JSON.parse(readFileSync(url, 'utf8'));
  return Object.keys(read(MANIFEST).dependencies).flatMap((name) => {
    const manifest = new URL(`node_modules/${name}/package.json`, FOLDER);
    return existsSync(manifest) ? `${name} ${read(manifest).version}` : [];
  });
}
