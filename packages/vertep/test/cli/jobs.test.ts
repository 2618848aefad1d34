import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { workspace } from './command.js';

const FILES = {
  'pay.yaml': `states:
  open:
    on:
      pay: { actions: { send: { event: charge, target: 'urn:shop:payments' } } }
      'vt:reply': paid
  paid: {}`,
  'declines.js': `export default (node) =>
    node.registerWorker('urn:shop:payments', { poolSize: 1 }, () => Promise.reject(new Error('Declined.')));`,
  'flaky.js': `export default (node) =>
    node.registerWorker('urn:shop:payments', { retry: { maxAttempts: 2, backoffMs: 20_000 }, poolSize: 1 }, async (_, { attempt }) => {
      await new Promise((resolve) => setTimeout(resolve, 100));
      if (attempt === 1) throw new Error('Busy.');
    });`,
  'slow.js': `import { writeFileSync } from 'node:fs';
    export default (node) => node.registerWorker('urn:shop:payments', { poolSize: 1 }, async () => {
      writeFileSync('started', '', { flag: 'wx' });
      await new Promise((resolve) => process.once('SIGTERM', () => setTimeout(resolve, 200)));
    });`,
};
const until = (check) => vi.waitFor(check, { timeout: 40_000, interval: 100 });

test(
  'jobs wait for a node that has their worker, and can be listed, retried and cancelled',
  { timeout: 120_000 },
  async () => {
    const { run, json, serve } = workspace(FILES);
    await run('node', '--once', '--chart', 'pay=pay.yaml', '--module', 'declines.js');
    await run('send', 'pay/1', 'pay', '--wait', '0');
    const once = await run('node', '--once');
    expect(once).toMatchObject({ code: 0, err: expect.stringContaining('urn:shop:payments') });
    const [{ id, ...waiting }] = await json('jobs');
    expect(waiting).toMatchObject({ actor: 'urn:chart:pay/1', status: 'waiting', attempts: 0 });

    const node = await serve('node', '--no-listen', '--module', 'declines.js');
    await until(async () =>
      expect((await run('jobs', 'pay/1', '--status', 'failed')).out).toContain('Declined.'),
    );
    await node.stop();
    expect((await run('state', 'pay/1')).out).toContain('urn:shop:payments: failed (Declined.)');
    expect(await json('retry-job', id)).toEqual({ id });
    expect(await json('jobs', '--worker', 'urn:shop:payments')).toMatchObject([{ id, status: 'waiting' }]);
    expect((await run('cancel-job', id)).code).toBe(0);
    expect(await run('cancel-job', id)).toMatchObject({ code: 3, err: expect.stringContaining('no job') });
  },
);

test('a node with no actors finishes its job on SIGTERM', { timeout: 120_000 }, async () => {
  const { folder, json, run, serve } = workspace(FILES);
  await serve('node', '--listen', '127.0.0.1:0', '--name', 'a', '--chart', 'pay=pay.yaml');
  const worker = await serve('node', '--no-listen', '--name', 'w', '--no-actors', '--module', 'slow.js');
  await run('send', 'pay/1', 'pay');
  await until(() => expect(existsSync(join(folder, 'started'))).toBe(true));
  expect(await json('members')).toMatchObject([{ shards: 64 }, { shards: 0 }]);
  expect((await worker.stop()).code).toBe(0);
  await until(async () => expect((await json('state', 'pay/1')).configuration).toEqual(['paid']));
});

test('run --wait waits for a job, and virtual time passes its backoff', async () => {
  const flags = ['--wait', '--virtual-time', '--module', 'flaky.js'];
  const { code, out } = await workspace(FILES).pipe('pay\n', 'run', 'pay.yaml', ...flags);
  expect([code, out]).toEqual([0, expect.stringContaining('vt:reply → paid')]);
});
