import { expect, test } from 'vitest';
import { StorageError } from 'vertep';
import { COUNTER, at, world, wrap } from './world.js';

test('resume works on a node that has not heard that another process paused the actor', async () => {
  const w = await world({ counter: COUNTER });
  const { node } = w;
  await node.send(at('counter'), 'add');
  const other = await w.open();
  await other.pause(at('counter'));
  await other.close();
  expect(await node.resume(at('counter'))).toEqual({ changed: true, status: 'running', position: 3 });
});

test('a node that has not heard of a rewind in another process does not take the actor for ended', async () => {
  const w = await world({ counter: COUNTER });
  const { node } = w;
  await node.send(at('counter'), 'add');
  await node.terminate(at('counter'));
  const other = await w.open();
  await other.rewind(at('counter'), 1);
  await other.close();
  expect(await node.resume(at('counter'))).toEqual({ changed: true, status: 'running', position: 4 });
});

test('rewind works on a node that has not heard of later entries', async () => {
  const w = await world({ counter: COUNTER });
  const { node } = w;
  await node.send(at('counter'), 'add');
  await node.pause(at('counter'));
  const other = await w.open();
  await other.resume(at('counter'));
  await other.close();
  expect(await node.rewind(at('counter'), 1)).toMatchObject({ changed: true, status: 'paused' });
});

test('a pause gets past a process that keeps writing dead letters', async () => {
  const loop = '<transition event="loop"><script>while (true) {}</script></transition>';
  const w = await world(
    { counter: COUNTER.replace('</state>', `${loop}</state>`) },
    { limits: { scriptSteps: 100 }, maxAttempts: 1 },
  );
  const { node: owner, storage: inner } = w;
  await owner.send(at('counter'), 'add');
  let isAskedAside = false;
  const storage = wrap(inner, {
    async commit(writes) {
      const [{ entries, putTasks }] = writes;
      isAskedAside ||= putTasks?.some(({ id }) => id.startsWith('interrupt/'));
      if (entries?.length && !isAskedAside && (await inner.deadLetters(at('counter'))).length < 20)
        await owner.send(at('counter'), 'loop');
      return inner.commit(writes);
    },
  });
  const operator = await w.open({ storage });
  expect(await operator.pause(at('counter'))).toMatchObject({ status: 'paused', position: 2 });
  expect(await inner.deadLetters(at('counter'))).toHaveLength(1);
});

test('a request to stand aside that could not be taken back is cleared later', async () => {
  const w = await world({ counter: COUNTER });
  const inner = w.storage;
  await w.node.send(at('counter'), 'add');
  const faults = [
    ({ entries }) => entries?.length,
    ({ removeTasks }) => removeTasks?.[0].id.startsWith('interrupt/'),
  ];
  const commit = async (writes) => {
    if (!faults[0]?.(writes[0])) return inner.commit(writes);
    faults.shift();
    throw new StorageError('The disk is busy.');
  };
  await w.restart({ storage: wrap(inner, { commit }) });
  await w.node.pause(at('counter'));
  await w.node.runFor(10_000);
  expect([faults, await inner.tasks(at('counter'), 'work')]).toEqual([[], []]);
});
