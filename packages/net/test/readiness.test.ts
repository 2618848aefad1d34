import { MemoryStore, StorageError } from '@vertep/store';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createHandler } from '../src/index.js';
import { failure, startNode, startServer } from './support.js';

test('/healthz follows the store, needs no token, and keeps the cause for the log', async () => {
  const [storage, logs] = [new MemoryStore(), []];
  const { get } = await startServer(
    { token: 'secret', logger: { error: (line) => logs.push(line) } },
    storage,
  );
  expect((await get('/healthz')).status).toBe(200);
  const head = vi.spyOn(storage, 'head').mockRejectedValue(new StorageError('db.internal is down'));
  const answers = [await get('/healthz'), await get('/healthz')];
  expect(answers.map(failure)).toEqual([
    [503, 'storage'],
    [503, 'storage'],
  ]);
  expect(JSON.stringify(answers)).not.toContain('db.internal');
  expect(logs).toEqual([expect.stringContaining('db.internal is down')]);
  expect((await get('/livez')).status).toBe(200);
  head.mockRestore();
  expect((await get('/healthz')).status).toBe(200);
});

test('a silent store fails /healthz in bounded time, and probes that overlap share one read', async () => {
  const node = await startNode();
  await using handler = createHandler(node, { logger: { error() {} } });
  const probe = () => handler(new Request('http://localhost/healthz'));
  await probe();
  const head = vi.spyOn(node.storage, 'head').mockReturnValue(new Promise(() => {}));
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const answers = Promise.all([probe(), probe(), probe()]);
  await vi.advanceTimersByTimeAsync(2000);
  expect((await answers).map(({ status }) => status)).toEqual([503, 503, 503]);
  expect(head).toHaveBeenCalledOnce();
});
