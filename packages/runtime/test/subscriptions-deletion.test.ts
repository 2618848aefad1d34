import { describe, expect, test } from 'vitest';
import { at, chart, typeOf, world } from './world.js';

const TICKER = `
  <datamodel><data id="ticks" expr="0"/><data id="owner" expr="'ada'"/></datamodel>
  <state id="on"><transition event="tick"><assign location="ticks" expr="ticks + 1"/></transition></state>`;
const A = at('ticker');

describe.each(['memory', 'tiramemsu'])('on %s', (store) => {
  async function ticking(ticks, before = async (_world) => {}) {
    const w = await world({}, { store });
    await w.node.registerType(typeOf('ticker'), chart(TICKER), { retain: { entries: 10 } });
    await before(w);
    await Promise.all(Array.from({ length: ticks }, () => w.node.send(A, 'tick')));
    await w.node.runFor(120_000);
    const changes = [];
    await w.node.subscribe('feed', {}, (batch) => changes.push(...batch));
    await w.node.runUntilIdle();
    return { ...w, changes };
  }

  test('a journal that was compacted earlier begins with all its variables', async () => {
    const { storage, changes } = await ticking(600);
    const { first } = await storage.deletion.extent(A);
    expect(first).toBeGreaterThan(1);
    expect(changes.map(({ position, variables }) => [position, variables])).toEqual(
      Array.from({ length: 601 - first }, (_, i) => [
        first + i,
        { ticks: first + i, ...(i === 0 && { owner: 'ada' }) },
      ]),
    );
  });

  test('retention waits for a subscription that no node runs', async () => {
    const { changes } = await ticking(600, (w) => w.storage.feeds.create('feed', undefined, 'start'));
    expect(changes).toHaveLength(600);
  });

  test('an erasure is a change, and a new actor at the address begins afresh', async () => {
    const { node, changes } = await ticking(2);
    await node.erase(A, { reusable: true });
    await node.send(A, 'tick');
    await node.runUntilIdle();
    expect(changes.slice(2)).toEqual([
      { address: A, position: 0, time: 120_000, status: 'erased', configuration: [], variables: {} },
      expect.objectContaining({ position: 1, status: 'running', variables: { owner: 'ada', ticks: 1 } }),
    ]);
  });

  test('erasing the actor that a handler fails on lets the subscription go on', async () => {
    const { node } = await ticking(1);
    const statuses = [];
    await node.subscribe('picky', {}, (batch) => {
      if (batch.some(({ position }) => position > 0)) throw new Error('no');
      statuses.push(...batch.map(({ status }) => status));
    });
    await node.runFor(1000);
    await node.erase(A);
    await node.runFor(5000);
    expect(statuses).toEqual(['erased']);
  });
});
