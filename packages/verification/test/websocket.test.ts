import { websocketResolver } from '@vertep/web';
import { StorageError } from '@vertep/store';
import { expect, test } from 'vitest';
import {
  ALICE,
  BACK,
  DESK,
  FRONT,
  GatedStore,
  PHONE,
  heardBy,
  rawClient,
  startClient,
  startServer,
  until,
} from './websocket/support.js';

const tell = (node, from, to, note) => node.send(from, { name: 'tell', data: { to, note } });

test('messages go both ways, with their origin and their values', async () => {
  const server = await startServer();
  const client = await startClient(server.url);
  const note = new Map([['at', new Date(5)]]);
  await tell(client.node, ALICE, FRONT, note);
  await tell(server.node, BACK, ALICE, 7n);
  await until(() => heardBy(server.node, FRONT)).toEqual([note]);
  await until(() => heardBy(client.node, ALICE)).toEqual([7n]);
  const [{ input }] = await server.node.journal(FRONT);
  expect(input).toMatchObject({
    origin: ALICE,
    originType: 'https://w3id.org/vertep/vt#WebSocketEventProcessor',
  });
});

test('the directory routes a chart type to the link, in order with explicit sends', async () => {
  const server = await startServer();
  const client = await startClient(server.url);
  client.node.registerResolver('https', websocketResolver([DESK]));
  for (const [note, name] of ['route', 'tell', 'route'].entries())
    await client.node.send(ALICE, { name, data: { to: FRONT, note } });
  await until(() => heardBy(server.node, FRONT)).toEqual([0, 1, 2]);
});

test('a request is answered across the link, whichever end asks', async () => {
  const server = await startServer();
  const client = await startClient(server.url);
  await client.node.send(ALICE, { name: 'ask', data: FRONT });
  await server.node.send(FRONT, { name: 'ask', data: ALICE });
  await until(async () => (await client.node.state(ALICE)).configuration).toEqual(['answered']);
  await until(async () => (await server.node.state(FRONT)).configuration).toEqual(['answered']);
});

test('sends made offline arrive in order and once, through restarts of both ends and dropped links', async () => {
  const notes = Array.from({ length: 60 }, (_, index) => index);
  let server = await startServer();
  for (const note of notes) await tell(server.node, FRONT, ALICE, note);
  await server.stop();
  let client = await startClient(server.url);
  for (const note of notes) await tell(client.node, ALICE, FRONT, note);
  await client.node.runUntilIdle();
  await client.stop();

  server = await startServer({ storage: server.storage, port: server.port });
  let drops = 0;
  server.node.watch(FRONT, { from: 61 }).subscribe(({ position }) => {
    if (position % 10 !== 0) return;
    drops++;
    server.links.disconnect(ALICE);
  });
  client = await startClient(server.url, { storage: client.storage });
  await until(() => heardBy(server.node, FRONT)).toEqual(notes);
  await until(() => heardBy(client.node, ALICE)).toEqual(notes);
  await until(() => client.node.unsent(ALICE)).toEqual([]);
  expect(drops).toBeGreaterThan(4);
});

test('more senders than the window holds all get through', async () => {
  const server = await startServer({
    authorize: () => ({ speaksAs: [`${PHONE}/`], sendsTo: [`${DESK}/`] }),
    maxFrameBytes: 30_000,
  });
  const client = await startClient(server.url);
  await until(() => client.link.status).toBe('open');
  const noteOf = (index) => 'é'.repeat(index < 100 ? 1 : 2000);
  await Promise.all(
    Array.from({ length: 150 }, (_, index) =>
      tell(client.node, `${PHONE}/${index}`, `${DESK}/${index}`, noteOf(index)),
    ),
  );
  await until(async () => (await server.node.find({ type: DESK, limit: 200 })).length).toBe(150);
});

test('a frame is acknowledged only after its commit', async () => {
  const server = await startServer({ storage: new GatedStore() });
  const raw = await rawClient(server.url);
  let commit;
  server.storage.gate = () => new Promise((resolve) => (commit = resolve));
  raw.write({});
  await until(() => commit).toBeDefined();
  raw.socket.send('{"type":"ping"}');
  await until(() => raw.frames.map(({ type }) => type)).toEqual(['welcome', 'pong']);
  server.storage.gate = undefined;
  commit();
  await until(() => raw.frames.at(-1)).toEqual({ type: 'ack', id: 1 });
});

test('a refused credential loses nothing: the send waits for a better one', async () => {
  const server = await startServer();
  let credential = '';
  const statuses = [];
  const client = await startClient(server.url, {
    credential: async () => credential,
    onStatus: (...told) => statuses.push(told),
  });
  await tell(client.node, ALICE, FRONT, 'kept');
  await until(() => statuses).toContainEqual(['refused', 'The credential was not accepted.']);
  credential = 'alice';
  await until(() => heardBy(server.node, FRONT)).toEqual(['kept']);
});

test('a send that is not granted, or is too large, is an error for its sender and blocks nothing', async () => {
  const server = await startServer({ maxFrameBytes: 1000 });
  const client = await startClient(server.url);
  await tell(client.node, ALICE, BACK, 'forbidden');
  await until(() => heardBy(client.node, ALICE)).toEqual([
    expect.stringContaining(`may not send to ${BACK}`),
  ]);
  await tell(client.node, ALICE, FRONT, 'é'.repeat(500));
  await tell(client.node, ALICE, FRONT, 'small');
  await until(() => heardBy(server.node, FRONT)).toEqual(['small']);
  await until(async () => (await heardBy(client.node, ALICE))[1]).toContain('maxFrameBytes is 1000');
  expect(await client.node.deadLetters(ALICE)).toHaveLength(2);
});

test('a dead letter can be redriven over the link once it is granted', async () => {
  const grant = { speaksAs: [ALICE], sendsTo: [] };
  const server = await startServer({ authorize: () => grant });
  const client = await startClient(server.url);
  await tell(client.node, ALICE, FRONT, 'again');
  await until(() => client.node.deadLetters(ALICE)).toHaveLength(1);
  grant.sendsTo.push(FRONT);
  server.links.disconnect(ALICE);
  await client.node.redrive(ALICE, (await client.node.deadLetters(ALICE))[0].messageId);
  await until(() => heardBy(server.node, FRONT)).toEqual(['again']);
});

test('a storage fault on the server only delays a send', async () => {
  const server = await startServer({ storage: new GatedStore() });
  const client = await startClient(server.url);
  let faults = 0;
  server.storage.gate = () =>
    faults++ < 5 ? Promise.reject(new StorageError('The disk is full.')) : undefined;
  await tell(client.node, ALICE, FRONT, 'late');
  await until(() => heardBy(server.node, FRONT)).toEqual(['late']);
  await until(() => client.node.unsent(ALICE)).toEqual([]);
  expect(await client.node.deadLetters(ALICE)).toEqual([]);
});
