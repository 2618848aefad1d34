import jsonPatch from 'fast-json-patch';
import { expect, test, vi } from 'vitest';
import { createHandler } from '../src/index.js';
import { ORDER_TYPE, failure, order, readerOf, startNode, startServer } from './support.js';

const actor = order('42');
const path = (query = {}) => `/v1/watch?${new URLSearchParams({ actor, ...query })}`;

function eventsOf(response) {
  const reader = readerOf(response);
  const next = async () => {
    const { value } = await reader.read();
    return value && { id: Number(value.id), ...JSON.parse(value.data) };
  };
  return { next, cancel: () => reader.cancel() };
}

test('a stream gives the present state, then each later one, and ends with the actor', async () => {
  const { node, server } = await startServer();
  await node.send(actor, 'note');
  await node.send(actor, 'pay');
  const events = eventsOf(await fetch(server.url + path()));
  expect(await events.next()).toMatchObject({ id: 2, configuration: ['paid'] });
  await node.send(actor, { name: 'note', data: '\n\nid: 99\ndata: x\n\n' });
  expect(await events.next()).toMatchObject({ id: 3, data: { last: '\n\nid: 99\ndata: x\n\n' } });
  await node.send(actor, 'cancel');
  expect(await events.next()).toMatchObject({ id: 4, status: 'done' });
  expect(await events.next()).toBeUndefined();
  expect((await fetch(server.url + path(), { headers: { 'last-event-id': '4' } })).status).toBe(204);
});

test('Last-Event-ID resumes after that position, whatever the address says', async () => {
  const { node, server } = await startServer();
  for (let count = 0; count < 4; count++) await node.send(actor, 'note');
  const events = eventsOf(await fetch(server.url + path({ from: 1 }), { headers: { 'last-event-id': '2' } }));
  expect([(await events.next()).id, (await events.next()).id]).toEqual([3, 4]);
  await server.close();
  expect(await events.next()).toBeUndefined();
});

test('an actor with no entries can be watched, and one of no type cannot', async () => {
  const { node, server, get } = await startServer();
  const events = eventsOf(await fetch(server.url + path()));
  await node.send(actor, 'pay');
  expect((await events.next()).id).toBe(1);
  expect(failure(await get('/v1/watch', { actor: `${ORDER_TYPE}s/1` }))).toEqual([404, 'unknown-type']);
});

test('a reader that falls behind is not buffered for, and misses nothing', async () => {
  const node = await startNode();
  await using handler = createHandler(node);
  const watch = node.watch.bind(node);
  let written = 0;
  node.watch = (address, options) => {
    const ready = () => (written++, options.ready());
    return watch(address, { ...options, ready });
  };
  const response = await handler(new Request(`http://localhost${path({ from: 1 })}`));
  for (let count = 0; count < 100; count++)
    await node.send(actor, { name: 'note', data: 'x'.repeat(20_000) });
  expect(written).toBeLessThan(20);
  const events = eventsOf(response);
  for (let position = 1; position <= 100; position++) expect((await events.next()).id).toBe(position);
});

test('a stream from the first entry reads each entry once', async () => {
  const { node, server } = await startServer();
  const count = 2000;
  await node.send(actor, { name: 'note', data: 'x'.repeat(5000) });
  await Promise.all(Array.from({ length: count - 1 }, () => node.send(actor, 'other')));
  const read = vi.spyOn(node.storage, 'read');
  const events = eventsOf(await fetch(server.url + path({ from: 1 })));
  for (let position = 1; position <= count; position++) expect((await events.next()).id).toBe(position);
  const entries = read.mock.settledResults.reduce((sum, { value }) => sum + value.length, 0);
  expect(entries).toBeLessThan(1.1 * count);
});

test('a reader that has stopped does not keep the node from closing', async () => {
  const node = await startNode();
  await using handler = createHandler(node);
  const response = await handler(new Request(`http://localhost${path({ from: 1 })}`));
  for (let count = 0; count < 5; count++) await node.send(actor, { name: 'note', data: 'x'.repeat(200_000) });
  await node.close();
  expect(await response.text()).toContain('id: 1\n');
});

test('streams are limited, and one that is closed makes room', async () => {
  const { server, get } = await startServer({ maxStreams: 1 });
  const events = eventsOf(await fetch(server.url + path()));
  expect(failure(await get('/v1/watch', { actor }))).toEqual([429, 'too-many-streams']);
  await events.cancel();
  await expect.poll(async () => (await fetch(server.url + path())).status, { timeout: 30_000 }).toBe(200);
});

test.each([{ select: 'notes, unknown' }, { patches: 'true' }])(
  'with %o, small turns of a large actor are small events',
  async (query) => {
    const { node, server } = await startServer();
    await node.send(actor, { name: 'note', data: { history: 'x'.repeat(2_000_000), text: '' } });
    const reader = readerOf(await fetch(server.url + path(query)));
    let state = JSON.parse((await reader.read()).value.data);
    let length = 0;
    for (const letter of 'abcdefghijklmnopqrst') {
      await node.send(actor, { name: 'type', data: letter });
      const { event, data } = (await reader.read()).value;
      length += data.length;
      state =
        event === 'patch' ? jsonPatch.applyPatch(state, JSON.parse(data)).newDocument : JSON.parse(data);
    }
    const whole = await node.state(actor);
    expect(state).toEqual(query.select ? { ...whole, data: { notes: 21 } } : whole);
    expect(length).toBeLessThan(6000);
  },
);

test('a state is sent whole when its patch would be longer', async () => {
  const { node, server } = await startServer();
  const numbers = (from) => Array.from({ length: 500 }, (_, index) => from + index);
  await node.send(actor, { name: 'note', data: numbers(0) });
  await node.send(actor, { name: 'note', data: numbers(1) });
  await node.send(actor, 'pay');
  const reader = readerOf(await fetch(server.url + path({ from: 1, patches: true })));
  const names = [];
  while (names.length < 3) names.push((await reader.read()).value.event);
  expect(names).toEqual(['state', 'state', 'patch']);
});
