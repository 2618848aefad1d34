import { expect, test } from 'vitest';
import { workspace } from './command.js';

test('a subscription is followed, listed and dropped from the command', { timeout: 120_000 }, async () => {
  const { run, json, seed } = workspace();
  await seed();
  const follow = () => run('subscribe', 'audit', '--type', 'order', '--once');
  expect((await follow()).out).toContain('urn:chart:order/42  2 pay → waiting (running) {"paid":30}\n');
  expect(await follow()).toEqual({ code: 0, out: '', err: '' });
  await run('node', '--once');
  expect((await run('subscriptions')).out).toMatch(/audit +urn:chart:order +1 +\d+ s +none/);
  expect(await json('subscribe', 'audit', '--type', 'order', '--once')).toMatchObject({
    position: 3,
    status: 'done',
  });
  expect(await json('drop-subscription', 'audit')).toEqual({ name: 'audit' });
  expect((await run('drop-subscription', 'audit')).code).toBe(3);
});
