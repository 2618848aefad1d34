import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { publicPackages, readManifest, syncedManifests } from '../../../scripts/workspace.js';

test('the facade and the root list what the other packages need (`npm run sync` mends it)', () => {
  for (const [folder, manifest] of syncedManifests()) expect(readManifest(folder)).toEqual(manifest);
});

// Tests and the type check map our names to sources, so neither would notice.
test.each(publicPackages())('$name declares each sibling that it imports', ({ folder, manifest }) => {
  const siblings = readdirSync(join(folder, 'src'), { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => ts.preProcessFile(readFileSync(join(folder, 'src', file), 'utf8')).importedFiles)
    .flatMap(({ fileName }) => /^@vertep\/[\w-]+/.exec(fileName) ?? []);
  const declared = (name) => manifest.devDependencies?.[name];
  expect([...new Set(siblings)].filter((name) => !declared(name))).toEqual([]);
});

test.each(publicPackages())('$name holds its own copy of the primitives, if it uses them', ({ manifest }) => {
  expect({ ...manifest.dependencies, ...manifest.peerDependencies }).not.toHaveProperty('@vertep/primitives');
  if (manifest.devDependencies?.['@vertep/primitives']) expect(manifest.scripts.build).toContain('rolldown');
});

test.each(publicPackages())('$name has the README that its tarball holds', ({ folder }) => {
  expect(readdirSync(folder)).toContain('README.md');
});
