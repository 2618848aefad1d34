import { describe, expect, test } from 'vitest';
import { firstValueFrom } from 'rxjs';
import { COUNTER, at, world, wrap } from './world.js';

const [counter, gate, clerk] = [at('counter'), at('gate'), at('clerk')];
const GATE = `
  <state id="shut" vt:defer="item"><transition event="open" target="open"/></state>
  <state id="open"><transition event="item"/></state>`;
const CLERK = `<state id="on"><transition event="work"><send event="go" target="urn:worker"/></transition></state>`;
const CHARTS = { counter: COUNTER, gate: GATE, clerk: CLERK };

const addTwice = (node) => Promise.all([node.send(counter, 'add'), node.send(counter, 'add')]);

/** Another node, whose first commit comes just after the actor has been erased for reuse. */
function lateOperator(w, actor) {
  const { node: eraser, storage: inner } = w;
  let erasure;
  const commit = async (writes) => {
    await (erasure ??= eraser.erase(actor, { reusable: true }));
    return inner.commit(writes);
  };
  return w.open({ storage: wrap(inner, { commit }) });
}

describe.each(['memory', 'tiramemsu'])('on %s', (store) => {
  describe.each(['a gap', 'the entries of its next actor'])(
    'a read that meets %s at a reused address',
    (meets) => {
      const statusOrCode = (read) =>
        read.then(
          ({ status }) => status,
          ({ code }) => code,
        );

      test.each([
        ['state', (node) => node.state(counter)],
        ['stateAt', (node) => node.stateAt(counter, 2)],
        ['explain', (node) => node.explain(counter, 2)],
        ['fork', (node) => node.fork(counter, 2, at('counter', 'twin'))],
        ['rewind', (node) => node.rewind(counter, 1)],
        ['watch', (node) => firstValueFrom(node.watch(counter, { from: 1 }))],
      ])('tells of the erasure: %s', async (_, read) => {
        const w = await world(CHARTS, { store });
        const { node: writer, storage: inner } = w;
        await addTwice(writer);
        let isArmed = false;
        const storage = wrap(inner, {
          async read(...query) {
            if (!isArmed) return inner.read(...query);
            isArmed = false;
            await writer.erase(counter, { reusable: true });
            const gap = await inner.read(...query);
            await addTwice(writer);
            return meets === 'a gap' ? gap : inner.read(...query);
          },
        });
        const reader = await w.open({ storage });
        isArmed = true;
        expect(await statusOrCode(read(reader))).toBe('erased');
      });
    },
  );

  test('a rewind that is under way leaves the next actor at a reused address alone', async () => {
    const w = await world(CHARTS, { store });
    const { node: writer, storage: inner } = w;
    await addTwice(writer);
    let isArmed = false;
    const storage = wrap(inner, {
      async load(actors) {
        if (isArmed) await writer.erase(counter, { reusable: true }).then(() => addTwice(writer));
        isArmed = false;
        return inner.load(actors);
      },
    });
    const operator = await w.open({ storage });
    isArmed = true;
    await expect(operator.rewind(counter, 1)).rejects.toMatchObject({ code: 'erased' });
    expect(await w.inputs(counter)).toEqual(['add', 'add']);
  });

  test('mail whose actor is erased for reuse half way through its load goes to the next actor', async () => {
    const w = await world(CHARTS, { store });
    const writer = w.node;
    for (const name of ['add', 'add']) await writer.send(counter, name);
    const inner = writer.storage;
    let isArmed = false;
    const storage = wrap(inner, {
      async load(actors) {
        const [stored] = await inner.load(actors);
        if (!isArmed) return [stored];
        isArmed = false;
        await writer.erase(counter, { reusable: true });
        for (const name of ['unknown', 'add']) await writer.send(counter, name);
        return [{ ...stored, entries: stored.entries.slice(0, 1) }];
      },
    });
    const sender = await w.open({ storage });
    isArmed = true;
    expect(await sender.send(counter, 'add')).toMatchObject({ outcome: 'journaled', position: 3 });
    expect(await w.data(counter)).toEqual({ count: 2 });
  });

  test('a rewind that has fallen behind does not pause the next actor', async () => {
    const w = await world(CHARTS, { store });
    const { node: writer, storage: inner } = w;
    await writer.send(counter, 'add');
    let overtaking;
    const storage = wrap(inner, {
      async load(actors) {
        await (overtaking ??= writer.send(counter, 'add'));
        return inner.load(actors);
      },
      async read(actor, from, limit) {
        if (overtaking && from === 2 && limit === 1) {
          await writer.erase(counter, { reusable: true });
          await writer.send(counter, 'add');
        }
        return inner.read(actor, from, limit);
      },
    });
    const operator = await w.open({ storage });
    await expect(operator.rewind(counter, 1)).rejects.toMatchObject({ code: 'erased' });
    expect(await w.inputs(counter)).toEqual(['add']);
  });

  test('a redrive does not hand an erased dead letter to the next actor', async () => {
    const w = await world(CHARTS, { store });
    await w.node.send(counter, 'add');
    await w.node.terminate(counter);
    await w.node.send(counter, { name: 'add', data: 'secret' }, { id: 'm' });
    const operator = await lateOperator(w, counter);
    await expect(operator.redrive(counter, 'm')).rejects.toMatchObject({ code: 'erased' });
    expect(await w.storage.tasks(counter, 'mail')).toEqual([]);
  });

  test('the next actor is not told that a job of the erased one was cancelled', async () => {
    const setUp = (node) => node.registerWorker('urn:worker', { poolSize: 1 }, () => new Promise(() => {}));
    const w = await world(CHARTS, { store, setUp });
    await w.node.send(clerk, 'work');
    await w.node.runUntilIdle();
    const [{ id }] = await w.node.jobs();
    const operator = await lateOperator(w, clerk);
    await expect(operator.cancelJob(id)).rejects.toMatchObject({ code: 'erased' });
    expect(await w.storage.tasks(clerk, 'mail')).toEqual([]);
  });

  test('an id that the erased actor had deferred is new to the next, on a node that has not heard', async () => {
    const w = await world(CHARTS, { store });
    const { node } = w;
    const sendItem = async () => (await node.send(gate, 'item', { id: 'm' })).outcome;
    expect([await sendItem(), await sendItem()]).toEqual(['queued', 'duplicate']);
    await (await w.open()).erase(gate, { reusable: true });
    expect(await sendItem()).toBe('queued');
    await node.send(gate, 'open');
    await node.runUntilIdle();
    expect(await w.inputs(gate)).toEqual([undefined, 'open', 'item']);
  });
});
