import { expect, test } from 'vitest';
import { at, world } from './world.js';

const clerk = at('clerk');
const CLERK = `
  <datamodel><data id="results" expr="[]"/></datamodel>
  <state id="on">
    <transition event="work"><send event="go" target="urn:worker"><content expr="_event.data"/></send></transition>
    <transition event="vt:reply"><script>results.push(_event.data)</script></transition>
  </state>`;

/** Its worker takes one job at a time, and ends each only when it is told to. */
async function office(jobs) {
  const started = [];
  const ends = [];
  const handler = ({ data }) =>
    new Promise((resolve) => (started.push(data), ends.push(() => resolve(data))));
  const w = await world(
    { clerk: CLERK },
    { setUp: (node) => node.registerWorker('urn:worker', { poolSize: 1 }, handler) },
  );
  for (const data of jobs) await w.node.send(clerk, { name: 'work', data });
  await w.node.runUntilIdle();
  const endAll = async () => {
    do {
      ends.shift()?.();
      await w.node.runFor(2000);
    } while (ends.length > 0);
  };
  return Object.assign(w, { started, endAll });
}

test("during a pause a running job's result is stored, and the next job waits", async () => {
  const w = await office([1, 2]);
  await w.node.pause(clerk);
  await w.endAll();
  await w.restart();
  await w.node.runFor(600_000);
  expect([w.started, (await w.data(clerk)).results]).toEqual([[1], []]);
  await w.node.resume(clerk);
  await w.endAll();
  expect([w.started, (await w.data(clerk)).results]).toEqual([
    [1, 2],
    [1, 2],
  ]);
  expect(await w.node.jobs()).toEqual([]);
});

test('a rewind ends the jobs of later sends, and keeps those of earlier ones', async () => {
  const w = await office([1, 2, 3]);
  await w.node.rewind(clerk, 2);
  await w.endAll();
  expect(w.started).toEqual([1]);
  await w.node.resume(clerk);
  await w.endAll();
  expect((await w.data(clerk)).results).toEqual([1, 2]);
  expect(await w.node.jobs()).toEqual([]);
});

test('terminate ends the jobs that wait', async () => {
  const w = await office([1, 2]);
  await w.node.terminate(clerk);
  await w.endAll();
  expect(w.started).toEqual([1]);
  expect(await w.node.jobs()).toEqual([]);
});

test("a worker's reply that is poison is kept as a dead letter", async () => {
  const w = await world(
    { clerk: CLERK.replace('results.push(_event.data)', 'while (true) {}') },
    {
      limits: { scriptSteps: 100 },
      setUp: (node) => node.registerWorker('urn:worker', { poolSize: 1 }, async () => 'done'),
    },
  );
  await w.node.send(clerk, { name: 'work', data: 1 });
  await w.node.runFor(5000);
  expect(await w.node.deadLetters(clerk)).toMatchObject([
    { event: { name: 'vt:reply', data: 'done' }, reason: 'poison' },
  ]);
});

test('a job is retried only once its actor has had the failure, whose turn would end the retry', async () => {
  const attempts = [];
  const handler = () => new Promise((resolve, reject) => attempts.push({ resolve, reject }));
  const w = await world(
    { clerk: CLERK },
    { setUp: (node) => node.registerWorker('urn:worker', { poolSize: 1 }, handler) },
  );
  await w.node.send(clerk, { name: 'work', data: 1 });
  await w.node.runUntilIdle();
  await w.node.pause(clerk);
  attempts[0].reject(new Error('down'));
  await w.node.runFor(1000);
  const [{ id }] = await w.node.jobs({ status: 'failed' });
  await expect(w.node.retryJob(id)).rejects.toThrow('resume it first');
  await w.node.resume(clerk);
  await w.node.runFor(1000);
  await w.node.retryJob(id);
  await w.node.runFor(1000);
  attempts[1].resolve('done');
  await w.node.runFor(1000);
  expect([(await w.data(clerk)).results, await w.node.jobs(), await w.reasons(clerk)]).toEqual([
    ['done'],
    [],
    [],
  ]);
});
