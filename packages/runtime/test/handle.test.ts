import { AskTimeoutError, InvalidEventError, connectHandle, createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/store';
import { firstValueFrom, lastValueFrom, toArray } from 'rxjs';
import { expect, onTestFinished, test } from 'vitest';

const TYPE = 'https://example.org/box';
const BOX = `${TYPE}/1`;
const CHART = `
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="held"/></datamodel>
  <state id="open">
    <transition event="put"><assign location="held" expr="_event.data"/></transition>
    <transition event="get"><send event="vt:reply" targetexpr="_event.origin" namelist="held"/></transition>
    <transition event="ignore"/>
    <transition event="shut" target="shut"/>
  </state>
  <final id="shut"/>
</scxml>`;

async function setUp() {
  const node = createNode({ storage: new MemoryStore() });
  onTestFinished(() => node.close());
  await node.registerType(TYPE, readScxml(CHART).chart);
  await node.start();
  const port = node.handle();
  return { node, handle: connectHandle(structuredClone(port, { transfer: [port] })) };
}

test('a handle sends, asks and reads as its node does', async () => {
  const { node, handle } = await setUp();
  const held = new Map([[1n, new Date(7)]]);
  const put = () => handle.send(BOX, { name: 'put', data: held }, { id: 'once' });
  expect([(await put()).outcome, (await put()).outcome]).toEqual(['journaled', 'duplicate']);
  expect(await handle.ask(BOX, 'get')).toEqual({ held });
  expect(await handle.state(BOX)).toEqual(await node.state(BOX));
  expect(await handle.journal(BOX)).toEqual(await node.journal(BOX));
  expect(await handle.find({ type: TYPE })).toEqual(await node.find({ type: TYPE }));
  expect(await handle.journal(BOX, { limit: Infinity })).toHaveLength(2);
});

test('errors keep their class, code and fields', async () => {
  const { handle } = await setUp();
  await expect(handle.send(BOX, 'a b')).rejects.toBeInstanceOf(InvalidEventError);
  await expect(handle.ask(BOX, 'ignore', { timeoutMs: 1 })).rejects.toBeInstanceOf(AskTimeoutError);
  await expect(handle.send(BOX, 'put', { id: 'x'.repeat(2000) })).rejects.toMatchObject({
    name: 'LimitError',
    code: 'limit-exceeded',
    limit: 'keyBytes',
  });
  await expect(firstValueFrom(handle.watch('nowhere'))).rejects.toMatchObject({ code: 'invalid-address' });
});

test('a payload that the node would refuse is not flattened on the way', async () => {
  const { node, handle } = await setUp();
  const event = {
    name: 'put',
    data: new (class Point {
      x = 1;
    })(),
  };
  const { code } = await node.send(BOX, event).catch((error) => error);
  await expect(handle.send(BOX, event)).rejects.toMatchObject({ code });
});

test('a watch gives each state, and completes when the actor is done', async () => {
  const { handle } = await setUp();
  const views = lastValueFrom(handle.watch(BOX, { from: 1 }).pipe(toArray()));
  await Promise.all([handle.send(BOX, 'put'), handle.send(BOX, 'shut')]);
  expect((await views).map(({ configuration }) => configuration)).toEqual([['open'], ['shut']]);
});

test('when the node closes, calls are rejected and watches complete', async () => {
  const { node, handle } = await setUp();
  const views = lastValueFrom(handle.watch(BOX, { from: 1 }).pipe(toArray()));
  const asking = handle.ask(BOX, 'ignore').catch((error) => error.code);
  await firstValueFrom(handle.watch(BOX, { from: 1 }));
  await node.close();
  expect([await asking, (await views).length]).toEqual(['closed', 1]);
  await expect(handle.state(BOX)).rejects.toMatchObject({ code: 'closed' });
});

test('closing a handle leaves the node running', async () => {
  const { node, handle } = await setUp();
  handle.close();
  await expect(handle.send(BOX, 'put')).rejects.toMatchObject({ code: 'closed' });
  expect((await node.send(BOX, 'put')).outcome).toBe('journaled');
});
