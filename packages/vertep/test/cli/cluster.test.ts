import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { freePort, hasPostgres, startPostgres } from '../../../verification/src/programs/postgres.js';
import { workspace } from './command.js';

const MANUAL = readFileSync(new URL('../../../../docs/cluster.md', import.meta.url), 'utf8');
const NODE = ['node', '--listen', '127.0.0.1:0', '--http', '127.0.0.1:0'];
const ORDERS = ['--chart', 'order=order.scxml'];
const TLS = /`(--tls-cert [^`]+)`/.exec(MANUAL)[1].split(' ');
const PATIENCE = { timeout: 60_000 };

const hasOpenssl = process.env.VERTEP_REQUIRE_PROGRAMS === '1' || !spawnSync('openssl', ['version']).error;
if (!hasOpenssl) console.warn('Skipping the TLS tests. On Debian: apt-get install openssl');

const execute = promisify(execFile);
const sample = (language, start = '') =>
  new RegExp(`\`\`\`${language}\n(${start}.*?)\`\`\``, 's').exec(MANUAL)[1];
const makeCertificates = (cwd) => execute('sh', ['-ec', sample('sh', 'openssl')], { cwd });
const membersOf = async ({ url }) => (await fetch(`${url}/v1/members`)).json();

/** Waits until each node sees all of them as healthy, and as the owners of all shards. */
async function formed(...nodes) {
  const isWhole = (members) => {
    const owners = members.filter(({ status, shards }) => status === 'healthy' && shards > 0);
    return owners.length === nodes.length && owners.reduce((sum, { shards }) => sum + shards, 0) === 64;
  };
  await expect
    .poll(async () => (await Promise.all(nodes.map(membersOf))).every(isWhole), PATIENCE)
    .toBe(true);
}

/** The outcomes of sends to many actors. Those that went over a link are `journaled`, and not `queued`. */
async function outcomesThrough({ url }) {
  const outcomes = new Set();
  for (let key = 0; key < 24; key++) {
    const body = JSON.stringify({ to: `urn:chart:order/${key}`, event: 'note' });
    const headers = { 'content-type': 'application/json' };
    outcomes.add((await (await fetch(`${url}/v1/send`, { method: 'POST', headers, body })).json()).outcome);
  }
  return [...outcomes];
}

test('the walk-through of the manual places a counter, and a node without its majority stops', async () => {
  const program = sample('js');
  const { folder, serve, json } = workspace({
    'counter.yaml': sample('yaml'),
    'counter.mjs': program,
    'unlisted.mjs': program.replace('counter/1', 'counter/2').replace(`on: 'b'`, 'on: process.argv[2]'),
  });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(fileURLToPath(new URL('../..', import.meta.url)), join(folder, 'node_modules/vertep'));
  const [first, second] = sample('sh', '# Terminal 1')
    .replaceAll(':9000', `:${await freePort()}`)
    .replaceAll(':9001', ':0')
    .replaceAll('\\\n', '')
    .match(/(?<=^vertep ).*/gm)
    .map((line) => line.split(/ +/));
  const a = await serve(...first);
  const b = await serve(...second);

  const { stdout } = await execute(process.execPath, ['counter.mjs'], { cwd: folder });
  expect(stdout).toMatch(/^12 b$/m);
  expect(await json('members')).toContainEqual(expect.objectContaining({ name: 'b', placedActors: 1 }));
  await expect(execute(process.execPath, ['unlisted.mjs', a.id], { cwd: folder })).rejects.toThrow(
    /does not list urn:chart:counter as spawnable/,
  );

  expect((await b.stop()).code).toBe(0);
  expect(await a.ended).toMatchObject({ code: 4, err: expect.stringContaining('1 of 2 expected nodes') });
  expect(await json('members')).not.toContainEqual(expect.objectContaining({ id: a.id, status: 'up' }));
});

test.skipIf(!hasOpenssl || !hasPostgres())(
  'three nodes with certificates start together on an empty PostgreSQL, and two go on when one is killed',
  async () => {
    await using server = await startPostgres({ fsync: 'off' });
    const { folder, serve } = workspace();
    await makeCertificates(folder);
    const flags = [...NODE, ...ORDERS, ...TLS, '--store', server.url, '--expected-nodes', '3'];
    const [a, b, c] = await Promise.all(['a', 'b', 'c'].map((name) => serve(...flags, '--name', name)));
    await formed(a, b, c);
    expect(await outcomesThrough(a)).toEqual(['journaled']);
    await c.stop('SIGKILL');
    await expect.poll(() => membersOf(a), PATIENCE).toMatchObject([{}, {}, { status: 'failed' }]);
    await formed(a, b);
    expect(await outcomesThrough(b)).toEqual(['journaled']);
    expect(await a.stop()).toMatchObject({ code: 0, err: expect.not.stringContaining('plaintext') });
  },
);

test.skipIf(!hasOpenssl)(
  'a node with the wrong certificates, or only some of them, does not start',
  async () => {
    const { folder, serve, run } = workspace();
    mkdirSync(join(folder, 'other'));
    await Promise.all([folder, join(folder, 'other')].map(makeCertificates));
    const { address } = await serve(...NODE, ...TLS);
    const foreign = TLS.map((word) => (word.startsWith('--') ? word : `other/${word}`));
    for (const { flags, code, reason } of [
      { flags: foreign, code: 1, reason: 'does not vouch for' },
      { flags: [...foreign, '--tls-ca', 'ca.pem'], code: 1, reason: 'Peers would refuse' },
      { flags: TLS.slice(0, 4), code: 2, reason: 'needs all of' },
    ]) {
      const ended = await run(...NODE, '--seed', address, ...flags);
      expect(ended).toMatchObject({ code, err: expect.stringContaining(reason) });
    }
  },
);

test('an address beyond loopback needs --plaintext', async () => {
  const { serve, run } = workspace();
  // The node is alone, so nothing dials this name.
  const flags = [...NODE, '--advertise', 'node-a.invalid:9000'];
  expect(await run(...flags)).toMatchObject({ code: 1, err: expect.stringContaining('--plaintext') });
  const node = await serve(...flags, '--plaintext');
  expect(node.address).toBe('node-a.invalid:9000');
  expect((await node.stop()).err).toContain('links are plaintext');
});

test('peers dial the address that a node advertises, and a node that only dials out gets messages', async () => {
  const { serve, json } = workspace();
  const [port, http] = [await freePort(), ['--http', '127.0.0.1:0']];
  const a = await serve(
    'node',
    ...http,
    ...ORDERS,
    '--name',
    'a',
    '--listen',
    `${port}`,
    '--advertise',
    `localhost:${port}`,
  );
  const b = await serve('node', ...http, '--name', 'b', '--no-listen');
  await formed(a, b);
  expect((await json('members')).map(({ address }) => address ?? null)).toEqual([`localhost:${port}`, null]);
  expect(await outcomesThrough(a)).toEqual(['journaled']);
});

test('a node on another store is refused, with the reason', async () => {
  const { serve, run } = workspace();
  const { address } = await serve(...NODE);
  expect(await run(...NODE, '--seed', address, '--store', 'elsewhere')).toMatchObject({
    code: 1,
    err: expect.stringContaining('is on another store'),
  });
});

test('the first line says where a node listens, its id and what it advertises', async () => {
  const { run } = workspace({
    'stop.mjs': `export default () => void process.kill(process.pid, 'SIGTERM');`,
  });
  const lineOf = async (...flags) => (await run('node', '--module', 'stop.mjs', ...flags)).out;
  expect(await lineOf('--listen', '0', '--name', 'a', '--advertise', 'localhost:9000')).toMatch(
    /^Vertep node listening on 127\.0\.0\.1:\d+ \(node id: \S+, name: a, advertised as localhost:9000\)$/m,
  );
  expect(await lineOf('--no-listen')).toMatch(/^Vertep node only dialling out \(node id: \S+\)$/m);
});
