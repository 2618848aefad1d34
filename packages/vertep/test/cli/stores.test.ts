import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PostgresBackend, TiramemsuBackend, createNode } from 'vertep';
import { expect, test } from 'vitest';
import { hasPostgres, startPostgres } from '../../../verification/src/programs/postgres.js';
import { ORDER, workspace } from './command.js';

const IN_STATE =
  'PREFIX vt: <https://w3id.org/vertep/vt#> SELECT ?id { <urn:chart:order/42> vt:inState/vt:id ?id }';
const RENAMED = { 'v2.scxml': ORDER.replaceAll('"waiting"', '"settled"') };

test('reading commands answer, and change no byte though a timer is overdue', async () => {
  const { seed, run, json, storeBytes } = workspace(RENAMED);
  await seed();
  const before = storeBytes();
  expect((await run('state', 'order/42')).out).toMatch(
    /waiting.*paid = 30.*ship at 2020-01-02\S+ \(overdue\)/s,
  );
  expect(await json('state', 'order/42', '--at', '1')).toMatchObject({
    configuration: ['open'],
    data: { paid: 0 },
  });
  expect(await json('journal', 'order/42', '--limit', '1')).toMatchObject([
    { position: 2, input: { name: 'pay' } },
  ]);
  expect(await json('find', 'order', '--in', 'waiting', '--entered-before', '1d')).toMatchObject([
    { key: '42' },
  ]);
  expect(await json('find', '--count')).toContainEqual({ type: 'urn:chart:order', actors: 2 });
  expect(await json('timers')).toMatchObject([{ event: 'ship' }]);
  expect(await json('dead-letters')).toMatchObject([{ address: 'urn:chart:order/43', messageId: 'stray' }]);
  expect((await json('query', IN_STATE)).results.bindings).toMatchObject([{ id: { value: 'waiting' } }]);
  expect((await json('query', IN_STATE, '--as-of', '2001-01-01')).results.bindings).toEqual([]);
  expect(await json('verify')).toEqual({ actors: 2, entries: 3, divergences: [] });
  expect(await json('members')).toEqual([]);
  const dryRun = ['migrate', '--chart', 'order=v2.scxml', '--rename', 'waiting=settled', '--dry-run'];
  expect(await json(...dryRun)).toMatchObject({ migrated: 2 });
  expect(storeBytes()).toEqual(before);
});

test('what is not there is exit code 3, with a code for programs', async () => {
  const { seed, run } = workspace();
  await seed();
  const { code, err } = await run('state', 'order/7', '--json');
  expect([code, JSON.parse(err).error.code]).toEqual([3, 'no-such-actor']);
  expect(await run('find', 'ordr')).toMatchObject({ code: 3, err: expect.stringContaining('did you mean') });
});

test('find tests, orders and counts by variables, and builds an index only when asked', async () => {
  const { seed, run, json, storeBytes } = workspace();
  await seed();
  const before = storeBytes();
  const first = await run('find', 'order', '--order-by', 'paid', '--descending', '--limit', '1');
  expect(first.out).toMatch(/\.paid\n.*order\/42 .* 30\n$/);
  const after = first.err.trim().split(' ').at(-1);
  expect(await json('find', '--order-by', 'paid', '--descending', '--after', after)).toMatchObject([
    { key: '43' },
  ]);
  expect(storeBytes()).toEqual(before);
  expect(
    (await run('find', '--where', 'paid>0', '--where', 'paid<=30', '--idle-for', '1d', '--count', '--index'))
      .out,
  ).toBe('1\n');
  expect(await run('find', '--where', 'paid!=3')).toMatchObject({
    code: 2,
    err: expect.stringContaining('plan=pro'),
  });
});

test('a mistyped key or state is refused, and does not pass for nothing being stuck', async () => {
  const { seed, run } = workspace();
  await seed();
  for (const line of ['timers order/7', 'dead-letters order/7', 'state order/42/invoke/absent'])
    expect([line, (await run(...line.split(' '))).code]).toEqual([line, 3]);
  expect(await run('find', 'order', '--in', 'wating')).toMatchObject({
    code: 3,
    err: expect.stringContaining('did you mean `waiting`'),
  });
  expect(await run('find', 'order', '--in', 'shipped')).toMatchObject({
    code: 0,
    err: 'No actor matches.\n',
  });
  expect(await run('state', 'order/ann@example.org')).toMatchObject({
    code: 2,
    err: expect.stringContaining('order/ann%40example.org'),
  });
});

test('a damaged store is exit code 4', async () => {
  const { seed, run, folder } = workspace();
  await seed();
  const file = join(folder, 'vertep-data', 'shard-0.db');
  writeFileSync(file, readFileSync(file).fill(0xff, 4096));
  expect(await run('state', 'order/42')).toMatchObject({ code: 4, err: expect.stringContaining('damaged') });
});

test('state shows where an invoked chart is, and what mail is deferred', async () => {
  const { pipe, run } = workspace({
    'sale.scxml': `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
      <state id="selling" vt:defer="close"><invoke id="order" src="order.scxml"/><invoke src="order.scxml"/></state></scxml>`,
  });
  await pipe('', 'run', 'sale.scxml', '--store', 'vertep-data');
  expect((await run('send', 'sale/1', 'close', '--wait', '0s')).err).toContain('no node has taken it');
  await run('node', '--once');
  expect((await run('state', 'sale/1')).out).toMatch(
    /invoked +order by selling, in open\n +selling\.\d+ by selling, in open\n.*close.*deferred/,
  );
});

test("control characters in users' text are shown, not obeyed", async () => {
  const { seed, run } = workspace();
  const id = 'a\u001b[2J\u009b\u202e\nb';
  await seed((node) => node.send('urn:chart:order/44', 'bogus', { id }));
  expect((await run('dead-letters')).out).toContain(String.raw`a\u001b[2J\u009b\u202e\u000ab`);
  const { out } = await run('dead-letters', 'order/44', '--json');
  expect(out).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(out)[0].messageId).toBe(id);
});

test('verify --against names the entry at which an actor would differ', async () => {
  const { seed, run } = workspace({ 'v2.scxml': ORDER.replace('86400s', '60s') });
  await seed();
  expect(await run('verify', '--against', 'v2.scxml')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/order\/42 +2 +On pay/),
  });
});

test('send stores its event and fires no timer; node --once then does both', async () => {
  const { seed, run, json } = workspace();
  await seed();
  const send = ['send', 'order/42', 'note', '--id', 'once', '--wait', '100ms'];
  expect(await json(...send)).toEqual({ messageId: 'once', outcome: 'queued' });
  expect(await json(...send)).toMatchObject({ outcome: 'duplicate' });
  expect((await run('state', 'order/42')).out).toMatch(/position +2\n.*mailbox +note/s);
  expect((await run('node', '--once')).code).toBe(0);
  expect(await json('state', 'order/42')).toMatchObject({ status: 'done' });
});

test('migrate leaves the store alone if states are unmapped, and otherwise moves one actor or all', async () => {
  const { seed, run, json, storeBytes } = workspace(RENAMED);
  await seed();
  const before = storeBytes();
  const migrate = ['migrate', '--chart', 'order=v2.scxml'];
  expect(await run(...migrate)).toMatchObject({ code: 1, err: expect.stringMatching(/waiting.*--rename/s) });
  expect(storeBytes()).toEqual(before);
  migrate.push('--rename', 'waiting=settled');
  expect(await json(...migrate, '--actor', 'order/42')).toMatchObject({ migrated: 1 });
  expect(await json('state', 'order/42')).toMatchObject({ configuration: ['settled'], position: 3 });
  expect(await json(...migrate)).toMatchObject({ migrated: 1 });
});

test('migrate asks what becomes of a timer whose delay has changed', async () => {
  const v2 = (after) => `states: { waiting: { after: { ${after}: expired } }, expired: {} }`;
  const { run, json } = workspace({ 'a.yaml': v2('1d'), 'b.yaml': v2('2d') });
  await run('node', '--once', '--chart', 'trial=a.yaml');
  await run('send', 'trial/1', 'hello', '--wait', '1ms');
  await run('node', '--once');
  const migrate = ['migrate', '--chart', 'trial=b.yaml'];
  expect(await run(...migrate)).toMatchObject({ code: 1, err: expect.stringMatching(/--map-timer/) });
  expect((await run(...migrate, '--drop-timer', 'after.waiting.1', '--dry-run')).out).toMatch(
    /after.waiting.1 +waiting +2d/,
  );
  expect(await json(...migrate, '--map-timer', 'after.waiting.1=after.waiting.1')).toMatchObject({
    migrated: 1,
    newTimers: [],
  });
});

test("migrate runs a module's migration, and fork starts from an entry", async () => {
  const { seed, json } = workspace({
    ...RENAMED,
    'app.mjs': `export default async (node, { versions }) => node.registerMigration({
      iri: 'urn:double', from: (await node.storage.versions())[0].version, to: versions['urn:chart:order'],
      renameStates: { waiting: 'settled' }, transform: (data) => ({ paid: data.paid * 2 }) });`,
  });
  await seed();
  expect(
    await json('migrate', 'urn:double', '--chart', 'order=v2.scxml', '--module', 'app.mjs'),
  ).toMatchObject({ migrated: 2 });
  expect(await json('fork', 'order/42', '3', 'order/copy')).toMatchObject({
    configuration: ['settled'],
    data: { paid: 60 },
  });
});

test.skipIf(!hasPostgres())(
  'copy moves journals, state, mail, timers and known ids into PostgreSQL',
  async () => {
    await using server = await startPostgres({ fsync: 'off' });
    const { seed, run, json, folder } = workspace(RENAMED);
    await seed(async (node) => {
      for (let i = 0; i < 450; i++) await node.send('urn:chart:order/long', 'note');
      await node.runFor(1000);
      await node.send('urn:chart:order/long', { name: 'pay', data: { amount: 7 } });
      await node.redrive('urn:chart:order/43', 'stray');
      await node.runUntilIdle();
    }, 2);
    await run('migrate', '--chart', 'order=v2.scxml', '--rename', 'waiting=settled', '--actor', 'order/42');
    await run('send', 'order/unborn', 'note', '--wait', '0s');
    expect((await run('find', '--store', server.url)).code).not.toBe(0);
    expect(await json('copy', server.url)).toEqual({ actors: 3, entries: 456, divergences: [] });
    expect(await run('copy', server.url)).toMatchObject({
      code: 1,
      err: expect.stringContaining('already holds'),
    });

    await using source = await TiramemsuBackend.open(join(folder, 'vertep-data'));
    await using target = await PostgresBackend.open(server.url);
    const survey = async (storage) => ({
      actors: (await createNode({ storage }).find({})).sort((a, b) => a.key.localeCompare(b.key)),
      paid: (
        await storage.query('SELECT ?n { ?a ?p ?n FILTER(STRENDS(STR(?p), "paid")) } ORDER BY ?n')
      ).rows.map(({ n }) => n.value),
    });
    expect(await survey(target)).toEqual({ ...(await survey(source)), paid: ['0', '7', '30'] });
    const again = ['send', 'order/42', 'pay', '--id', 'payment', '--store', server.url];
    expect(await json(...again)).toMatchObject({ outcome: 'duplicate', position: 2 });
    await run('node', '--once', '--store', server.url);
    expect(await json('find', '--status', 'done', '--store', server.url)).toHaveLength(2);
    expect(await target.head('urn:chart:order/unborn')).toBe(1);
  },
);

test('a store of an older format is read only after `upgrade`', async () => {
  const { folder, run } = workspace();
  const released = new URL('../../../verification/test/stores/0.1.0/tiramemsu', import.meta.url);
  cpSync(released, join(folder, 'vertep-data'), { recursive: true });
  expect(await run('find')).toMatchObject({ code: 1, err: expect.stringContaining('vertep upgrade') });
  expect(await run('upgrade')).toMatchObject({ code: 0, err: expect.stringContaining('to format 2') });
  expect(await run('find')).toMatchObject({ code: 0, out: expect.stringContaining('packing') });
});
