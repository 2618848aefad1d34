import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Shell, TiramemsuBackend, createNode, readScxml } from 'vertep';
import { onTestFinished } from 'vitest';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export const ORDER = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" initial="open">
  <datamodel><data id="paid" expr="0"/></datamodel>
  <state id="open">
    <transition event="pay" target="waiting"><assign location="paid" expr="_event.data.amount"/></transition>
    <transition event="note"/>
  </state>
  <state id="waiting">
    <onentry><send event="ship" delay="86400s"/></onentry>
    <transition event="ship" target="shipped"/>
  </state>
  <final id="shipped"/>
</scxml>`;

/** A folder with order.scxml and the given files, in which the built command runs as a process. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'vertep-cli-'));
  const children = [];
  onTestFinished(async () => {
    for (const { child, ended } of children) await (child.kill('SIGKILL'), ended);
    rmSync(folder, { recursive: true });
  });
  for (const [name, text] of Object.entries({ 'order.scxml': ORDER, ...files }))
    writeFileSync(join(folder, name), text);

  const launch = (args, input = '') => {
    const env = { ...process.env, VERTEP_STORE: undefined, VERTEP_TOKEN: undefined };
    const child = spawn(process.execPath, [MAIN, ...args], { cwd: folder, env });
    const output = { out: '', err: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.out += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.err += text));
    child.stdin.end(input);
    const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
    children.push({ child, ended });
    return { child, ended, output };
  };
  const run = (...args) => launch(args).ended;
  return {
    folder,
    run,
    pipe: (input, ...args) => launch(args, input).ended,
    json: async (...args) => {
      const { out, err } = await run(...args, '--json');
      if (out === '') throw new Error(err);
      return JSON.parse(out);
    },
    /** Starts a server, and gives the line that it prints when it is ready. */
    serve: async (...args) => {
      const { child, ended, output } = launch([...args, '--json']);
      await Promise.race([
        once(child.stdout, 'data'),
        ended.then(({ err }) => Promise.reject(new Error(err))),
      ]);
      return {
        ...JSON.parse(output.out),
        child,
        ended,
        stop: (signal = 'SIGTERM') => (child.kill(signal), ended),
      };
    },
    /** Fills the default store in the year 2020, so that its timers are long overdue. */
    seed: async (fill, shards = 1) => {
      await using storage = await TiramemsuBackend.open(join(folder, 'vertep-data'), { shards });
      await using node = createNode({
        storage,
        shell: Shell.virtualTime(Date.UTC(2020, 0)).shell,
        snapshotInterval: 50,
      });
      await node.registerType('urn:chart:order', readScxml(ORDER).chart);
      await node.start();
      await node.send('urn:chart:order/42', 'note');
      await node.send('urn:chart:order/42', { name: 'pay', data: { amount: 30 } }, { id: 'payment' });
      await node.send('urn:chart:order/43', 'bogus', { id: 'stray' });
      await fill?.(node);
    },
    storeBytes: () => {
      const store = join(folder, 'vertep-data');
      return readdirSync(store).map((name) => [name, readFileSync(join(store, name), 'base64')]);
    },
  };
}
