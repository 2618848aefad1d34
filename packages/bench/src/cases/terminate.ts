import { setTimeout as sleep } from 'node:timers/promises';
import type { Node } from 'vertep';
import { alternate, checkCount } from '../measure/rounds.js';
import type { Row, Setting } from '../measure/row.js';
import { scxml } from '../subjects/charts.js';
import { addressOf, startNode, stopNode } from '../subjects/vertep.js';

const RUN_MS = 500;
const QUIET_MS = 200;

/** Its backlog grows by one message in every turn. */
const RUNAWAY = scxml(`
  <state id="running"><transition event="split"><send event="split"/><send event="split"/></transition></state>`);

async function stopMs(node: Node, address: string): Promise<number> {
  await node.send(address, 'split');
  // Counted from when the call is due, in case the runaway keeps the caller from making it.
  const dueMs = performance.now() + RUN_MS;
  const [before] = await Promise.all([
    sleep(RUN_MS / 2).then(() => node.storage.head(address)),
    sleep(RUN_MS),
  ]);
  await node.terminate(address, { reason: 'It ran away.' });
  const tookMs = performance.now() - dueMs;
  const head = await node.storage.head(address);
  if (head <= before + 1) throw new Error('The runaway had stopped by itself.');
  await sleep(QUIET_MS);
  checkCount('The position after the end', await node.storage.head(address), head);
  checkCount('The status', (await node.state(address)).status, 'terminated');
  return tookMs;
}

/** An operator's `terminate` must not wait behind the backlog of an actor that floods itself. */
export async function run(setting: Setting): Promise<Row[]> {
  // The warnings are what a runaway should cause.
  const node = await startNode(setting.directory, RUNAWAY, {
    logger: { info() {}, warn() {}, error: console.error },
  });
  let key = 0;
  const { stop } = await alternate({ stop: () => stopMs(node, addressOf(key++)) }, 9);
  await stopNode(node);
  return [{ name: 'Terminating a runaway', unit: 'ms', samples: stop, target: { atMost: 100 } }];
}
