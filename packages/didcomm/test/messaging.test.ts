import { DIDCOMM_PROCESSOR } from '@vertep/didcomm';
import { describe, expect, test } from 'vitest';
import { DESK, OPEN, party, start, startRelay, until } from './parties.js';

/** Two parties that trust each other. Behind a relay, Bob has no port. */
async function pair(way) {
  const [alice, relay] = [await party({ method: way === 'relay' ? 'peer' : way }), await party()];
  const bob = await party(way === 'relay' ? { endpoint: relay.did } : { method: way });
  if (way === 'relay') await startRelay(relay, [bob]);
  const endpoints = way === 'key' ? { [alice.did]: alice.url, [bob.did]: bob.url } : {};
  const startAlice = (options) => start(alice, { [bob.did]: OPEN }, { endpoints, ...options });
  const startBob = (options, grant = OPEN) => start(bob, { [alice.did]: grant }, { endpoints, ...options });
  return { alice, bob, startAlice, startBob };
}

test.each(['peer', 'key', 'web', 'relay'])(
  'a request is answered, and both sides know the sender (%s)',
  async (way) => {
    const { alice, bob, startAlice, startBob } = await pair(way);
    const [a, b] = [await startAlice(), await startBob()];
    await a.ask('1', bob.at('2'), 21);
    expect(await a.hears('1', 1)).toMatchObject([
      {
        name: 'vt:reply',
        data: 42,
        origin: bob.at('2'),
        origintype: DIDCOMM_PROCESSOR,
        verifiedsender: bob.did,
      },
    ]);
    const [{ input }] = await b.node.journal(`${DESK}/2`);
    expect(input).toMatchObject({ name: 'price', origin: alice.at('1'), verifiedSender: alice.did });
    for (const { node } of [a, b]) expect((await node.verify()).divergences).toEqual([]);
    expect([...alice.logs, ...bob.logs]).toEqual([]);
  },
);

describe.each(['peer', 'relay'])('by %s', (way) => {
  test('a request is answered in a later turn, after both nodes have restarted', async () => {
    const { bob, startAlice, startBob } = await pair(way);
    let [a, b] = [await startAlice(), await startBob()];
    await a.ask('1', bob.at('2'), 'later');
    await until(async () => expect(await b.actors()).toHaveLength(1));
    await Promise.all([a.stop(), b.stop()]);
    [a, b] = [await startAlice({ storage: a.storage }), await startBob({ storage: b.storage })];
    await b.node.send(`${DESK}/2`, { name: 'answer', data: 7 });
    expect(await a.hears('1', 1)).toMatchObject([{ name: 'vt:reply', data: 7 }]);
  });

  test('sends wait for a peer that is down, and keep their order though its inbox is full', async () => {
    const { bob, startAlice, startBob } = await pair(way);
    const a = await startAlice();
    const numbers = Array.from({ length: 15 }, (_, index) => index);
    for (const n of numbers) for (const key of 'xyz') await a.tell(key, bob.at('1'), `note.${key}`, n);
    const b = await startBob({ limits: { waitingMessages: 1 } });
    const heard = await b.hears('1', 45);
    for (const key of 'xyz')
      expect(heard.filter(({ name }) => name === `note.${key}`).map(({ data }) => data)).toEqual(numbers);
  });

  test('every kind of value, and any key, arrives as it was sent', async () => {
    const { alice, bob, startAlice, startBob } = await pair(way);
    const [a, b] = [await startAlice(), await startBob()];
    const shared = { z: 1, a: 2 };
    const data = {
      z: shared,
      a: [shared, 10n, new Date(0), new Map([[1, NaN]]), Uint8Array.of(1)],
      $: '\ud800 é 😀',
    };
    const key = encodeURIComponent('a/b c#é;');
    await a.tell(key, bob.at(key), 'note.a', data);
    const [event] = await b.hears(key, 1);
    expect(event).toMatchObject({ data, origin: alice.at(key), sendid: 'told' });
    expect(Object.keys(event.data)).toEqual(['z', 'a', '$']);
  });

  test('the chart hears that the peer has refused its send, or its request', async () => {
    const { bob, startAlice, startBob } = await pair(way);
    const rejects = {
      '~standard': { version: 1, vendor: 'test', validate: () => ({ issues: [{ message: 'too dear' }] }) },
    };
    const [a, b] = [await startAlice(), await startBob({ events: { price: rejects } })];
    await a.tell('1', bob.at('1'), 'tell', {});
    await a.ask('2', bob.at('1'), 5);
    const error = (text) => ({ name: 'error.communication', data: { message: expect.stringMatching(text) } });
    expect(await a.hears('1', 1)).toMatchObject([
      { ...error(/forbidden.*may not send tell/), sendid: 'told' },
    ]);
    expect(await a.hears('2', 1)).toMatchObject([
      { ...error(/invalid-event.*too dear/), correlationid: expect.any(String) },
    ]);
    expect(await b.actors()).toEqual([]);
  });

  test('a request to a terminated actor gets an error', async () => {
    const { bob, startAlice, startBob } = await pair(way);
    const [a, b] = [await startAlice(), await startBob()];
    await b.node.spawn(`${DESK}/2`);
    await b.node.terminate(`${DESK}/2`);
    await a.ask('1', bob.at('2'), 1);
    expect(await a.hears('1', 1)).toMatchObject([
      { name: 'error.communication', data: { code: 'terminated' } },
    ]);
  });
});

test('a peer with no grant still answers, and the address in _ioprocessors reaches its actor', async () => {
  const { alice, bob, startBob } = await pair('peer');
  const [a] = [await start(alice, { [bob.did]: {} }), await startBob()];
  await a.ask('1', `${bob.did}/${encodeURIComponent(`${DESK}/2`)}`, 1);
  expect(await a.hears('1', 1)).toMatchObject([{ data: 2, origin: bob.at('2') }]);
});

test('a send that is too large, or to a DID that is no peer, fails at once', async () => {
  const { bob, startAlice } = await pair('peer');
  const a = await startAlice({ maxMessageBytes: 10_000 });
  await a.tell('1', bob.at('1'), 'note.a', 'x'.repeat(8000));
  await a.tell('2', (await party()).at('1'), 'note.a');
  expect((await a.hears('1', 1))[0].data.message).toMatch('more than 10000 bytes');
  expect((await a.hears('2', 1))[0].data.message).toMatch('Add that DID to `peers`');
});

test('a local event has no verified sender', async () => {
  const a = await start(await party(), {});
  await a.tell('1', `${DESK}/2`, 'note.a');
  expect((await a.hears('2', 1))[0]).not.toHaveProperty('verifiedsender');
});
