import { expect, onTestFinished, test, vi } from 'vitest';
import { DESK, OPEN, byHand, party, post, start, startRelay, until } from './parties.js';

async function cast() {
  const [alice, relay] = [await party(), await party()];
  const bob = await party({ endpoint: relay.did });
  const hub = await startRelay(relay, [bob]);
  return { alice, bob, relay, hub };
}

test('by default, a relay keeps a message however long its recipient is away', async () => {
  const { alice, bob, relay, hub } = await cast();
  const a = await start(alice, { [bob.did]: {} });
  await a.tell('1', bob.at('1'), 'note.a', 1);
  await until(async () => expect(await a.node.unsent(`${DESK}/1`)).toEqual([]));
  await hub.close();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 400 * 86_400_000, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  await startRelay(relay, [bob], { storage: hub.storage });
  const b = await start(bob, { [alice.did]: OPEN });
  expect(await b.hears('1', 1)).toMatchObject([{ data: 1 }]);
});

test('a sender that was away hears of a refusal, though the recipient has restarted since', async () => {
  const { alice, bob, hub } = await cast();
  let a = await start(alice, { [bob.did]: {} });
  await a.ask('1', bob.at('1'), 1);
  await until(async () => expect(await a.node.unsent(`${DESK}/1`)).toEqual([]));
  await a.stop();
  const b = await start(bob, { [alice.did]: {} });
  await until(async () => expect([bob.logs.length, await hub.held()]).toEqual([2, []]));
  await b.stop();
  await start(bob, { [alice.did]: {} }, { storage: b.storage });
  a = await start(alice, { [bob.did]: {} }, { storage: a.storage });
  expect(await a.hears('1', 1)).toMatchObject([
    { name: 'error.communication', data: { message: expect.stringContaining('forbidden') } },
  ]);
  await until(async () => expect(await b.storage.jobs.list({ status: 'done', limit: 10 })).toEqual([]));
});

test('a sender hears that its message fitted the relay, and not the recipient', async () => {
  const { alice, bob } = await cast();
  const a = await start(alice, { [bob.did]: {} });
  const b = await start(bob, { [alice.did]: OPEN }, { maxMessageBytes: 10_000 });
  await a.tell('1', bob.at('1'), 'note.a', 'x'.repeat(20_000));
  expect((await a.hears('1', 1))[0].data.message).toMatch('oversized');
  expect(await b.actors()).toEqual([]);
});

test('the recipient’s log accounts for every message whose sender cannot be told', async () => {
  const { alice, bob, relay } = await cast();
  const hand = byHand(alice);
  for (let n = 0; n < 30; n++) await post(relay, await hand.forward(await hand.event(bob), bob, relay));
  await start(bob, {});
  const countIn = (line) => Number(/left out: (\d+)/.exec(line)?.[1] ?? line.includes('(untrusted)'));
  // The relay may bring a message twice.
  await until(() =>
    expect(bob.logs.reduce((sum, line) => sum + countIn(line), 0)).toBeGreaterThanOrEqual(30),
  );
  expect(bob.logs[0]).toContain(`Its sender (${alice.did}, unproved) cannot be told.`);
});
