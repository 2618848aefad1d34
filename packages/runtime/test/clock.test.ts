import { StoreMailboxes } from 'vertep';
import { expect, test } from 'vitest';
import { RECORDER, at, world } from './world.js';

const YEAR = 365 * 86_400_000;
const [clerk, recorder] = [at('clerk'), at('recorder')];
const CHARTS = {
  recorder: RECORDER,
  clerk: `<datamodel><data id="now"/><data id="ticks" expr="0"/></datamodel>
    <state id="on">
      <transition event="look"><assign location="now" expr="Date.now()"/></transition>
      <transition event="remind"><vt:reminder name="pulse" period="10s" event="tick"/></transition>
      <transition event="tick"><assign location="ticks" expr="ticks + 1"/></transition>
      <transition event="arm"><send event="look" delay="5s"/></transition>
      <transition event="echo"><send event="look"/></transition>
      <transition event="report"><send event="news" target="${recorder}"/></transition>
    </state>`,
};

/** Sends one event under a clock that is a year ahead, and then sets the clock right. */
async function sendAhead(w, event, spanMs = YEAR) {
  w.clock.advance(spanMs);
  await w.node.send(clerk, event);
  w.clock.advance(-spanMs);
}

test('after one turn under a clock that is a year ahead, the actor warns and follows the right clock', async () => {
  const w = await world(CHARTS);
  await sendAhead(w, 'look');
  await w.node.send(clerk, 'look');
  expect((await w.data(clerk)).now).toBe(0);
  expect(w.logs).toEqual([expect.stringMatching(/^warn: The clock is \d+ ms behind/)]);

  await w.node.send(clerk, 'arm');
  await w.node.runFor(4999);
  expect((await w.data(clerk)).now).toBe(0);
  await w.node.runFor(1);
  expect((await w.data(clerk)).now).toBe(5000);
  expect((await w.node.verify()).divergences).toEqual([]);
});

test('a small step back is waited out, with no warning', async () => {
  const w = await world(CHARTS);
  await sendAhead(w, 'look', 30_000);
  await w.node.send(clerk, 'look');
  expect((await w.data(clerk)).now).toBe(30_000);
  expect(w.logs).toEqual([]);
});

test('a reminder that was planned a year ahead ticks by the right clock from the next turn on', async () => {
  const w = await world(CHARTS);
  await sendAhead(w, 'remind');
  await w.node.send(clerk, 'look');
  await w.node.runFor(30_000);
  expect((await w.data(clerk)).ticks).toBe(3);
  await w.restart();
  await w.node.runFor(10_000);
  expect((await w.data(clerk)).ticks).toBe(4);
  expect((await w.node.verify()).divergences).toEqual([]);
});

test.each([
  ['a send to itself', 'echo', {}, clerk, ['echo', 'look']],
  ['the outbox', 'report', {}, recorder, ['news']],
])('%s from a turn a year ahead is recovered after a crash', async (_, event, settings, actor, inputs) => {
  const w = await world(CHARTS, { ...settings, crashAt: 'after-append' });
  w.clock.advance(YEAR);
  await expect(w.node.send(clerk, event)).rejects.toThrow();
  await w.restart({ crashAt: undefined }, { downMs: -YEAR });
  expect(await w.inputs(actor)).toEqual(inputs);
});

test('mail that was stored a year ahead is recovered after a crash', async () => {
  const w = await world(CHARTS, { mailboxes: new StoreMailboxes(), crashAt: 'before-append' });
  w.clock.advance(YEAR);
  expect(await w.node.send(clerk, 'look')).toMatchObject({ outcome: 'queued' });
  await w.node.runUntilIdle();
  expect(w.node.status).toBe('crashed');
  await w.restart({ crashAt: undefined }, { downMs: -YEAR });
  expect(await w.data(clerk)).toMatchObject({ now: 0 });
});

test('a backoff that began a year ahead holds up no job, and a long one under the right clock is kept', async () => {
  const attempts = [];
  const handler = (_event, { attempt }) => {
    if (attempts.push(attempt) < 3) throw Object.assign(new Error('busy'), { retryAfterMs: 600_000 });
  };
  const setUp = (node) => node.registerWorker('urn:worker', { poolSize: 1, retry: {} }, handler);
  const w = await world({}, { setUp });
  w.clock.advance(YEAR);
  await w.node.send('urn:worker', 'job');
  await w.node.runUntilIdle();
  await w.restart({}, { downMs: -YEAR });
  await w.node.runFor(599_000);
  expect(attempts).toEqual([1, 2]);
  expect((await w.node.jobs())[0].lastError).toEqual({ message: 'busy', name: 'Error' });
  await w.node.runFor(2000);
  expect([attempts, await w.node.jobs()]).toEqual([[1, 2, 3], []]);
});

test('a job from a turn a year ahead is recovered after a crash', async () => {
  const caller = `<state id="on"><transition event="call"><send event="job" target="urn:worker"/></transition><transition event="vt:reply"/></state>`;
  const setUp = (node) => node.registerWorker('urn:worker', { poolSize: 1 }, () => 'done');
  const w = await world({ caller }, { setUp, crashAt: 'after-append' });
  w.clock.advance(YEAR);
  await expect(w.node.send(at('caller'), 'call')).rejects.toThrow();
  await w.restart({ crashAt: undefined }, { downMs: -YEAR });
  await w.node.runFor(600_000);
  expect(await w.inputs(at('caller'))).toEqual(['call', 'vt:reply']);
});
