import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { hasChromium, launchChromium } from '../../../verification/src/programs/chromium.js';
import { workspace } from './command.js';

const LIBRARIES = fileURLToPath(new URL('../../../../examples/node_modules', import.meta.url));

const ORDER = `import { setup } from 'vertep';
import { z } from 'zod';
import { withTax } from './tax.js';

export const order = setup({
  data: () => ({ total: 0, lines: [] as string[] }),
  events: { add: z.number(), pay: z.undefined() },
  guards: { large: ({ data }) => data.total > 100 },
  actions: { stamp: ({ data }) => data.lines.push(crypto.randomUUID()) },
  jobs: { charge: async () => 'receipt' },
}).chart({
  states: {
    open: {
      on: {
        add: { actions: ['stamp', ({ data, event }) => (data.total += withTax(event.data))] },
        pay: [{ cond: 'large', target: 'review' }, 'paying'],
      },
    },
    review: { entry: 'stamp' },
    paying: { invoke: { job: 'charge', onDone: 'open' } },
  },
});`;

function project(files = {}) {
  const tax = 'export const withTax = (net: number): number => net * 1.5;';
  const space = workspace({ 'order.ts': ORDER, 'tax.ts': tax, ...files });
  symlinkSync(LIBRARIES, join(space.folder, 'node_modules'));
  return space;
}

/** A store that a node has filled from order.ts, which is then deleted. */
async function storeWithoutCode() {
  const space = project();
  const node = await space.serve(
    'node',
    '--listen',
    '127.0.0.1:0',
    '--http',
    '127.0.0.1:0',
    '--chart',
    'order=order.ts',
  );
  for (const event of [{ name: 'add', data: 20 }, { name: 'add', data: 60 }, { name: 'pay' }]) {
    const body = JSON.stringify({ to: 'urn:chart:order/42', event });
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(`${node.url}/v1/send`, { method: 'POST', headers, body });
    expect(await response.json()).toMatchObject({ outcome: 'journaled' });
  }
  expect((await node.stop()).code).toBe(0);
  rmSync(join(space.folder, 'order.ts'));
  return space;
}

test('a node runs a chart from TypeScript, and its store is read and verified without the code', async () => {
  const { json, run } = await storeWithoutCode();
  const now = await json('state', 'order/42');
  expect(now).toMatchObject({ configuration: ['review'], data: { total: 120 } });
  expect(now.data.lines).toHaveLength(3);
  const past = await json('state', 'order/42', '--at', String(now.position - 2));
  expect(past).toMatchObject({ configuration: ['open'], data: { total: 30, lines: [now.data.lines[0]] } });
  expect(await run('verify')).toMatchObject({ code: 0 });
});

test.skipIf(!hasChromium())('the inspector shows its diagram and its past without the code', async () => {
  const inspector = await (await storeWithoutCode()).serve('inspect', '--http', '127.0.0.1:0');
  await using browser = await launchChromium();
  const page = await browser.newPage();
  const open = (fields) =>
    page.goto(
      `${inspector.url}/#/actor?${new URLSearchParams({ address: 'urn:chart:order/42', ...fields })}`,
    );
  const eventually = (read) => expect.poll(read, { timeout: 30_000 });
  const lit = () => page.locator('.state.active > title').allTextContents();
  const data = () => page.getByRole('region', { name: 'Data', exact: true }).innerText();
  await open({});
  await eventually(lit).toEqual(['review']);
  await eventually(data).toContain('120');
  expect(await page.locator('svg text').allTextContents()).toEqual(
    expect.arrayContaining(['pay [large]', 'on add / stamp, ƒ', 'entry / stamp', 'invoke charge']),
  );
  await open({ at: '2' });
  await eventually(lit).toEqual(['open']);
});

test('the commands that take a chart file take a module', async () => {
  const { run, pipe } = project();
  expect(await run('validate', 'order.ts')).toMatchObject({ code: 0, out: 'order.ts: ok\n' });
  expect((await run('diagram', 'order.ts', '--to', 'mermaid')).out).toContain('large');
  const { code, out } = await pipe('add 100\npay\n', 'run', 'order.ts');
  expect([code, out]).toEqual([0, expect.stringContaining('review')]);
});

test('a module that gives no chart is refused, with the cause', async () => {
  const chart = (target) => `setup({}).chart({ states: { a: { always: '${target}' }, b: {} } })`;
  const { run } = project({
    'two.mjs': `import { setup } from 'vertep'; export const a = ${chart('b')}, b = ${chart('b')};`,
    'throws.ts': "type Why = string;\nconst why: Why = 'no key';\nthrow new Error(why);",
    'wrong.ts': `import { setup } from 'vertep'; export default ${chart('c')};`,
  });
  const { code, out } = await run('validate', 'tax.ts', 'two.mjs', 'throws.ts', 'wrong.ts', 'absent.ts');
  expect(code).toBe(1);
  expect(out.trim().split('\n')).toEqual([
    expect.stringContaining('tax.ts exports no chart'),
    expect.stringContaining('two.mjs exports several charts (a, b)'),
    expect.stringContaining('throws.ts failed: no key (line 3)'),
    expect.stringMatching(/^wrong\.ts.*no state `c`/),
    expect.stringContaining('there is no file "absent.ts"'),
  ]);
});
