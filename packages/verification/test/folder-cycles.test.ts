import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/** Runs dependency-cruiser, with the project's rules, on packages whose files only import types. */
function refusedImports(imports) {
  const cwd = mkdtempSync(join(tmpdir(), 'vertep-cycles-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'tsconfig.json'), '{}');
  for (const [name, targets] of Object.entries(imports)) {
    const file = join(cwd, 'packages', `${name.replace('/', '/src/')}.ts`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, targets.map((target) => `import type {} from '${target}.js';\n`).join(''));
  }
  const { stdout, status } = spawnSync(
    join(ROOT, 'node_modules/.bin/depcruise'),
    ['--config', join(ROOT, '.dependency-cruiser.cjs'), 'packages'],
    { cwd, encoding: 'utf8', env: { ...process.env, NO_COLOR: '1' } },
  );
  const files = Array.from(stdout.matchAll(/no-cycles-between-folders: packages\/(\w+)\/src(\S+)\.ts/g));
  expect(status).toBe(files.length);
  return files.map(([, name, file]) => `${name}${file}`).toSorted((a, b) => a.localeCompare(b));
}

test('every import in a cycle between folders is refused, and no other', () => {
  expect(
    refusedImports({
      // Siblings, with no cycle between files.
      'core/a/one': ['../b/deep/one'],
      'core/a/two': [],
      'core/b/deep/one': [],
      'core/b/two': ['../a/two'],
      // A folder and the files beside it.
      'rdf/top': ['./a/one'],
      'rdf/errors': [],
      'rdf/a/one': ['../errors'],
      // A folder and the entry point.
      'scxml/index': ['./a/one'],
      'scxml/a/one': ['../index'],
      // No cycle.
      'yaml/index': ['./a/one', './errors'],
      'yaml/errors': [],
      'yaml/a/one': ['../errors', './two'],
      'yaml/a/two': [],
    }),
  ).toEqual(['core/a/one', 'core/b/two', 'rdf/a/one', 'rdf/top', 'scxml/a/one', 'scxml/index']);
});
