import { expect, test, vi } from 'vitest';
import { COUNTER, at, world } from './world.js';

const RELAY = `
  <state id="on"><transition event="go"><send event="add" target="${at('counter')}"/></transition></state>`;

async function relaying() {
  const w = await world({ counter: COUNTER, relay: RELAY });
  const rows = async (key) => (await w.storage.tasks(at('relay', key), 'send')).length;
  const relay = async (key) => {
    const head = await w.storage.head(at('counter'));
    await w.node.send(at('relay', key), 'go');
    // Running until idle would commit the mark.
    await vi.waitFor(async () => expect(await w.storage.head(at('counter'))).toBe(head + 1));
  };
  return { w, rows, relay };
}

test("a delivered send's row goes with its sender's next turn", async () => {
  const { w, rows, relay } = await relaying();
  await relay('a');
  expect(await rows('a')).toBe(1);
  await w.node.send(at('relay', 'a'), 'other');
  expect(await rows('a')).toBe(0);
});

test('on a busy node the row goes after some commits, though no time passes', async () => {
  const { w, rows, relay } = await relaying();
  await relay('a');
  for (let sent = 0; sent < 20; sent++) await w.node.send(at('counter', 'busy'), 'add');
  expect(await rows('a')).toBe(0);
});

test('on a quiet node each row goes after a while', async () => {
  const { w, rows, relay } = await relaying();
  await relay('a');
  await relay('b');
  w.clock.advance(100);
  await vi.waitFor(async () => expect(await rows('a')).toBe(0));
  w.clock.advance(100);
  await vi.waitFor(async () => expect(await rows('b')).toBe(0));
});
