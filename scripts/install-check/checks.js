import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { ROOT } from '../workspace.js';

const ORDER_TYPE = 'https://example.org/charts/order';
const START_TIMEOUT_MS = 300_000;

export async function checkPublint(tarball) {
  const { buffer } = new Uint8Array(readFileSync(tarball));
  const { messages, pkg } = await publint({ pack: { tarball: buffer }, level: 'warning' });
  assert.deepEqual(
    messages.map((message) => `${pkg.name}: ${formatMessage(message, pkg)}`),
    [],
  );
  // The stand-in registry sees the scope only, so the one name outside it is ruled out here.
  assert.ok(!('vertep' in { ...pkg.dependencies, ...pkg.peerDependencies }), `${pkg.name} depends on vertep`);
}

export async function checkQuickstart(project) {
  assert.match(await project.run('node_modules/.bin/jiti', 'main.ts'), /now: \["shipped"\] after 2 entries/);
  await project.run('node', 'first-use.js');
}

export function checkNoNativeCode(project) {
  const files = readdirSync(join(project.folder, 'node_modules'), { recursive: true });
  assert.deepEqual(
    files.filter((file) => /\.node$|binding\.gyp$/.test(file)),
    [],
  );
}

/** Checks our declarations in full. `skipLibCheck` would turn an import that does not resolve into `any`. */
export async function checkTypes(project, names) {
  project.write('types.ts', names.map((name, index) => `export * as p${index} from '${name}';\n`).join(''));
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'NodeNext',
    lib: ['ES2023', 'ESNext.Disposable', 'DOM'],
    types: ['node'],
    typeRoots: [join(ROOT, 'node_modules/@types')],
  };
  project.write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['types.ts'] }));
  await project.run('node', join(ROOT, 'node_modules/typescript/bin/tsc'));
}

export async function checkImports(project, names) {
  project.write('imports.js', names.map((name) => `import '${name}';\n`).join(''));
  await project.run('node', 'imports.js');
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function waitUntilServing(url, child) {
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (
    !(await fetch(`${url}/healthz`).then(
      ({ ok }) => ok,
      () => false,
    ))
  ) {
    assert.ok(child.exitCode === null && Date.now() < deadline, '`vertep node` did not start');
    await sleep(100);
  }
}

/** Serves the order chart with the installed command, and sends it an event. */
export async function checkCommand(project) {
  const host = `127.0.0.1:${await freePort()}`;
  const args = ['node', '--http', host, '--store', 'data', '--chart', `${ORDER_TYPE}=order.scxml`];
  const command = join(project.folder, 'node_modules/.bin/vertep');
  const child = spawn(command, args, { ...project.options, stdio: ['ignore', 'ignore', 'inherit'] });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  try {
    await waitUntilServing(`http://${host}`, child);
    const response = await fetch(`http://${host}/v1/send`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ to: `${ORDER_TYPE}/42`, event: 'pay' }),
    });
    assert.deepEqual((await response.json()).configuration, ['paid']);
  } finally {
    child.kill();
    await exited;
  }
}
