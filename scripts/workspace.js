import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const FACADE = join(ROOT, 'packages/vertep');

export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

export function writeManifest(folder, manifest) {
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** The arguments that make `npx` run the pinned pnpm. */
export const PNPM = ['-y', readManifest(ROOT).packageManager];

export function run(program, args, options) {
  execFileSync(program, args, { cwd: ROOT, stdio: ['ignore', 'inherit', 'inherit'], ...options });
}

/** Every package that users can install, as `{ name, folder, manifest }`. */
export function publicPackages() {
  return readdirSync(join(ROOT, 'packages'))
    .map((name) => join(ROOT, 'packages', name))
    .filter((folder) => existsSync(join(folder, 'package.json')))
    .map((folder) => ({ folder, manifest: readManifest(folder) }))
    .filter(({ manifest }) => !manifest.private)
    .map((found) => ({ name: found.manifest.name, ...found }));
}

/** The named packages, and every sibling that they need. */
export function withSiblings(names) {
  const packages = publicPackages();
  const wanted = new Set(names);
  for (const name of wanted) {
    const { peerDependencies = {} } = packages.find((found) => found.name === name)?.manifest ?? {};
    for (const peer of Object.keys(peerDependencies)) wanted.add(peer);
  }
  return packages.filter(({ name }) => wanted.has(name));
}

/** Joins the ranges that `rangesOf(manifest)` gives for each public package, which must agree. */
function sharedRanges(rangesOf, packages = publicPackages()) {
  const ranges = {};
  for (const { name: user, manifest } of packages) {
    for (const [name, range] of rangesOf(manifest)) {
      if (range.startsWith('workspace:')) throw new Error(`${user} must list ${name} as a peer dependency.`);
      if ((ranges[name] ??= range) !== range) {
        throw new Error(
          `${user} wants ${name}@${range}, and another package ${ranges[name]}. Use one range.`,
        );
      }
    }
  }
  return Object.fromEntries(Object.entries(ranges).sort(([a], [b]) => (a < b ? -1 : 1)));
}

const peersOf = (manifest) => Object.entries(manifest.peerDependencies ?? {});
const isSibling = ([, range]) => range.startsWith('workspace:');

/** The libraries that users install themselves, and only for a feature that needs them. */
export function optionalPeers() {
  return sharedRanges(
    (manifest) => peersOf(manifest).filter((peer) => !isSibling(peer)),
    publicPackages().filter(({ folder }) => folder !== FACADE),
  );
}

/** The manifests of the facade and the root, by folder, with what they take from the other packages. */
export function syncedManifests() {
  const facade = readManifest(FACADE);
  const peers = optionalPeers();
  const peerDependenciesMeta = Object.fromEntries(
    Object.keys(peers).map((name) => [name, { optional: true }]),
  );
  const siblings = Object.fromEntries(peersOf(facade).filter(isSibling));
  return new Map([
    [FACADE, { ...facade, peerDependencies: { ...siblings, ...peers }, peerDependenciesMeta }],
    [
      ROOT,
      // An install from git gets the root package in the facade's place.
      {
        ...readManifest(ROOT),
        exports: facade.exports,
        dependencies: sharedRanges((manifest) => Object.entries(manifest.dependencies ?? {})),
        peerDependencies: peers,
        peerDependenciesMeta,
      },
    ],
  ]);
}

function installableManifest({ scripts: _scripts, devDependencies: _dev, ...manifest }) {
  const siblings = publicPackages().filter(({ name }) => manifest.peerDependencies?.[name]);
  for (const { name, manifest: sibling } of siblings) {
    manifest.peerDependencies = { ...manifest.peerDependencies, [name]: sibling.version };
    // A package manager fetches a missing peer unless it is optional, and the registry's @vertep is not ours.
    manifest.peerDependenciesMeta = { ...manifest.peerDependenciesMeta, [name]: { optional: true } };
  }
  return manifest;
}

/** Copies a built package to `target`, in the form in which users get it. */
export function stagePackage({ folder, manifest }, target) {
  mkdirSync(target, { recursive: true });
  for (const file of [...manifest.files, 'README.md']) {
    cpSync(join(folder, file), join(target, file), { recursive: true });
  }
  cpSync(join(ROOT, 'LICENSE'), join(target, 'LICENSE'));
  writeManifest(target, installableManifest(manifest));
}
