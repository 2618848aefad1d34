import { StorageError, MemoryStore } from '@vertep/store';
import { defineChart } from '@vertep/yaml';
import { describe, expect, test, vi } from 'vitest';
import * as Y from 'yjs';
import { NOTE, append, dice, replica, textOf, updateOf } from './support.js';

describe('a bound Y.Doc', () => {
  test('merges with the replica, and then shares edits with other bound documents', async () => {
    const { note } = await replica('a');
    const [first, second] = [new Y.Doc(), new Y.Doc()];
    append(first, 'tea');
    second.getMap('tags').set('hot', true);
    await using _first = await note.bind(first);
    await using binding = await note.bind(second);
    append(second, ' for two');
    await binding.saved();
    expect(await textOf(note)).toBe('tea for two');
    await vi.waitFor(() => expect(first.getText('body').toJSON()).toBe('tea for two'));
    expect(first.getMap('tags').toJSON()).toEqual({ hot: true });
  });

  test('stores a deletion made while unbound, and writes nothing if it has nothing new', async () => {
    const { node, note } = await replica('a');
    const doc = new Y.Doc();
    append(doc, 'teapot');
    await (await note.bind(doc)).close();
    doc.getText('body').delete(3, 3);
    await (await note.bind(doc)).close();
    await (await note.bind(doc)).close();
    expect(await textOf(note)).toBe('tea');
    expect(await node.journal(note.address)).toHaveLength(2);
  });

  test.each([300, 12_000])(
    'stores a burst of %i edits in a few entries, by the time it is closed',
    async (count) => {
      const { node, note } = await replica('a');
      const doc = new Y.Doc();
      const binding = await note.bind(doc);
      for (let at = 0; at < count; at++) append(doc, 'x');
      await binding.close();
      append(doc, 'unbound');
      expect(await textOf(note)).toBe('x'.repeat(count));
      expect((await node.journal(note.address)).length).toBeLessThan(6);
    },
  );

  test('reports a failing store, and stores the edits by itself once it works', async () => {
    const storage = new MemoryStore();
    const { note } = await replica('a', { storage, failureBackoffMs: 1 });
    const [doc, errors] = [new Y.Doc(), []];
    await using _binding = await note.bind(doc, { onError: (error) => errors.push(error) });
    const commit = vi.spyOn(storage, 'commit').mockRejectedValue(new StorageError('The disk is full.'));
    append(doc, 'tea');
    await vi.waitFor(() => expect(errors[0]?.message).toContain('The disk is full.'), 10_000);
    commit.mockRestore();
    await vi.waitFor(async () => expect(await textOf(note)).toBe('tea'), 10_000);
  });

  test('gives a replica that was rewound what it lacks', async () => {
    const { node, note } = await replica('a');
    const doc = new Y.Doc();
    await using binding = await note.bind(doc);
    for (const word of ['a', 'b']) await (append(doc, word), binding.saved());
    await node.rewind(note.address, 1);
    await node.resume(note.address);
    await (append(doc, 'c'), binding.saved());
    expect(await textOf(note)).toBe('abc');
  });

  test('goes on hearing of edits after one of its observers throws', async () => {
    const { note } = await replica('a');
    const [doc, other, errors] = [new Y.Doc(), new Y.Doc(), []];
    await using _binding = await note.bind(doc, { onError: (error) => errors.push(error.message) });
    doc.getText('body').observe(() => expect.fail('The view broke.'));
    for (const word of ['a', 'b']) await note.apply(append(other, word));
    await vi.waitFor(() => expect(errors).toEqual(['The view broke.', 'The view broke.']));
    expect(doc.getText('body').toJSON()).toBe('ab');
  });

  test('must be a Y.Doc', async () => {
    const { note } = await replica('a');
    await expect(note.bind({})).rejects.toThrow('bind takes a Y.Doc');
  });
});

test('a past version can be read, with text that was deleted and folded away since', async () => {
  const { node, note } = await replica('a');
  const doc = new Y.Doc();
  const at = await note.apply(append(doc, 'first draft'));
  await note.apply(updateOf(doc, (body) => body.delete(0, 6)));
  await note.apply(append(doc, '!'.repeat(20_000)));
  expect((await node.state(note.address)).data.log).toHaveLength(1);
  expect(await textOf(note, { at })).toBe('first draft');
  expect(await textOf(note, { at: 0 })).toBe('');
  expect(await textOf(note)).toMatch(/^draft!+$/);
  expect((await node.verify()).divergences).toEqual([]);
});

test('a chart is told of changes, and reads the document as JSON', async () => {
  const target = `${NOTE}/a`;
  const reader = defineChart({
    data: { told: '[]', seen: 'null' },
    initial: 'waiting',
    states: {
      waiting: {
        on: {
          follow: { actions: { send: { event: 'subscribe', target } } },
          leave: { actions: { send: { event: 'unsubscribe', target } } },
          changed: {
            target: 'reading',
            actions: { script: 'told.push([_event.origin, _event.data.names])' },
          },
        },
      },
      reading: {
        request: { event: 'read', target, params: { body: "'text'", tags: "'map'" } },
        on: { 'vt:reply': { target: 'waiting', actions: { assign: { seen: '_event.data' } } } },
      },
    },
  });
  const { node, note } = await replica('a', {
    prepare: (node) => node.registerType('urn:test:reader', reader),
  });
  const doc = new Y.Doc();
  const [follow, leave] = ['follow', 'leave'].map((name) => () => node.send('urn:test:reader/1', name));
  const edits = [() => note.apply(append(doc, 'tea')), () => note.apply(Y.encodeStateAsUpdate(doc))];
  const tag = () => note.apply(updateOf(doc, () => doc.getMap('tags').set('hot', Y.Array.from([1]))));
  const inside = () => note.apply(updateOf(doc, () => doc.getMap('tags').get('hot').push([2])));
  for (const step of [follow, ...edits, tag, inside, leave, edits[0]])
    await step().then(() => node.runUntilIdle());
  expect((await node.state('urn:test:reader/1')).data).toEqual({
    told: ['body', 'tags', 'tags'].map((name) => [target, [name]]),
    seen: { body: 'tea', tags: { hot: [1, 2] } },
  });
});

describe('a bad update', () => {
  test.each([[new Uint8Array()], [Uint8Array.of(9, 200, 3)], ['not base64!'], [7]])(
    'such as %o is refused before anything is stored',
    async (update) => {
      const { node, note } = await replica('a');
      await expect(note.apply(update)).rejects.toMatchObject({ code: 'invalid-event' });
      expect(await node.journal(note.address)).toEqual([]);
    },
  );

  test('is refused if it builds on edits that the replica lacks, and taken once it has them', async () => {
    const { note } = await replica('a');
    const doc = new Y.Doc();
    const updates = [append(doc, 'te'), append(doc, 'am'), updateOf(doc, (body) => body.delete(3, 1))];
    for (const early of updates.slice(1)) await expect(note.apply(early)).rejects.toThrow('builds on edits');
    for (const update of updates) await note.apply(update);
    expect(await textOf(note)).toBe('tea');
  });

  test('with damaged bytes is refused with no effect, or else leaves a document that loads and takes edits', async () => {
    const { node, notes } = await replica('a');
    const stateOf = async (note) => Y.encodeStateAsUpdate(await note.read(new Y.Doc()));
    const outcomes = new Set();
    for (let seed = 1; seed <= 200; seed++) {
      const [roll, note, doc] = [dice(seed), notes.get(`${seed}`), new Y.Doc()];
      doc.clientID = 1;
      await note.apply(append(doc, 'a pot of tea'));
      const before = await stateOf(note);
      const damaged = updateOf(doc, (body) => {
        body.format(2, 3, { bold: true });
        body.delete(6, 2);
        doc.getMap('m').set('list', Y.Array.from([1, 'two', { three: 3 }]));
        doc.getMap('m').set('text', new Y.Text('inner'));
      });
      for (let hits = 1 + roll(3); hits > 0; hits--) damaged[roll(damaged.length)] = roll(roll(2) ? 256 : 12);
      const outcome = await note.apply(damaged).then(
        () => 'taken',
        ({ code }) => code,
      );
      outcomes.add(outcome);
      if (outcome !== 'taken') expect(await stateOf(note), `seed ${seed}`).toEqual(before);

      const next = await note.read(new Y.Doc());
      expect(next.store.pendingStructs ?? next.store.pendingDs, `seed ${seed}`).toBeNull();
      if (seed % 2) await node.deactivate(note.address);
      await note.apply(append(next, '!'.repeat(seed % 3 ? 1 : 13_000)));
      expect(await textOf(note), `seed ${seed}`).toBe(next.getText('body').toJSON());
    }
    expect(outcomes).toEqual(new Set(['invalid-event', 'refused', 'taken']));
  });

  test('is refused if it would make the document too large, which can still be made smaller', async () => {
    const { note } = await replica('a');
    const doc = new Y.Doc();
    // Bytes, which Yjs reads and writes much faster than text.
    const add = (to) =>
      note.apply(updateOf(to, () => to.getArray('files').push([new Uint8Array(2_600_000)])));
    for (let count = 0; count < 4; count++) await add(doc);
    const kept = new Y.Doc();
    Y.applyUpdate(kept, Y.encodeStateAsUpdate(doc));
    await expect(add(doc)).rejects.toThrow('larger than 12 MiB');
    await note.apply(updateOf(kept, () => kept.getArray('files').delete(0, 4)));
    await add(kept);
    expect((await note.read(new Y.Doc())).getArray('files').length).toBe(1);
  }, 60_000);
});

test('an update writes as few bytes in a large document as in a small one', async () => {
  const bytesPerUpdate = async (length) => {
    const { node, note } = await replica('a');
    const doc = new Y.Doc();
    const from = 1 + (await note.apply(append(doc, 'x'.repeat(length))));
    const commit = vi.spyOn(node.storage, 'commit');
    for (let count = 0; count < 90; count++) await note.apply(append(doc, 'y'));
    expect(await node.journal(note.address, { from })).toHaveLength(90);
    return JSON.stringify(commit.mock.calls).length / 90;
  };
  expect(await bytesPerUpdate(1_000_000)).toBeLessThan(1.1 * (await bytesPerUpdate(10)));
});
