import { MemoryStore } from '@vertep/sparql';
import { SplitStorage } from '@vertep/store';
import { storeTestCases } from '@vertep/store/test-kit';
import { describe, expect, test, vi } from 'vitest';
import { addressOf, commit, creation, erase, FailingGraphs, linesOf, rounds } from './orders.js';

const caughtUp = (graphs, journal) =>
  vi.waitFor(
    async () => expect(await linesOf(graphs, { marks: false })).toEqual(await linesOf(journal)),
    30_000,
  );

describe('as a journal store', () => {
  const open = async () => new SplitStorage(new MemoryStore(), new MemoryStore());
  // It has a subscription of its own, so it cannot pass the cases that begin with none.
  for (const { name, run } of storeTestCases.filter(({ name }) => !name.includes('subscription')))
    test(name, () => run(open));
});

test('after flush, the graphs show every commit', async () => {
  const [journal, graphs] = [new MemoryStore(), new MemoryStore()];
  const storage = new SplitStorage(journal, graphs);
  expect(storage.capabilities).toEqual({ fencing: true, stateInAppend: false });
  for (const round of rounds) {
    await round(storage);
    await storage.flush();
    expect(await linesOf(graphs, { marks: false })).toEqual(await linesOf(journal));
  }
  await storage.close();
});

test('commits go on while the graph store is down, and the graphs catch up unaided', async () => {
  const [journal, graphs, onError] = [new MemoryStore(), new FailingGraphs(), vi.fn()];
  const storage = new SplitStorage(journal, graphs, { retryMs: 1, onError });
  await storage.flush();
  graphs.writesLeft = 0;
  for (const round of rounds) await round(storage);
  expect(await storage.head(addressOf('long'))).toBe(230);
  await expect(storage.flush()).rejects.toThrow('the graph store is down');
  expect(onError).toHaveBeenCalled();
  graphs.writesLeft = Infinity;
  await caughtUp(graphs, journal);
  await storage.close();
});

test('a crash between the two writes is made up when the pair is next opened', async () => {
  const [journal, graphs] = [new MemoryStore(), new FailingGraphs()];
  const crashed = new SplitStorage(journal, graphs, { onError: vi.fn() });
  await rounds[0](crashed);
  await crashed.flush();
  graphs.writesLeft = 0;
  await rounds[1](crashed);
  await crashed.close();
  expect(await linesOf(graphs, { marks: false })).not.toEqual(await linesOf(journal));
  graphs.writesLeft = Infinity;
  const reopened = new SplitStorage(journal, graphs);
  await caughtUp(graphs, journal);
  await reopened.close();
});

test('a commit that succeeds but reports an error still reaches the graphs', async () => {
  class Doubtful extends MemoryStore {
    async commit(writes) {
      await super.commit(writes);
      throw new Error('the connection dropped');
    }
  }
  const [journal, graphs] = [new Doubtful(), new MemoryStore()];
  const storage = new SplitStorage(journal, graphs);
  await storage.flush();
  await expect(commit(storage, creation('42'))).rejects.toThrow('the connection dropped');
  await storage.close();
  expect(await linesOf(graphs, { marks: false })).toEqual(await linesOf(journal));
});

test('an erasure reaches the graphs unaided', async () => {
  const [journal, graphs] = [new MemoryStore(), new MemoryStore()];
  await using storage = new SplitStorage(journal, graphs);
  await rounds[0](storage);
  await storage.flush();
  await erase(storage, ['1']);
  await vi.waitFor(async () => expect((await linesOf(graphs)).join()).not.toContain(addressOf('1')), 30_000);
});
