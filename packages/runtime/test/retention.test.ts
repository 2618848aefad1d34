import { describe, expect, test } from 'vitest';
import { firstValueFrom } from 'rxjs';
import { RECORDER, at, chart, typeOf, world, wrap } from './world.js';

const [order, mailer] = [at('order'), at('mailer')];
const ORDER = `
  <datamodel><data id="count" expr="0"/></datamodel>
  <state id="open">
    <transition event="add"><assign location="count" expr="count + 1"/></transition>
    <transition event="mail"><send event="letter" target="${mailer}"/></transition>
    <transition event="ponder"/>
    <transition event="pay" target="paid"/>
    <transition event="call" target="paid"><send event="go" target="urn:worker"/></transition>
  </state>
  <final id="paid"/>`;
const DAY_MS = 86_400_000;
const compacted = { code: 'compacted' };

async function shop(retain, settings = {}, body = ORDER) {
  const w = await world({ mailer: RECORDER, order: body }, settings);
  const register = () => w.node.registerType(typeOf('order'), chart(body), { retain });
  await register();
  const add = async (count, idOf = (_index) => undefined) => {
    const receipts = await Promise.all(
      Array.from({ length: count }, (_, index) => w.node.send(order, 'add', { id: idOf(index) })),
    );
    await w.node.runUntilIdle();
    return receipts;
  };
  const positions = async () => (await w.node.journal(order)).map(({ position }) => position);
  const status = async (actor = order) => (await w.node.state(actor)).status;
  return Object.assign(w, { register, add, positions, status });
}

describe.each(['memory', 'tiramemsu'])('on %s', (store) => {
  test('a compacted actor keeps its state and its newest entries, and knows every id', async () => {
    const w = await shop({ entries: 5 }, { store });
    const receipts = [...(await w.add(20, (index) => `id ${index * index}`)), ...(await w.add(20))];
    expect(await w.positions()).toEqual([36, 37, 38, 39, 40]);
    await w.restart();
    for (const { messageId, position } of receipts)
      expect(await w.node.send(order, 'add', { id: messageId })).toEqual({
        messageId,
        outcome: 'duplicate',
        position,
      });
    await w.register();
    await w.node.runFor(DAY_MS);
    await w.add(20);
    expect((await w.node.send(order, 'add', { id: 'id 9' })).outcome).toBe('duplicate');
    expect([await w.data(order), await w.node.verify(), w.logs]).toEqual([
      { count: 60 },
      { actors: 1, entries: 5, divergences: [] },
      [],
    ]);
  });

  test('history works from the first kept entry on, and is refused before it', async () => {
    const w = await shop({ entries: 5 }, { store });
    await w.add(40);
    const { node } = w;
    expect([(await node.stateAt(order, 36)).data, (await node.explain(order, 36)).before.data]).toEqual([
      { count: 36 },
      { count: 35 },
    ]);
    expect((await firstValueFrom(node.watch(order, { from: 36 }))).position).toBe(36);
    expect((await node.whatIf(chart(ORDER))).divergences).toEqual([]);
    expect((await node.whatIf(chart(ORDER.replace('count + 1', 'count + 2')))).divergences).toMatchObject([
      { position: 36 },
    ]);
    expect(await node.repair(order)).toEqual({ repaired: false, differences: [] });
    const entries = await w.storage.query(
      'SELECT ?e { GRAPH ?e { ?e <https://w3id.org/vertep/vt#position> ?p ; <https://w3id.org/vertep/vt#actor> ?a } }',
    );
    expect(entries.rows).toHaveLength(5);
    for (const call of [
      () => node.stateAt(order, 35),
      () => node.explain(order, 35),
      () => node.journal(order, { from: 1 }),
      () => firstValueFrom(node.watch(order, { from: 1 })),
      () => node.fork(order, 35, at('order', 'b')),
      () => node.rewind(order, 35),
    ])
      await expect(call()).rejects.toMatchObject({ ...compacted, first: 36 });
    await node.fork(order, 37, at('order', 'b'));
    await node.rewind(order, 36);
    expect([await w.data(at('order', 'b')), await w.data(order)]).toEqual([{ count: 37 }, { count: 36 }]);
  });

  test('terminate refuses a request, and erase names a receiver, that only dropped entries had', async () => {
    const w = await shop({ entries: 2 }, { store });
    const answer = w.node.ask(order, 'ponder').catch(({ message }) => message);
    await w.node.send(order, 'mail');
    await w.add(20);
    await w.add(20);
    await w.node.terminate(order);
    expect(await answer).toContain('was terminated');
    expect(await w.node.erase(order)).toEqual({ entries: 3, sentTo: [mailer] });
  });

  test('an actor is erased so long after its end, and not before', async () => {
    const w = await shop({ done: '30d' }, { store });
    const [open, terminated] = [at('order', 'open'), at('order', 'terminated')];
    for (const actor of [order, open, terminated]) await w.node.send(actor, 'add');
    await w.node.runFor(DAY_MS);
    await w.node.send(order, 'pay');
    await w.node.terminate(terminated);
    await w.node.runFor(30 * DAY_MS - 1);
    expect([await w.status(), await w.status(terminated)]).toEqual(['done', 'terminated']);
    await w.node.runFor(1);
    expect([await w.status(), await w.status(terminated), await w.status(open)]).toEqual([
      'erased',
      'erased',
      'running',
    ]);
  });

  test('nothing goes that a subscription has yet to read, until it is dropped', async () => {
    const w = await shop({ entries: 2, done: '1h' }, { store });
    const feed = await w.node.subscribe('reports', { type: typeOf('order') }, () => {});
    await w.add(4);
    await feed.close();
    await w.add(20);
    await w.node.send(order, 'pay');
    await w.node.runFor(DAY_MS);
    expect([(await w.positions())[0], await w.status()]).toEqual([4, 'done']);
    expect(w.logs).toContainEqual(expect.stringContaining('warn: The subscription reports holds back'));
    await w.node.dropSubscription('reports');
    await w.node.runUntilIdle();
    expect(await w.status()).toBe('erased');
  });
});

test('an ended actor stays until its last job has run', async () => {
  let finish;
  const setUp = (node) =>
    node.registerWorker('urn:worker', { poolSize: 1 }, () => new Promise((resolve) => (finish = resolve)));
  const w = await shop({ done: 0 }, { setUp });
  await w.node.send(order, 'call');
  await w.node.runFor(3000);
  expect(await w.status()).toBe('done');
  finish();
  await w.node.runFor(3000);
  expect(await w.status()).toBe('erased');
});

test('a journal that grew before retention was set is compacted too', async () => {
  const w = await shop(undefined);
  await w.add(5000);
  await w.restart();
  await w.node.registerType(typeOf('order'), chart(ORDER), { retain: { entries: 100 } });
  await w.node.runUntilIdle();
  expect(await w.positions()).toHaveLength(100);
});

test('timers, and ids that the node made up, leave nothing behind', async () => {
  const ticker = `<state id="open"><onentry><send event="tick" delay="1min"/></onentry>
    <transition event="tick" target="open"/><transition event="add"/></state>`;
  const w = await shop({ entries: 2 }, {}, ticker);
  await w.add(50);
  await w.node.runFor(DAY_MS);
  expect((await w.storage.deletion.usage()).parts.map(({ name }) => name)).not.toContain('message ids');
  expect((await w.node.state(order)).position).toBe(50 + 24 * 60);
});

test('a journal that does not replay is left whole, with one warning', async () => {
  const w = await shop(undefined);
  await w.add(30);
  const read = async (...args) =>
    (await w.storage.read(...args)).map((entry) =>
      entry.position === 3 ? { ...entry, digest: 'x' } : entry,
    );
  await w.restart({ storage: wrap(w.storage, { read }) });
  await w.node.registerType(typeOf('order'), chart(ORDER), { retain: { entries: 2 } });
  await w.add(20);
  await w.add(20);
  expect([(await w.positions()).length, w.logs]).toEqual([
    70,
    [expect.stringMatching(/not compacted.*diverges at entry 3/)],
  ]);
});

test('a damaged snapshot at the start of a journal is reported, and spares an actor that has a later one', async () => {
  const w = await shop({ entries: 5 }, { snapshotInterval: 38 });
  await w.add(40);
  const start = async (actor) => {
    const { snapshot, note } = await w.storage.deletion.start(actor);
    return { snapshot: { ...snapshot, body: 'x' }, note };
  };
  const snapshot = async (actor, position) =>
    position < 38 ? undefined : w.storage.snapshot(actor, position);
  await w.restart({ storage: wrap(w.storage, { snapshot, deletion: wrap(w.storage.deletion, { start }) }) });
  expect(await w.data(order)).toEqual({ count: 40 });
  await expect(w.node.stateAt(order, 37)).rejects.toMatchObject({ code: 'corrupt' });
  expect((await w.node.verify()).divergences).toMatchObject([
    { position: 36, message: expect.stringContaining('damaged') },
  ]);
});

test.each([{ done: '30 days' }, { done: -1 }, { entries: 0 }, { entries: 1.5 }, { entires: 5 }, '30d'])(
  'retain: %j is refused',
  async (retain) => {
    await expect(shop(retain)).rejects.toMatchObject({
      code: 'invalid-argument',
      message: expect.stringContaining('retain'),
    });
  },
);
