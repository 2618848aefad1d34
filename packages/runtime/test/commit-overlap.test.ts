import { expect, test } from 'vitest';
import { StorageError } from 'vertep';
import { COUNTER, RECORDER, at, stores, world, wrap } from './world.js';

const ACTORS = Array.from({ length: 300 }, (_, key) => at('counter', String(key)));
const SENDS_EACH = 5;

/** Sends to every actor from two callers, and gives the most commits that were in flight at once. */
async function load(store, { commitMs = 0, failEvery = Infinity }) {
  const w = await world({ counter: COUNTER }, { store, failureBackoffMs: 0 });
  const writing = new Set();
  let [commits, inFlight, mostInFlight, clashes] = [0, 0, 0, 0];
  const commit = async (writes) => {
    const number = ++commits;
    mostInFlight = Math.max(mostInFlight, ++inFlight);
    clashes += writes.filter(({ actor }) => writing.has(actor)).length;
    for (const { actor } of writes) writing.add(actor);
    // Commits take different times, so that a later one may end first.
    for (let wait = 0; wait < 2 + (number % 3) * 3; wait++) await new Promise(setImmediate);
    const refusals = await w.storage.commit(writes);
    w.clock.advance(commitMs);
    for (const { actor } of writes) writing.delete(actor);
    inFlight--;
    if (number % failEvery === 0) throw new StorageError('The answer was lost.');
    return refusals;
  };
  await w.restart({ storage: wrap(w.storage, { commit }) });
  const caller = async (actor) => {
    for (let sent = 0; sent < SENDS_EACH; sent++) await w.node.send(actor, 'add');
  };
  // An actor that meets two faults in a row waits for the clock.
  const ticker = failEvery < Infinity ? setInterval(() => w.clock.advance(1), 20) : undefined;
  await Promise.all([...ACTORS, ...ACTORS].map(caller)).finally(() => clearInterval(ticker));
  await w.restart();
  for (const actor of ACTORS) expect(await w.data(actor)).toEqual({ count: 2 * SENDS_EACH });
  expect(clashes).toBe(0);
  return mostInFlight;
}

test('under load, a quick store gets two commits at once, for different actors', async () => {
  expect(await load('memory', {})).toBe(2);
});

test('a store whose commits are slow gets one at a time', async () => {
  expect(await load('memory', { commitMs: 50 })).toBe(1);
});

test.each(Object.keys(stores))(
  'on %s, overlapping commits of unknown outcome apply each message once',
  async (store) => {
    expect(await load(store, { failEvery: 4 })).toBeGreaterThan(1);
  },
);

test('a busy relay and its receiver get commits of their own, at once, and the order holds', async () => {
  const relay = `<state id="on"><transition event="go">
    <send event="note" target="${at('recorder')}"><content expr="_event.data"/></send></transition></state>`;
  const w = await world({ recorder: RECORDER, relay });
  let [inFlight, mostInFlight, sent] = [0, 0, 0];
  const commit = async (writes) => {
    mostInFlight = Math.max(mostInFlight, ++inFlight);
    for (let wait = 0; wait < 3; wait++) await new Promise(setImmediate);
    return w.storage.commit(writes).finally(() => inFlight--);
  };
  await w.restart({ storage: wrap(w.storage, { commit }) });
  const caller = async () => {
    while (sent < 600) await w.node.send(at('relay'), { name: 'go', data: sent++ });
  };
  await Promise.all(Array.from({ length: 100 }, caller));
  await w.node.runUntilIdle();
  expect(mostInFlight).toBe(2);
  const { seen } = await w.data(at('recorder'));
  expect(seen.map(({ data }) => data)).toEqual(Array.from({ length: 600 }, (_, n) => n));
});
