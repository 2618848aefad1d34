import { firstValueFrom } from 'rxjs';
import { connectHandle } from 'vertep';
import { expect, test, vi } from 'vitest';
import { at, world } from './world.js';

const CALLER = `
  <datamodel><data id="small" expr="1"/><data id="large" expr="[1, 2, 3]"/></datamodel>
  <state id="on">
    <transition event="go"><send event="work" target="urn:worker"/></transition>
    <transition event="vt:reply" target="over"/>
  </state>
  <final id="over"/>`;

const calling = (handler) =>
  world({ caller: CALLER }, { setUp: (node) => node.registerWorker('urn:worker', { poolSize: 1 }, handler) });

test("each listener gets a copy of what its actor's job emits, until the node closes", async () => {
  const w = await calling((_, { emit }) => {
    const progress = { done: 0 };
    for (; progress.done < 2; progress.done++) emit(progress);
  });
  const [own, other] = [[], []];
  const closed = w.node.emitted(at('caller')).forEach(({ data }) => void own.push(data));
  w.node.emitted(at('caller', 'other')).subscribe((emission) => other.push(emission));
  await w.node.send(at('caller'), 'go');
  await w.node.runUntilIdle();
  await w.node.close();
  await closed;
  expect([own, other]).toEqual([[{ done: 0 }, { done: 1 }], []]);
});

test('with no listener, what is emitted is not even read', async () => {
  const read = vi.fn();
  const w = await calling((_, { emit }) =>
    emit(Object.defineProperty({}, 'text', { get: read, enumerable: true })),
  );
  w.node.emitted(at('caller')).subscribe().unsubscribe();
  await w.node.send(at('caller'), 'go');
  await w.node.runUntilIdle();
  expect((await w.node.state(at('caller'))).status).toBe('done');
  expect(read).not.toHaveBeenCalled();
});

test('a value that cannot be copied is logged once, and does not fail the job', async () => {
  const w = await calling((_, { emit }) => [() => {}, () => {}, 'fine'].forEach((data) => emit(data)));
  const first = firstValueFrom(w.node.emitted(at('caller')));
  await w.node.send(at('caller'), 'go');
  await w.node.runUntilIdle();
  expect((await first).data).toBe('fine');
  expect((await w.node.state(at('caller'))).status).toBe('done');
  expect(w.logs).toEqual([expect.stringContaining('emitted is dropped')]);
});

test('a handle hears emissions, and lists and cancels jobs', async () => {
  const w = await calling(
    (_, { emit, signal }) => new Promise((end) => (emit('begun'), (signal.onabort = end))),
  );
  using handle = connectHandle(w.node.handle());
  const first = firstValueFrom(handle.emitted(at('caller')));
  await handle.send(at('caller'), 'go');
  const { job } = await first;
  expect(await handle.jobs()).toMatchObject([{ id: job, status: 'running' }]);
  await handle.cancelJob(job);
  await expect(handle.retryJob(job)).rejects.toMatchObject({ code: 'no-such-job' });
});

test('watch shows only the variables that are selected', async () => {
  const w = await calling(() => {});
  await w.node.spawn(at('caller'));
  const watch = (select) => firstValueFrom(w.node.watch(at('caller'), { select }));
  expect((await watch(['small', 'absent', 'toString'])).data).toEqual({ small: 1 });
  await expect(watch('small')).rejects.toMatchObject({ code: 'invalid-argument' });
});
