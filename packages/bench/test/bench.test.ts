import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { openLoopLatenciesMs, percentile } from '../src/measure/open-loop.js';
import { alternate } from '../src/measure/rounds.js';
import type { Row } from '../src/measure/row.js';
import { replaceResults } from '../src/report/page.js';
import { linesOf } from '../src/report/table.js';
import { Workload } from '../src/subjects/counter.js';
import { OrderLoad } from '../src/subjects/order.js';

const MAIN = fileURLToPath(new URL('../dist/main.js', import.meta.url));
const bench = (...args: string[]) => spawnSync(process.execPath, [MAIN, ...args], { encoding: 'utf8' });

test('sides take turns, and the first round is thrown away', async () => {
  let calls = 0;
  expect(await alternate({ a: () => calls++, b: () => calls++ }, 2)).toEqual({ a: [2, 4], b: [3, 5] });
});

test('the table judges the ratio of medians, or the median alone, against the target', () => {
  const against = { label: 'peer', samples: [10, 20, 90] };
  const rows: Row[] = [
    { name: 'rate', unit: '/s', samples: [8, 100, 9], against, target: { atLeast: 0.5 } },
    { name: 'size', unit: 'B', samples: [300], target: { atMost: 300 } },
  ];
  expect(linesOf('counter', 1, rows)).toEqual([
    '| `counter` | rate | 9/s (8–100) | peer: 20/s (10–90) | 0.45× | ≥ 0.5×, **missed** |',
    '| `counter` | size | 300 B |  |  | ≤ 300 B, met |',
  ]);
});

test('a subject that loses an addition fails its case', async () => {
  const workload = new Workload({ add: async () => {}, stored: async () => 1, close: async () => {} }, 1);
  await workload.next();
  await workload.next();
  await expect(workload.finish()).rejects.toThrow('The count of key 0 is 1, not 2.');
});

test('a subject that skips a job, or does not store the end of an order, fails its case', async () => {
  const subject = (jobs: string[]) =>
    OrderLoad.start(
      async (runJob) => ({
        place: () => jobs.reduce(async (input, job) => runJob(job, await input), Promise.resolve('approved')),
        completed: async () => 1,
        close: async () => {},
      }),
      0.002,
    );
  await expect(subject(['reserve', 'ship'])).rejects.toThrow("An order's result is approved reserve ship");
  const load = await subject(['reserve', 'charge', 'ship']);
  await expect(load.finish()).rejects.toThrow('The number of completed orders is 1, not 2.');
});

test('a warm-up reaches every key, however many there are', async () => {
  const counts = new Uint32Array(6000);
  const counters = {
    add: async (key) => counts[key]++,
    stored: async (key) => counts[key],
    close: async () => {},
  };
  await (await new Workload(counters, counts.length).warmUp()).finish();
  expect(new Set(counts)).toEqual(new Set([1]));
});

test('results replace only those of their own case', () => {
  const page =
    '<!-- results -->\n| `counter` | old |\n| `counter` | older |\n| `disk` | kept |\n<!-- end of results -->';
  const rows = replaceResults(page, ['| `counter` ×10 | new |'], 'a machine').match(/^\| `.*/gm);
  expect(rows).toEqual(['| `counter` ×10 | new |', '| `disk` | kept |']);
  expect(() => replaceResults('', [], 'a machine')).toThrow('no place for results');
});

test('the command runs the cases that it is given', () => {
  const { status, stdout } = bench('disk', 'timers', '--scale', '0.001');
  expect(status).toBe(0);
  expect(stdout).toContain('| Disk per entry, 150 entries |');
  expect(stdout).toContain('| Start-up with 1,000 timers pending |');
  expect(stdout).not.toContain('Durable counter');
});

test('an interrupted run shows the cases that had ended, and fails', async () => {
  const child = spawn(process.execPath, [MAIN, 'disk', 'timers', '--scale', '0.05']);
  const [closed, stdout] = [once(child, 'close'), text(child.stdout)];
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await closed).toEqual([1, null]);
  expect(await stdout).toContain('| Disk per entry, 7,500 entries |');
  expect(await stdout).not.toContain('timers pending');
});

test('an unknown case is refused, with the likely one', () => {
  const { status, stderr } = bench('countr');
  expect(status).toBe(1);
  expect(stderr).toContain('did you mean `counter`?');
});

test('an open loop counts a stall in every call that was due during it', async () => {
  let calls = 0;
  const stallOnce = async () => {
    if (calls++ === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  };
  const latenciesMs = await openLoopLatenciesMs(stallOnce, 100, Promise.resolve());
  expect(latenciesMs.slice(0, 5).map((ms, index) => ms >= 99 - 10 * index)).toEqual([
    true,
    true,
    true,
    true,
    true,
  ]);
  expect(
    percentile(
      Array.from({ length: 200 }, (_, index) => 200 - index),
      99,
    ),
  ).toBe(198);
});

test('the case release is skipped without another checkout, and refuses one that is not built', () => {
  expect(bench('release')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('release is skipped'),
  });
  expect(bench('release', '--release', 'nowhere')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('must name a built checkout'),
  });
});
