import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';

const ORDER = 'urn:chart:order/42';

/** The project's environment under each Node that is to be tried. */
function environments({ env }) {
  const { VERTEP_OTHER_NODE } = process.env;
  return [env, ...(VERTEP_OTHER_NODE ? [{ ...env, PATH: `${dirname(VERTEP_OTHER_NODE)}:${env.PATH}` }] : [])];
}

/** Starts the new project's server, adds an item to an order, and gives the order's total. */
async function addItem({ options }, env) {
  // In a group of its own, so that a signal reaches the server as Ctrl+C would.
  const child = spawn('npm', ['start', '--silent'], {
    ...options,
    env: { ...env, PORT: '0' },
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  try {
    const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
    const url = /http:\S+/.exec(line ?? '')?.[0];
    assert.ok(url, 'The server did not start.');
    assert.match(await (await fetch(url)).text(), /<script/, 'The inspector is not served.');
    await fetch(`${url}/v1/send`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ to: ORDER, event: { name: 'add', data: { price: 30 } } }),
    });
    return (await (await fetch(`${url}/v1/state?actor=${ORDER}`)).json()).data.total;
  } finally {
    if (child.exitCode === null) process.kill(-Number(child.pid), 'SIGINT');
    await closed;
  }
}

/** Does what the tutorial says: `vertep init`, an install, the test and the server. Each Node goes on with one store. */
export async function checkStarter(project, install) {
  for (const [index, env] of environments(project.options).entries()) {
    await project.runWith(env, 'node_modules/.bin/vertep', 'init');
    if (index === 0) await project.run(...install);
    assert.match(await project.runWith(env, 'npm', 'test'), /pass 2\b/);
    assert.equal(await addItem(project, env), 30 * (index + 1));
  }
  await project.run('npm', 'run', 'typecheck');
}
