import { describe, expect, test } from 'vitest';
import { StorageError } from 'vertep';
import { at, world, wrap } from './world.js';

const desk = at('desk');
const DESK = `
  <datamodel><data id="count" expr="0"/><data id="waiting"/></datamodel>
  <state id="on">
    <transition event="now"><send event="vt:reply" targetexpr="_event.origin"><content expr="++count"/></send></transition>
    <transition event="later"><script>count++; waiting = _event.correlationid</script></transition>
    <transition event="answer"><send event="vt:reply" targetexpr="waiting"><content expr="count"/></send></transition>
    <transition event="decline"><send event="error.declined" targetexpr="waiting"/></transition>
    <transition event="break"><script>count.no.such</script></transition>
  </state>`;

describe.each(['memory', 'tiramemsu'])('an ask with an id, on %s', (store) => {
  test('gets the first reply again, at once, after a restart and after terminate', async () => {
    const w = await world({ desk: DESK }, { store });
    const ask = (id) => w.node.ask(desk, 'now', { id });
    expect(await Promise.all([ask('a/1'), ask('a/1'), ask('b')])).toEqual([1, 1, 2]);
    await w.restart();
    expect(await ask('a/1')).toBe(1);
    expect(await w.node.ask(at('desk', 'other'), 'now', { id: 'b' })).toBe(1);
    await w.node.terminate(desk);
    expect(await ask('b')).toBe(2);
    expect(await w.node.jobs()).toEqual([]);
  });

  test('gets a reply that is yet to come, on another node', async () => {
    const w = await world({ desk: DESK }, { store });
    const first = w.node.ask(desk, 'later', { id: 'a' }).catch(({ code }) => code);
    await w.node.runUntilIdle();
    await w.restart();
    expect(await first).toBe('closed');
    const second = w.node.ask(desk, 'later', { id: 'a' });
    await w.node.runUntilIdle();
    await (await w.open()).send(desk, 'answer');
    await w.node.runFor(1000);
    expect(await second).toBe(1);
  });
});

test('an ask with an id fails again as it failed first', async () => {
  const w = await world({ desk: DESK });
  const declined = expect(w.node.ask(desk, 'later', { id: 'a' })).rejects.toThrow(/error.declined/);
  await w.node.runUntilIdle();
  await w.node.send(desk, 'decline');
  await declined;
  await expect(w.node.ask(desk, 'later', { id: 'a' })).rejects.toThrow(/error.declined/);
  for (const _ of [1, 2])
    await expect(w.node.ask(desk, 'break', { id: 'b' })).rejects.toThrow(/error.execution/);
  await expect(w.node.ask(desk, 'now', { id: '' })).rejects.toMatchObject({ code: 'invalid-event' });
});

test('a worker runs an ask with an id once', async () => {
  let calls = 0;
  const w = await world(
    {},
    { setUp: (node) => node.registerWorker('urn:worker', { poolSize: 1 }, () => ++calls) },
  );
  expect(await w.node.ask('urn:worker', 'go', { id: 'a' })).toBe(1);
  await w.restart();
  expect(await w.node.ask('urn:worker', 'go', { id: 'a' })).toBe(1);
});

test.each([
  ['break', { outcome: 'dead-letter', errors: [{ handled: false }] }],
  ['unknown', { outcome: 'dead-letter' }],
  ['later', { outcome: 'journaled', configuration: ['on'] }],
])(
  'after a commit of unknown outcome, the receipt of %s is the one that it earned',
  async (event, receipt) => {
    const w = await world({ desk: DESK });
    await w.node.spawn(desk);
    let failures = 1;
    const commit = async (writes) => {
      const refusals = await w.storage.commit(writes);
      if (failures-- > 0) throw new StorageError('The connection was lost.');
      return refusals;
    };
    await w.restart({ storage: wrap(w.storage, { commit }) });
    expect(await w.node.send(desk, event)).toMatchObject({ ...receipt, position: 2 });
  },
);
