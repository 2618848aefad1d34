import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { FACADE, optionalPeers } from '../../../scripts/workspace.js';

const peers = Object.keys(optionalPeers());
const isInPeer = (file) => peers.some((name) => file.includes(`/node_modules/${name}/`));
const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;

test('importing the facade loads no optional peer', () => {
  const printImports = `
    import { writeSync } from 'node:fs';
    export const load = (url, context, next) => (writeSync(1, url + '\\n'), next(url, context));`;
  const program = `
    import { createRequire, register } from 'node:module';
    register(${JSON.stringify(asModule(printImports))});
    await import(${JSON.stringify(pathToFileURL(join(FACADE, 'dist/index.js')))});
    console.log(Object.keys(createRequire(import.meta.url).cache).join('\\n'));`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', program], {
    encoding: 'utf8',
  });
  const loaded = printed.split('\n');
  expect(loaded).toContainEqual(expect.stringContaining('/runtime/dist/index.js'));
  expect(loaded.filter(isInPeer)).toEqual([]);
});

test('the facade’s declarations need no optional peer', () => {
  const options = { module: ts.ModuleKind.NodeNext, types: [], noLib: true };
  const program = ts.createProgram([join(FACADE, 'dist/index.d.ts')], options);
  const read = program.getSourceFiles().map(({ fileName }) => fileName);
  expect(read).toContainEqual(expect.stringContaining('/runtime/dist/index.d.ts'));
  expect(read.filter(isInPeer)).toEqual([]);
});
