import { expect, test } from 'vitest';
import { COUNTER, at, stores, world, wrap } from './world.js';

const RELAY = `
  <state id="on"><transition event="go"><send event="add" target="${at('counter')}"/></transition></state>`;

/** A world that notes each message id that its node looks up. */
async function watched(store, settings = {}) {
  const w = await world({ counter: COUNTER, relay: RELAY }, { store });
  const lookedUp = [];
  const known = (ids) => (lookedUp.push(...ids.map(({ messageId }) => messageId)), w.storage.known(ids));
  const restart = (more) => w.restart({ storage: wrap(w.storage, { known }), ...more });
  await restart(settings);
  await w.node.send(at('counter'), 'add');
  return { w, lookedUp, restart };
}

test.each(Object.keys(stores))(
  'on %s, a send to an actor that is in memory needs no look-up',
  async (store) => {
    const { w, lookedUp } = await watched(store);
    await w.node.send(at('relay'), 'go');
    await w.node.runUntilIdle();
    expect(lookedUp).toEqual([]);
    const [, { input }] = await w.node.journal(at('counter'));
    expect(input).toMatchObject({
      messageId: expect.stringContaining(`${at('relay')}/entry/1/send/0.`),
      origin: at('relay'),
    });
  },
);

test.each(Object.keys(stores))(
  'on %s, a send that is read back from the outbox is looked up',
  async (store) => {
    const { w, lookedUp, restart } = await watched(store);
    // The send's row stays, as it does when a node dies before the mark commits.
    const commit = (writes) =>
      w.storage.commit(writes.map((write) => ({ ...write, removeTasks: undefined })));
    await restart({ storage: wrap(w.storage, { commit }) });
    await w.node.send(at('relay'), 'go');
    await w.node.runUntilIdle();
    expect(await w.data(at('counter'))).toEqual({ count: 2 });

    await restart();
    expect(lookedUp).toEqual([expect.stringContaining(`${at('relay')}/entry/1/send/0.`)]);
    expect(await w.data(at('counter'))).toEqual({ count: 2 });
    expect(await w.node.unsent(at('relay'))).toEqual([]);
  },
);
