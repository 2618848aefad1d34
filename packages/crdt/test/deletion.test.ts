import { expect, test, vi } from 'vitest';
import * as Y from 'yjs';
import { append, pair, replica, textOf, updateOf } from './support.js';

const retain = { entries: 20 };

test('with retention, rewriting a document keeps its journal and its state small, and peers still converge', async () => {
  const { a, b, wire, settle } = await pair({ retain });
  const doc = new Y.Doc();
  for (let round = 0; round < 300; round++) {
    wire.isDown = round >= 100 && round < 200;
    const rewrite = (body) => (body.delete(0, body.length), body.insert(0, `${round} `.repeat(250)));
    await a.note.apply(updateOf(doc, rewrite));
  }
  await settle();
  for (const { node, note } of [a, b]) {
    await node.runUntilIdle();
    await node.deactivate(note.address);
    const { position, data } = await node.state(note.address);
    const { first } = await node.storage.deletion.extent(note.address);
    expect(position - first).toBeLessThan(2 * retain.entries);
    expect(data.log.join('').length).toBeLessThan(20_000);
    expect(await textOf(note)).toBe('299 '.repeat(250));
    expect(await textOf(note, { at: position - 1 })).toBe('298 '.repeat(250));
    await expect(textOf(note, { at: 10 })).rejects.toMatchObject({ code: 'compacted' });
    expect((await node.verify()).divergences).toEqual([]);
  }
}, 30_000);

test('a binding that retention overtakes misses no edit', async () => {
  const { node, note } = await replica('a', { retain });
  // A second node on the store hears of the first one's commits only when it polls.
  const reader = await replica('a', { storage: node.storage, pollIntervalMs: 1500 });
  const [doc, bound, errors] = [new Y.Doc(), new Y.Doc(), []];
  await using _binding = await reader.note.bind(bound, { onError: (error) => errors.push(error) });
  await Promise.all(Array.from({ length: 100 }, () => note.apply(append(doc, 'x'))));
  await node.runUntilIdle();
  await vi.waitFor(() => expect(bound.getText('body').length).toBe(100), 20_000);
  expect(errors).toEqual([]);
}, 30_000);

test('a binding ends when its replica is erased, and does not store the content again', async () => {
  const { node, note } = await replica('a');
  const [doc, errors] = [new Y.Doc(), []];
  append(doc, 'private');
  const binding = await note.bind(doc, { onError: ({ code }) => errors.push(code) });
  await node.erase(note.address, { reusable: true });
  await vi.waitFor(() => expect(errors).toEqual(['erased']));
  append(doc, '!');
  await expect(binding.close()).rejects.toMatchObject({ code: 'erased' });
  expect(await textOf(note)).toBe('');
});
