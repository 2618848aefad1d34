import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/store';
import { expect, onTestFinished, test } from 'vitest';

const DOOR = 'https://example.org/door';
const CHART = `
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <state id="shut"><transition event="open" target="open"/></state>
  <state id="open"/>
</scxml>`;
const RUNTIME = new URL('../../runtime/dist/index.js', import.meta.url).href;
const THREAD = `
  import { parentPort, workerData } from 'node:worker_threads';
  import { connectHandle } from ${JSON.stringify(RUNTIME)};
  const handle = connectHandle(workerData);
  const receipt = await handle.send('${DOOR}/1', 'open');
  parentPort.postMessage([receipt.configuration, await handle.state('nowhere').catch((error) => error.code)]);`;

test('a worker thread drives a node through its handle, and ends when the node closes', async () => {
  const node = createNode({ storage: new MemoryStore() });
  await node.registerType(DOOR, readScxml(CHART).chart);
  await node.start();
  const port = node.handle();
  const source = new URL(`data:text/javascript,${encodeURIComponent(THREAD)}`);
  const worker = new Worker(source, { workerData: port, transferList: [port], execArgv: [] });
  onTestFinished(() => worker.terminate());
  expect(await once(worker, 'message')).toEqual([[['open'], 'invalid-address']]);
  const exit = once(worker, 'exit');
  await node.close();
  expect(await exit).toEqual([0]);
});
