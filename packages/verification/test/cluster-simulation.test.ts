import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { simulateCluster } from '../src/sim/cluster/simulate.js';

const MAIN = fileURLToPath(new URL('../dist/sim/cluster/main.js', import.meta.url));
const SEEDS = 60;
const TIMEOUT_MS = 300_000;

const BUGS = [
  {
    name: 'the store checks no fence',
    check: 'fencing',
    store(store) {
      const commit = store.commit.bind(store);
      store.commit = (writes, ...rest) =>
        commit(
          writes.map((write) => ({ ...write, fencing: undefined })),
          ...rest,
        );
    },
  },
  {
    name: 'a node answers a read from memory',
    check: 'fresh-read',
    node(node) {
      const [state, send] = [node.state.bind(node), node.send.bind(node)];
      const seen = new Map();
      node.state = async (actor) => seen.get(actor) ?? seen.set(actor, await state(actor)).get(actor);
      node.send = (actor, ...rest) => send(actor, ...rest).finally(() => seen.delete(actor));
    },
  },
  {
    name: 'a forwarded message overtakes stored mail',
    check: 'in-order',
    frame(text) {
      const frame = JSON.parse(text);
      if (frame.request?.afterStoredMail) frame.request.afterStoredMail = false;
      return JSON.stringify(frame);
    },
  },
];

async function traceOf(seed) {
  const lines = [];
  await simulateCluster(seed, (line) => lines.push(line));
  return lines;
}

test('three nodes keep every guarantee over a fixed set of seeds', { timeout: TIMEOUT_MS }, () => {
  const { stdout, status } = spawnSync(process.execPath, [MAIN, '--seeds', String(SEEDS)], {
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
  });
  expect(status, stdout).toBe(0);
  expect(Number(/turns (\d+), faults \d+, violations 0\n$/.exec(stdout)[1])).toBeGreaterThan(SEEDS * 30);
  for (const fault of ['cut off from peers', 'one-way', 'paused', 'crash', 'clock jumps', 'downs itself'])
    expect(stdout).toContain(fault);
});

test('actors with full outboxes on two nodes move on, though callers’ messages were forwarded to both', async () => {
  expect((await simulateCluster(503451)).violation).toBeUndefined();
});

test('a seed of the cluster repeats exactly, whatever ran before it', async () => {
  const first = await traceOf(3);
  expect(await traceOf(4)).not.toEqual(first);
  expect(await traceOf(3)).toEqual(first);
  expect(first.length).toBeGreaterThan(50);
});

test.each(BUGS)('a planted bug is caught: $name', { timeout: TIMEOUT_MS }, async (bug) => {
  let violation;
  for (let seed = 1; seed <= 300 && !violation; seed++)
    ({ violation } = await simulateCluster(seed, undefined, bug));
  expect(violation).toMatchObject({ check: bug.check });
});
