import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { workspace } from './command.js';

const INSTALLED = fileURLToPath(new URL('../../../../examples/node_modules', import.meta.url));
const read = (...path) => readFileSync(join(...path), 'utf8');

test('init writes a project whose test passes, and names no package of ours as a dependency', async () => {
  const { folder, run } = workspace();
  const { code, out } = await run('init', 'my shop');
  expect(code).toBe(0);
  expect(out).toContain('never by name');
  const cwd = join(folder, 'my shop');
  expect(read(cwd, 'package.json')).not.toContain('vertep');
  symlinkSync(INSTALLED, join(cwd, 'node_modules'));
  const { stdout } = await promisify(execFile)('npm', ['test'], { cwd });
  expect(stdout).toMatch(/pass 2\b/);
});

test('init keeps every file, script and version that a project has', async () => {
  const manifest = { scripts: { test: 'mocha' }, devDependencies: { typescript: '5.9.0', valibot: '1.1.0' } };
  const text = `\uFEFF${JSON.stringify(manifest, null, '\t')}\n`.replaceAll('\n', '\r\n');
  const { folder, json } = workspace({ 'package.json': text, '.gitignore': 'mine' });
  mkdirSync(join(folder, 'service'));
  writeFileSync(join(folder, 'service/order.ts'), 'mine');

  expect(await json('init')).toMatchObject({
    files: { 'service/order.ts': 'kept', 'service/serve.ts': 'wrote', 'package.json': 'extended' },
    scripts: { start: 'start', test: 'service:test' },
  });
  expect([read(folder, '.gitignore'), read(folder, 'service/order.ts')]).toEqual(['mine', 'mine']);
  const extended = read(folder, 'package.json');
  expect(extended).toContain('{\r\n\t"scripts"');
  expect(JSON.parse(extended)).toMatchObject(manifest);
  expect(Object.keys(JSON.parse(extended).dependencies)).toEqual(['jiti']);

  expect(new Set(Object.values((await json('init')).files))).toEqual(new Set(['kept']));
  expect(read(folder, 'package.json')).toBe(extended);
});

test('init takes the place of the failing test that `npm init` writes', async () => {
  const scripts = { test: 'echo "Error: no test specified" && exit 1' };
  const { json } = workspace({ 'package.json': JSON.stringify({ scripts }) });
  expect((await json('init')).scripts.test).toBe('test');
});

test.each(['{ "name": ', '[]', '{ "scripts": 1 }'])(
  'init writes nothing beside the manifest %s',
  async (text) => {
    const { folder, run } = workspace({ 'package.json': text });
    expect(await run('init')).toMatchObject({ code: 1, err: expect.stringContaining('package.json') });
    expect(existsSync(join(folder, 'service'))).toBe(false);
  },
);
