import { MemoryStore } from '@vertep/sparql';
import { Projector, UnsupportedError } from '@vertep/store';
import { expect, test, vi } from 'vitest';
import {
  addressOf,
  commit,
  creation,
  entry,
  erase,
  FailingGraphs,
  letter,
  linesOf,
  range,
  rounds,
  sourceAfter,
} from './orders.js';

async function projectionAfter(count) {
  const target = new MemoryStore();
  await new Projector(await sourceAfter(count), target).runOnce();
  return linesOf(target);
}

test('a projection holds what its source holds, after each round', async () => {
  const [source, target] = [new MemoryStore(), new MemoryStore()];
  for (const round of rounds) {
    await round(source);
    await new Projector(source, target).runOnce();
    expect(await linesOf(target, { marks: false })).toEqual(await linesOf(source));
  }
  const { rows } = await target.query(
    `SELECT ?n { <${addressOf('long')}> <https://w3id.org/vertep/vt#projectedPosition> ?n }`,
  );
  expect(rows.map(({ n }) => n.value)).toEqual(['230']);
});

test('a run with nothing new writes nothing', async () => {
  const target = new FailingGraphs();
  const source = await sourceAfter(2);
  await commit(source, ...range(3, 250).map((key) => creation(String(key))));
  const projector = new Projector(source, target);
  expect(await projector.runOnce()).toEqual({ entries: 481, actors: 251 });
  target.writesLeft = 0;
  expect(await projector.runOnce()).toEqual({ entries: 0, actors: 0 });
});

test.each([
  ['a first run', 0, 1],
  ['a later run', 1, 2],
  ['a later run, with the source moving on meanwhile', 1, 3],
])('%s, interrupted at any write and run again, gives the same graph', async (_, before, after) => {
  const expected = await projectionAfter(after);
  let writes = 0;
  for (let wasInterrupted = true; wasInterrupted; writes++) {
    const [source, target] = [await sourceAfter(before), new FailingGraphs()];
    await new Projector(source, target).runOnce();
    await rounds[before](source);
    target.writesLeft = writes;
    wasInterrupted = await new Projector(source, target).runOnce().then(
      () => false,
      () => true,
    );
    target.writesLeft = Infinity;
    for (const round of rounds.slice(before + 1, after)) await round(source);
    await new Projector(source, target).runOnce();
    expect(await linesOf(target), `interrupted after ${writes} writes`).toEqual(expected);
  }
  expect(writes).toBeGreaterThan(8);
});

test('following picks up new commits, outlasts failures, and ends on its signal', async () => {
  const [source, target, stop, onError] = [
    await sourceAfter(1),
    new FailingGraphs(),
    new AbortController(),
    vi.fn(),
  ];
  target.writesLeft = 2;
  const following = new Projector(source, target).follow({ signal: stop.signal, intervalMs: 1, onError });
  await vi.waitFor(() => expect(onError).toHaveBeenCalled(), 30_000);
  target.writesLeft = Infinity;
  await rounds[1](source);
  const expected = await projectionAfter(2);
  await vi.waitFor(async () => expect(await linesOf(target)).toEqual(expected), 30_000);
  stop.abort();
  await following;
});

test('without onError, a failure ends the following', async () => {
  const target = Object.assign(new FailingGraphs(), { writesLeft: 0 });
  const following = new Projector(await sourceAfter(1), target).follow({
    signal: new AbortController().signal,
  });
  await expect(following).rejects.toThrow('the graph store is down');
});

test('a run looks only at the actors that have changed, or have dead letters', async () => {
  const [source, target] = [await sourceAfter(3), new MemoryStore()];
  await commit(source, ...range(3, 250).map((key) => creation(String(key))));
  await new Projector(source, target).runOnce();
  await commit(source, creation('new'), { actor: addressOf('7'), deadLetters: [letter('c')] });
  const [extent, actors] = [vi.spyOn(source.deletion, 'extent'), vi.spyOn(source, 'actors')];
  expect(await new Projector(source, target).runOnce()).toEqual({ entries: 1, actors: 2 });
  expect([extent.mock.calls.flat(), actors.mock.calls]).toEqual([[addressOf('new'), addressOf('7')], []]);
});

/** Erases a long journal, an actor with dead letters, and one whose address is then used for a longer journal. */
async function eraseSome(source) {
  await erase(source, ['long', '2']);
  await erase(source, ['1'], true);
  await commit(source, {
    ...creation('1'),
    entries: range(1, 3).map((position) => entry(position, { time: 5 })),
  });
}

async function expectExact(source, target, what?) {
  expect(await linesOf(target, { marks: false }), what).toEqual(await linesOf(source));
  for (const key of ['long', '2']) expect((await linesOf(target)).join(), what).not.toContain(addressOf(key));
}

test('erased actors leave a projection, with their marks, wherever a run is interrupted', async () => {
  for (const isFirstRun of [false, true]) {
    for (let writes = 0, wasInterrupted = true; wasInterrupted; writes += 1 + (writes >> 3)) {
      const [source, target] = [await sourceAfter(2), new FailingGraphs()];
      const run = () => new Projector(source, target).runOnce();
      if (!isFirstRun) await run().then(() => eraseSome(source));
      target.writesLeft = isFirstRun || writes < 4 ? writes : writes + 215;
      wasInterrupted = await run().then(
        () => false,
        () => true,
      );
      target.writesLeft = Infinity;
      if (isFirstRun) await eraseSome(source);
      await run();
      await expectExact(source, target, `interrupted after ${writes} writes`);
    }
  }
});

test.each([
  ['was dropped', (source) => source.feeds.drop('urn:vertep:projection')],
  ['served another target', (source) => new Projector(source, new MemoryStore()).runOnce()],
])('a projection whose subscription %s still learns of erasures', async (_, interfere) => {
  const [source, target] = [await sourceAfter(2), new MemoryStore()];
  const projector = new Projector(source, target);
  await projector.runOnce();
  await eraseSome(source);
  await interfere(source);
  await projector.runOnce();
  await expectExact(source, target);
});

test('a source that is read-only is projected without a subscription', async () => {
  const [source, target] = [await sourceAfter(2), new MemoryStore()];
  source.feeds.create = () => Promise.reject(new UnsupportedError('read-only'));
  const projector = new Projector(source, target);
  await projector.runOnce();
  await eraseSome(source);
  await projector.runOnce();
  await expectExact(source, target);
});

test('a compacted journal is projected from its first entry', async () => {
  const [source, target] = [await sourceAfter(2), new MemoryStore()];
  const start = { snapshot: { position: 220, body: '{}' }, note: '{}', ids: [], receivers: [], nowMs: 0 };
  await source.deletion.compact({ ...start, actor: addressOf('long'), first: 1, generation: 0 });
  await new Projector(source, target).runOnce();
  expect(await linesOf(target, { marks: false })).toEqual(await linesOf(source));
});
