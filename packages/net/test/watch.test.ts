import { EventSourceParserStream } from 'eventsource-parser/stream';
import { expect, test, vi } from 'vitest';
import { createHandler } from '../src/index.js';
import { ORDER_TYPE, failure, order, startNode, startServer } from './support.js';

const actor = order('42');
const path = (query = {}) => `/v1/watch?${new URLSearchParams({ actor, ...query })}`;

function eventsOf(response) {
  const reader = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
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
  const watch = vi.spyOn(node, 'watch');
  const response = await handler(new Request(`http://localhost${path({ from: 1 })}`));
  for (let count = 0; count < 100; count++)
    await node.send(actor, { name: 'note', data: 'x'.repeat(20_000) });
  const events = eventsOf(response);
  for (let position = 1; position <= 100; position++) expect((await events.next()).id).toBe(position);
  expect(watch.mock.calls[1][1].from).toBeLessThan(20);
});

test('streams are limited, and one that is closed makes room', async () => {
  const { server, get } = await startServer({ maxStreams: 1 });
  const events = eventsOf(await fetch(server.url + path()));
  expect(failure(await get('/v1/watch', { actor }))).toEqual([429, 'too-many-streams']);
  await events.cancel();
  await expect.poll(async () => (await fetch(server.url + path())).status, { timeout: 30_000 }).toBe(200);
});
