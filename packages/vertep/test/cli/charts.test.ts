import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ORDER, workspace } from './command.js';

test('the version is that of the package', async () => {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  expect(await workspace().run('--version')).toMatchObject({ code: 0, out: `${version}\n` });
});

test('validate checks every file, and names the line of each problem', async () => {
  const { run } = workspace({ 'bad.scxml': ORDER.replace('target="waiting"', 'target="wating"') });
  const { code, out } = await run('validate', 'bad.scxml', 'absent.scxml', 'order.scxml');
  expect(code).toBe(1);
  expect(out).toMatch(/bad\.scxml:4:\d+: error: .*did you mean `waiting`/);
  expect(out).toMatch(/absent\.scxml: error: /);
  expect(out).toContain('order.scxml: ok');
});

test('validate --strict fails on a name that nothing declares', async () => {
  const { run } = workspace({
    'a.yaml': 'data: { total: 0 }\nstates:\n  a: { on: { e: { cond: totl > 1 } } }',
  });
  expect(await run('validate', '--strict', 'a.yaml')).toMatchObject({
    code: 1,
    out: 'a.yaml:3:25: warning: nothing declares `totl`; did you mean `total`?\n',
  });
});

test('a chart keeps its version through every format', async () => {
  const { run, json } = workspace();
  await run('convert', 'order.scxml', '-o', 'a.yaml');
  await run('convert', 'a.yaml', '-o', 'b.ttl');
  await run('convert', 'b.ttl', '-o', 'c.scxml');
  const versions = (await json('hash', 'order.scxml', 'a.yaml', 'b.ttl', 'c.scxml')).map(
    ({ version }) => version,
  );
  expect(versions).toEqual(Array(4).fill(versions[0]));
  expect(versions[0]).toMatch(/^urn:vertep:chart:sha256:/);
});

test('diagram draws SVG and Mermaid', async () => {
  const { run, folder } = workspace();
  await run('diagram', 'order.scxml', '-o', 'order.svg', '--active', 'waiting');
  expect(readFileSync(join(folder, 'order.svg'), 'utf8')).toMatch(/^<svg.*waiting/s);
  expect((await run('diagram', 'order.scxml', '--to', 'mermaid')).out).toContain('stateDiagram');
});

test('run takes piped events and waits, and leaves no files', async () => {
  const { pipe, folder } = workspace();
  const { code, out, err } = await pipe(
    'bogus\npay {"amount":5}\n+2d\n',
    'run',
    'order.scxml',
    '--virtual-time',
  );
  expect(out.trimEnd().split('\n')).toEqual([
    '1  (start) → open  {"paid":0}',
    '2  bogus → open',
    '3  pay → waiting  {"paid":5}',
    '4  ship → shipped (done)',
  ]);
  expect(err).toContain('bogus is a dead letter: unhandled');
  expect([code, readdirSync(folder)]).toEqual([0, ['order.scxml']]);
});

test('run --wait lets timers fire, and without it they are reported', async () => {
  const { pipe } = workspace();
  const input = '{"name":"pay","data":{"amount":1}}\n';
  const { out } = await pipe(input, 'run', 'order.scxml', '--virtual-time', '--wait', '--json');
  expect(JSON.parse(out.trimEnd().split('\n').at(-1))).toMatchObject({ event: 'ship', status: 'done' });
  expect((await pipe(input, 'run', 'order.scxml')).err).toContain('1 timer armed');
});

test('run --store resumes its actor, and wakes no other', async () => {
  const { pipe, seed, json } = workspace();
  await seed();
  const { out } = await pipe('note\n', 'run', 'order.scxml', '--store', 'vertep-data', '--key', '43');
  expect(out).toContain('2  note → open');
  expect(await json('state', 'order/42')).toMatchObject({ configuration: ['waiting'] });
});

test('a bad line stops a piped run, with its number', async () => {
  const { code, err } = await workspace().pipe('note\npay {oops\n', 'run', 'order.scxml');
  expect([code, err]).toEqual([2, expect.stringContaining('Line 2')]);
});

test.each([
  [2, 'stat'],
  [2, 'convert order.scxml'],
  [2, 'send order/1 pay {oops'],
  [2, 'journal order/1 --limit ten'],
  [2, 'node --tls-cert order.scxml'],
  [2, 'send order pay'],
  [2, 'run order.scxml --data []'],
  [2, 'state order/1 --store postgres://me:pass/word@['],
  [3, 'state order/1'],
  [3, 'send order/1 pay'],
  [3, 'inspect'],
  [3, 'members'],
  [3, 'diagram order.scxml -o absent/order.svg'],
  [1, 'node --module throws.js'],
])('exits with %i, no stack and no store for `%s`', async (expected, line) => {
  const { run, folder } = workspace({ 'throws.js': 'throw new Error("no key");' });
  const { code, out, err } = await run(...line.split(' '));
  expect([code, out]).toEqual([expected, '']);
  expect(err).toMatch(/^error: /);
  expect(err).not.toMatch(/^\s+at /m);
  expect(readdirSync(folder).sort()).toEqual(['order.scxml', 'throws.js']);
});

test("a node shows a chart's warning once, with its place", async () => {
  const { run } = workspace({
    'a.yaml': 'data: { total: 0 }\nstates:\n  a: { on: { e: { cond: totl > 1 } } }',
  });
  const { err } = await run('node', '--once', '--chart', 'a=a.yaml');
  expect(err).toBe('a.yaml:3:25: warning: nothing declares `totl`; did you mean `total`?\n');
});

test('a number that parsing would round is refused, as an argument and on a line of input', async () => {
  const { run, pipe } = workspace();
  const data = '{"amount":1234567890123456789}';
  for (const { code, err } of [
    await run('send', 'order/1', 'pay', data),
    await pipe(`pay ${data}\n`, 'run', 'order.scxml'),
  ]) {
    expect(code).toBe(2);
    expect(err).toContain('Send it as a string: "1234567890123456789"');
  }
});
