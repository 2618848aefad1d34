import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from './command.js';

test('an actor is erased, and erased again in a restored backup', { timeout: 120_000 }, async () => {
  const { run, json, seed, folder } = workspace();
  await seed();
  await run('backup', 'monday');
  expect((await run('erase', 'order/typo')).code).toBe(3);
  expect((await run('erase', 'order/42')).out).toBe('Erased urn:chart:order/42, with 2 entries.\n');
  expect(await run('send', 'order/42', 'note')).toMatchObject({
    code: 3,
    err: expect.stringContaining('erased'),
  });

  const lines = (await run('tombstones')).out.replaceAll('\n', '\r\n');
  writeFileSync(join(folder, 'erased.txt'), `\ufeff${lines}`, 'utf16le');
  expect(await json('apply-tombstones', 'erased.txt', '--store', 'monday')).toEqual({ erased: 1 });
  expect((await json('state', 'order/42', '--store', 'monday')).status).toBe('erased');
});

test('a node compacts journals, and compact gives the space back', { timeout: 120_000 }, async () => {
  const { run, json, seed } = workspace();
  const note = { name: 'note', data: 'x'.repeat(10_000) };
  await seed((node) => Promise.all(Array.from({ length: 100 }, () => node.send('urn:chart:order/7', note))));
  await run('node', '--once', '--chart', 'order=order.scxml', '--retain-entries', '2');
  expect((await json('journal', 'order/7')).map(({ position }) => position)).toEqual([99, 100]);
  expect(await json('verify')).toMatchObject({ actors: 3, divergences: [] });
  expect((await run('stats')).out).toMatch(/free +(1\.\d MB|9\d\d\.\d kB)[^]*urn:chart:order +3 +6 /);
  const { bytesBefore, bytes } = await json('compact');
  expect(bytesBefore - bytes).toBeGreaterThan(900_000);
});
