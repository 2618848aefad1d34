import { MemoryStore } from '@vertep/sparql';
import { Projector } from '@vertep/store';
import { expect, test, vi } from 'vitest';
import { addressOf, commit, creation, FailingGraphs, linesOf, range, rounds, sourceAfter } from './orders.js';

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
