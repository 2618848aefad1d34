import { expect, test, vi } from 'vitest';
import { StoreMailboxes } from 'vertep';
import { Backlog } from '../src/actor/state/backlog.js';
import { at, world, wrap } from './world.js';

const actor = at('clerk');
const range = (length) => Array.from({ length }, (_, index) => index);

/** It defers `red`, `blue` or both, and keeps the data of those that it takes. */
const clerk = (initial) => `
  <datamodel><data id="seen" expr="[]"/></datamodel>
  <state id="on" initial="${initial}">
    <state id="closed" vt:defer="red blue"/>
    <state id="reds" vt:defer="blue"/>
    <state id="blues" vt:defer="red"/>
    <transition event="red blue"><script>seen.push(_event.data)</script></transition>
    <transition event="to.reds" target="reds"/>
    <transition event="to.blues" target="blues"/>
    <transition event="plan">
      <foreach array="_event.data" item="each">
        <send eventexpr="each.name" delayexpr="each.delay"><content expr="each.data"/></send>
      </foreach>
    </transition>
  </state>`;
const events = range(3000).map((data) => ({ name: `${data % 3 ? 'red' : 'blue'}.${data}`, data }));
const dataOf = (colour) => events.filter(({ name }) => name.startsWith(colour)).map(({ data }) => data);

test.each([
  ['mail', (node) => Promise.all(events.map((event) => node.send(actor, event)))],
  ['timers', (node) => node.send(actor, { name: 'plan', data: events.map((e) => ({ ...e, delay: 500 })) })],
  ['own sends', (node) => node.send(actor, { name: 'plan', data: events.map((e) => ({ ...e, delay: 0 })) })],
])('deferred %s with many names are freed by name, oldest first', async (_, fill) => {
  const w = await world({ clerk: clerk('closed') });
  await fill(w.node);
  await w.node.runFor(1000);
  await w.node.send(actor, 'to.reds');
  await w.node.runUntilIdle();
  expect((await w.data(actor)).seen).toEqual(dataOf('red'));
  await w.node.send(actor, 'to.blues');
  await w.node.runUntilIdle();
  expect((await w.data(actor)).seen).toEqual([...dataOf('red'), ...dataOf('blue')]);
});

test('a timer that is due before deferred ones that were passed over still fires', async () => {
  const w = await world({ clerk: clerk('reds') });
  const plan = (name, delay) => w.node.send(actor, { name: 'plan', data: [{ name, delay, data: delay }] });
  for (const delay of [100, 900, 5000]) await plan('blue', delay);
  await w.node.runFor(1000);
  await plan('red', 200);
  await w.node.runFor(200);
  expect((await w.data(actor)).seen).toEqual([200]);
});

test('a backlog looks at a deferred item once, and keeps its order as items come and go', () => {
  const backlog = new Backlog((a, b) => a - b);
  const state = { session: undefined, children: undefined };
  for (const index of range(10_000)) backlog.add((index * 7919) % 10_000);
  const isDeferred = vi.fn((item) => item % 10 !== 9);
  const offered = [];
  for (let item; (item = backlog.firstOffered(state, isDeferred)) !== undefined; backlog.remove(item))
    offered.push(item);
  expect(offered).toEqual(range(10_000).filter((item) => item % 10 === 9));
  expect(isDeferred.mock.calls.length).toBeLessThan(12_000);
  backlog.add(509);
  expect(backlog.firstOffered(state, isDeferred)).toBe(509);
  expect(backlog.toArray()).toEqual(range(10_000).filter((item) => item % 10 !== 9 || item === 509));
});

test('dead letters that are redriven together share a load of their actor', async () => {
  const w = await world({
    clerk: `<state id="shut"><transition event="open" target="ajar"/></state>
            <state id="ajar"><transition event="enter"/></state>`,
  });
  await Promise.all(range(500).map(() => w.node.send(actor, 'enter')));
  await w.node.send(actor, 'open');
  const load = vi.fn((...args) => w.storage.load(...args));
  await w.restart({ storage: wrap(w.storage, { load }) });
  const letters = await w.node.deadLetters(actor);
  await Promise.all(letters.map(({ messageId }) => w.node.redrive(actor, messageId)));
  await w.node.runUntilIdle();
  expect(await w.node.state(actor)).toMatchObject({ position: 1001 });
  expect(load.mock.calls.length).toBeLessThan(10);
});

test('a redriven send gets its result, also when the error of its first attempt is redriven', async () => {
  const w = await world({
    clerk: `<state id="waiting">
              <onentry><send event="charge" target="urn:worker"/></onentry>
              <transition event="vt:reply" target="paid"/>
            </state><state id="paid"/>`,
  });
  await w.node.spawn(actor);
  await w.node.runUntilIdle();
  const letters = await w.node.deadLetters(actor);
  w.node.registerWorker('urn:worker', { poolSize: 1 }, () => 'receipt');
  for (const reason of ['unhandled', 'undeliverable']) {
    await w.node.redrive(actor, letters.find((letter) => letter.reason === reason).messageId);
    await w.node.runUntilIdle();
  }
  await vi.waitFor(async () => expect(await w.in(actor)).toEqual(['paid']));
});

test('a stored mailbox refuses a burst past the limit on waiting messages', async () => {
  const settings = { mailboxes: new StoreMailboxes(), limits: { waitingMessages: 5 } };
  const w = await world({ clerk: clerk('reds') }, settings);
  const results = await Promise.all(
    range(7).map((data) => w.node.send(actor, { name: 'red', data }).catch(({ limit }) => limit)),
  );
  expect(results.slice(5)).toEqual(['waitingMessages', 'waitingMessages']);
  await w.node.runUntilIdle();
  await w.node.send(actor, { name: 'red', data: 5 });
  await w.node.runUntilIdle();
  expect((await w.data(actor)).seen).toEqual(range(6));
});

test('a stored mailbox refuses mail that would be deferred past the limit, and takes the rest', async () => {
  const settings = { mailboxes: new StoreMailboxes(), limits: { deferredMessages: 2 } };
  const w = await world({ clerk: clerk('closed') }, settings);
  for (const data of range(2)) await w.node.send(actor, { name: 'red', data }, { id: `m${data}` });
  await w.node.runUntilIdle();
  await expect(w.node.send(actor, 'red')).rejects.toMatchObject({ limit: 'deferredMessages' });
  expect((await w.node.send(actor, 'red', { id: 'm0' })).outcome).toBe('duplicate');
  await w.node.send(actor, 'to.reds');
  await w.node.runUntilIdle();
  expect((await w.data(actor)).seen).toEqual([0, 1]);
});
