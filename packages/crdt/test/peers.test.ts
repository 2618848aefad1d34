import { encodeValue } from '@vertep/core';
import { enableBasicHttp, serve } from '@vertep/net';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as Y from 'yjs';
import { append, pair, replica, textOf, updateOf } from './support.js';

test('an edit reaches a peer in one message, which is not sent back', async () => {
  const { a, b, wire, settle } = await pair();
  wire.sent.length = 0;
  await a.note.apply(append(new Y.Doc(), 'tea'));
  await settle();
  expect(await textOf(b.note)).toBe('tea');
  expect(wire.sent.map(({ to }) => to)).toEqual([b.note.address]);
});

test('a peer that is away costs a bounded outbox, and catches up when it is back', async () => {
  const { a, b, wire, settle } = await pair();
  const doc = new Y.Doc();
  wire.isDown = true;
  await Promise.all(Array.from({ length: 1200 }, () => a.note.apply(append(doc, 'x'))));
  await b.note.apply(updateOf(new Y.Doc(), (body) => body.doc.getMap('tags').set('hot', true)));
  expect((await a.node.unsent(a.note.address)).length).toBeLessThan(1025);
  wire.isDown = false;
  await settle();
  expect(await textOf(b.note)).toBe('x'.repeat(1200));
  expect((await a.note.read(new Y.Doc())).getMap('tags').toJSON()).toEqual({ hot: true });
}, 30_000);

test.each([0, 1, 2])(
  'a large update travels in small pieces, and arrives though %i are lost',
  async (drops) => {
    const { a, b, wire, settle } = await pair();
    wire.drops = drops;
    await a.note.apply(append(new Y.Doc(), 'é'.repeat(300_000)));
    await settle();
    expect(await textOf(b.note)).toBe('é'.repeat(300_000));
    expect(Math.max(...wire.sent.map(({ message }) => message.payload.length))).toBeLessThan(140_000);
  },
);

test('a lost update is made up for when the next one arrives', async () => {
  const { a, b, wire, settle } = await pair();
  const doc = new Y.Doc();
  wire.drops = 1;
  for (const word of ['te', 'a']) await a.note.apply(append(doc, word));
  await settle();
  expect(await textOf(b.note)).toBe('tea');
  expect(await b.node.deadLetters(b.note.address)).toEqual([]);
});

test('a replica that has disconnected shares nothing either way, until it connects again', async () => {
  const { a, b, settle } = await pair();
  await b.note.disconnect(a.note.address);
  await a.note.apply(append(new Y.Doc(), 'a'));
  await b.note.apply(append(new Y.Doc(), 'b'));
  await a.note.connect(b.note.address, { via: 'wire' });
  await settle();
  expect([await textOf(a.note), await textOf(b.note)]).toEqual(['a', 'b']);
  await b.note.connect(a.note.address, { via: 'wire' });
  await settle();
  expect(await textOf(a.note)).toMatch(/^(ab|ba)$/);
  expect(await textOf(b.note)).toBe(await textOf(a.note));
});

test('a peer’s malformed update is a dead letter, and later ones are taken', async () => {
  const { a, b, settle } = await pair();
  const payload = encodeValue({ kind: 'update', text: 'CcgD', piece: 0, pieces: 1 });
  const message = { messageId: 'bad', name: 'sync', origin: a.note.address, payload };
  const { outcome, errors } = await b.node.receive({ to: b.note.address, message });
  expect([outcome, errors[0].message]).toEqual(['dead-letter', expect.stringContaining('not a Yjs update')]);
  await a.note.apply(append(new Y.Doc(), 'tea'));
  await settle();
  expect(await textOf(b.note)).toBe('tea');
});

test.each([
  ['connect', { peer: 'urn:test:spy/1' }],
  ['subscribe', undefined],
  ['read', { body: 'text' }],
  ['edit', append(new Y.Doc(), 'graffiti')],
])('a transport cannot bring the event %s', async (name, data) => {
  const { node, note } = await replica('a');
  const message = {
    messageId: '1',
    name,
    origin: 'urn:test:spy/1',
    originType: 'urn:test:wire',
    payload: encodeValue(data),
  };
  const { outcome, errors } = await node.receive({ to: note.address, message });
  expect([outcome, errors[0].message]).toEqual(['dead-letter', expect.stringContaining("Only this store's")]);
});

test('connect refuses an unknown transport, the replica itself, and what is no address', async () => {
  const { note } = await replica('a');
  await expect(note.connect('urn:test:note/b', { via: 'pigeon' })).rejects.toThrow('pigeon');
  await expect(note.connect(note.address)).rejects.toThrow('its own peer');
  await expect(note.connect('b')).rejects.toThrow('A peer is the address');
});

test('replicas converge over Basic HTTP, with more than one request may hold', async () => {
  const open = async (key, others) => {
    let server;
    const prepare = async (node) => {
      server = await serve(node, { port: 0 });
      onTestFinished(() => server.close());
      await others.announce(server.url);
      const options = { url: `${server.url}/scxml`, allowedOrigins: others.urls };
      server.mount('/scxml', enableBasicHttp(node, options));
    };
    const { note } = await replica(key, { prepare });
    return { note, location: `${server.url}/scxml/${encodeURIComponent(note.address)}` };
  };
  const urls = [];
  const announce = (url) => (urls.push(url), vi.waitUntil(() => urls.length === 2));
  const [a, b] = await Promise.all(['a', 'b'].map((key) => open(key, { urls, announce })));
  await a.note.apply(append(new Y.Doc(), 'ÿ'.repeat(700_000)));
  await a.note.connect(b.location, { via: 'basichttp' });
  await b.note.connect(a.location, { via: 'basichttp' });
  await b.note.apply(append(new Y.Doc(), 'b'));
  for (const { note } of [a, b])
    await vi.waitFor(async () => expect((await textOf(note)).length).toBe(700_001), {
      timeout: 20_000,
      interval: 200,
    });
  expect((await textOf(a.note)) === (await textOf(b.note))).toBe(true);
}, 30_000);
