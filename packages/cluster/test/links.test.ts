import { execFileSync, spawnSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import tls from 'node:tls';
import { MemoryStore } from 'vertep';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../verification/src/programs/postgres.js';
import { Handshake } from '../src/machines/handshake.js';
import { logAt, settled, testCluster, until } from './harness.js';

const endpointOf = ({ cluster }) => ({ host: '127.0.0.1', port: Number(cluster.address.split(':')[1]) });

function frame(text) {
  const header = Buffer.alloc(4);
  header.writeUInt32BE(Buffer.byteLength(text));
  return Buffer.concat([header, Buffer.from(text)]);
}

const cardsIn = async (store) =>
  Object.fromEntries((await store.leases.view(0)).members.map(({ id, card }) => [id, JSON.parse(card)]));

/** A peer that is played by the test. It has a row in the member table. */
async function guestOf(store) {
  const { id: storeId } = await store.leases.identity({ id: 'unused', shardCount: 1 });
  const self = { id: 'guest', name: 'guest', address: null };
  const card = { name: 'guest', address: null, secret: 'guest secret' };
  await store.leases.renew({ id: 'guest', card: JSON.stringify(card) }, 0);
  const handshake = new Handshake({ storeId, self, secret: card.secret }, true, 'guest challenge');
  return {
    hello: frame(JSON.stringify(handshake.hello)),
    /** Says hello, and gives the frame of its proof, made with the node's secret or with a guess. */
    async greet(socket, guess?) {
      socket.write(this.hello);
      const [bytes] = await once(socket, 'data');
      const theirs = JSON.parse(bytes.toString('utf8', 4, 4 + bytes.readUInt32BE()));
      const { ours } = handshake.proofs(theirs, guess ?? (await cardsIn(store))[theirs.member.id].secret);
      return frame(JSON.stringify({ type: 'proof', proof: ours }));
    },
  };
}

/** A server on loopback that closes with the test. */
async function addressOf(onConnection) {
  const server = net.createServer((socket) => onConnection(socket.on('error', () => socket.destroy())));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

/** Passes connections on to a member, and shows what goes either way. */
const relayTo = (member, onBytes = () => {}) =>
  addressOf((near) => {
    const far = net.connect(endpointOf(member)).on('error', () => near.destroy());
    near.on('data', onBytes).pipe(far).on('data', onBytes).pipe(near);
  });

/** Writes bytes, and gives all that came back before the node closed the connection. */
async function exchange(socket, ...chunks) {
  let received = '';
  socket.on('data', (chunk) => (received += chunk)).on('error', () => socket.destroy());
  socket.write(Buffer.concat(chunks));
  await new Promise((resolve) => socket.once('close', resolve));
  return received;
}

test('a node on another store is refused at the handshake, with the reason', async () => {
  const cluster = testCluster();
  const a = await cluster.add('a');
  const joining = cluster.add('b', { storage: new MemoryStore(), seeds: [a.cluster.address] });
  await expect(joining).rejects.toMatchObject({
    code: 'peer-refused',
    message: expect.stringMatching(/b is on another store/),
  });
  expect(a.statuses()).toEqual({ a: 'healthy' });
});

test('a node on a copy of the store is refused too, and is never counted as a member', async () => {
  const cluster = testCluster();
  const a = await cluster.add('a');
  const copy = new MemoryStore();
  await copy.leases.identity(await cluster.store.leases.identity({ id: 'unused', shardCount: 1 }));
  await expect(cluster.add('b', { storage: copy, seeds: [a.cluster.address] })).rejects.toMatchObject({
    code: 'peer-refused',
    message: expect.stringMatching(/one is a copy of the other/),
  });
  expect(a.statuses()).toEqual({ a: 'healthy' });
});

test('a peer on loopback is served only once it proves that it can read the store', async () => {
  const cluster = testCluster();
  const a = await cluster.add('a');
  const guest = await guestOf(cluster.store);
  const envelopes = [{ to: logAt(1), message: { messageId: 'm', name: 'add' } }];
  const request = { type: 'deliver', envelopes, afterStoredMail: false };
  const call = frame(JSON.stringify({ type: 'call', id: 1, request }));
  const connect = () => net.connect(endpointOf(a));

  await exchange(connect(), guest.hello, call);
  const guessing = connect();
  expect(await exchange(guessing, await guest.greet(guessing, 'a guess'), call)).toMatch(/did not prove/);
  const [first, second] = [connect(), connect()];
  await guest.greet(second);
  const proof = await guest.greet(first);
  expect(await exchange(second, proof, call), 'the proof of another link').toMatch(/did not prove/);
  expect(await a.node.journal(logAt(1))).toEqual([]);

  first.end(Buffer.concat([proof, call]));
  await until(async () => expect(await a.node.journal(logAt(1))).toHaveLength(1));
});

test('a seed has to prove that it can read the store, too', async () => {
  const cluster = testCluster();
  const guest = await guestOf(cluster.store);
  let received = '';
  const address = await addressOf((socket) => {
    socket.on('data', (chunk) => (received += chunk));
    socket.write(
      Buffer.concat([guest.hello, frame(JSON.stringify({ type: 'proof', proof: '0'.repeat(64) }))]),
    );
  });
  await expect(cluster.add('a', { seeds: [address], plaintext: true })).rejects.toThrow(
    /guest did not prove/,
  );
  expect(received).not.toContain('gossip');
});

test('a handshake that is passed on from another port gets no proof', async () => {
  const cluster = testCluster();
  const a = await cluster.add('a');
  const b = await cluster.add('b', { seeds: [await relayTo(a)] });
  expect(b.logs.join()).toMatch(/a answered at .*, but is listed at/);
  await settled(a, b);
});

test('no secret is sent, logged or listed', async () => {
  const cluster = testCluster();
  const a = await cluster.add('a');
  let seen = '';
  const relay = await relayTo(a, (bytes) => (seen += bytes));
  const b = await cluster.add('b', { seeds: [relay], listen: undefined, plaintext: true });
  await settled(a, b);
  expect(seen).toMatch(/"proof".*"gossip"/s);
  seen += JSON.stringify(
    [a, b].map(({ logs, cluster }) => [logs, cluster, cluster.members(), cluster.shards()]),
  );
  const secrets = Object.values(await cardsIn(cluster.store)).map(({ secret }) => secret);
  expect(secrets.map((secret) => [secret.length, seen.includes(secret)])).toEqual(Array(2).fill([43, false]));
});

test('a seed that cannot reach the store does not keep a node from joining', async () => {
  const cluster = testCluster();
  const a = await cluster.add('a');
  a.stallStore();
  const b = await cluster.add('b', { seeds: [a.cluster.address] });
  expect(b.logs.join()).toMatch(/The seed .* did not answer/);
  a.resumeStore();
  await settled(a, b);
});

test('seeds that are down, and the address of the node itself, do not keep it from joining', async () => {
  const cluster = testCluster();
  const [own, down] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
  const a = await cluster.add('a');
  await settled(a, await cluster.add('b', { listen: own, seeds: [down, own, a.cluster.address] }));
});

test('settings that cannot work are refused by name', async () => {
  const cluster = testCluster();
  const a = await cluster.add('a');
  const codes = [];
  for (const options of [
    { listen: '0.0.0.0:0', plaintext: false },
    { listen: '127.0.0.1', plaintext: false },
    { listen: a.cluster.address },
    { tls: { cert: 'x', key: 'y', ca: 'z' } },
    { shardCount: 7 },
    { expectedNodes: 0 },
    { seed: 'misspelt' },
    { advertise: '127.0.0.1:0', plaintext: false },
    { advertise: '127.0.0.1:1', listen: undefined },
    { storage: new MemoryStore({ fencing: false }) },
  ]) {
    codes.push(await cluster.add('b', options).catch(({ code }) => code));
  }
  expect(codes).toEqual([
    'plaintext-refused',
    'invalid-argument',
    'cannot-listen',
    'invalid-tls',
    'shard-count',
    'invalid-argument',
    'invalid-argument',
    'invalid-argument',
    'invalid-argument',
    'no-leases',
  ]);
});

test('an oversized or malformed frame closes only its own link', async () => {
  const cluster = testCluster();
  const [a, b] = await cluster.form(['a', 'b'], { plaintext: true });
  const guest = await guestOf(cluster.store);
  const bad = [
    Buffer.from([0xff, 0xff, 0xff, 0xff]),
    frame('not json'),
    frame('null'),
    frame('{"type":"call","id":1,"request":{"type":"deliver","envelopes":[{"to":7}]}}'),
  ];
  for (const bytes of [...bad, frame('{"type":"changed"}')]) {
    expect(await exchange(net.connect(endpointOf(a)), bytes)).toBe('');
  }
  for (const bytes of [...bad, guest.hello]) {
    const socket = net.connect(endpointOf(a));
    await exchange(socket, await guest.greet(socket), bytes);
  }
  expect(a.logs.join()).toMatch(/A frame from guest closed its link/);
  await until(() => expect(a.logs.join()).toMatch(/The link to guest ended: a frame of \d+ bytes is over/));
  expect(await b.node.send(a.own(), 'add')).toMatchObject({ outcome: 'journaled' });
});

const hasOpenssl = process.env.VERTEP_REQUIRE_PROGRAMS === '1' || !spawnSync('openssl', ['version']).error;
if (!hasOpenssl) console.warn('Skipping the TLS tests. On Debian: apt-get install openssl');

describe.skipIf(!hasOpenssl)('mutual TLS, with certificates made as the manual says', () => {
  const folders = [];
  let ours, theirs;
  beforeAll(() => {
    const manual = readFileSync(new URL('../../../docs/cluster.md', import.meta.url), 'utf8');
    const [, script] = /```sh\n(openssl [^`]+)```/.exec(manual);
    [ours, theirs] = [0, 1].map(() => {
      const cwd = mkdtempSync(join(tmpdir(), 'vertep-tls-'));
      folders.push(cwd);
      execFileSync('sh', ['-ec', script], { cwd, stdio: 'pipe' });
      const read = (name) => readFileSync(join(cwd, name));
      return { cert: read('node.pem'), key: read('node.key'), ca: read('ca.pem') };
    });
  });
  afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

  test('nodes with certificates from one CA forward to each other', async () => {
    const [a, b] = await testCluster().form(['a', 'b'], { tls: ours });
    expect(await a.node.send(b.own(), 'add')).toMatchObject({ outcome: 'journaled' });
    expect(a.logs.join()).not.toMatch(/plaintext/);
  });

  test('a peer with no certificate, one from another CA, or no TLS gets nothing', async () => {
    const cluster = testCluster();
    const a = await cluster.add('a', { tls: ours });
    const guest = await guestOf(cluster.store);
    const { hello } = guest;
    const client = { ...endpointOf(a), ca: ours.ca, checkServerIdentity: () => undefined };
    expect(await exchange(tls.connect(client), hello)).toBe('');
    expect(await exchange(tls.connect({ ...client, cert: theirs.cert, key: theirs.key }), hello)).toBe('');
    expect(await exchange(net.connect(endpointOf(a)), hello)).not.toContain('hello');
    const trusted = tls.connect({ ...client, ...ours });
    expect(await exchange(trusted, await guest.greet(trusted), frame('bye'))).toContain('gossip');
  });

  test('a node tells a seed from another CA nothing, and does not join', async () => {
    let received = '';
    const seed = tls.createServer(theirs, (socket) => socket.on('data', (chunk) => (received += chunk)));
    await once(seed.listen(0, '127.0.0.1'), 'listening');
    const joining = testCluster().add('a', { tls: ours, seeds: [`127.0.0.1:${seed.address().port}`] });
    await expect(joining).rejects.toMatchObject({
      code: 'peer-refused',
      message: expect.stringMatching(/CA/),
    });
    seed.close();
    expect(received).toBe('');
  });

  /** Our key, with a certificate from our CA on other terms. */
  function reissued(days, extensions) {
    const [cwd] = folders;
    writeFileSync(join(cwd, 'terms'), extensions);
    const command = `x509 -req -in node.csr -CA ca.pem -CAkey ca.key -days ${days} -extfile terms`;
    return { ...ours, cert: execFileSync('openssl', command.split(' '), { cwd, stdio: 'pipe' }) };
  }

  async function expired() {
    const material = reissued(0, 'basicConstraints=CA:FALSE');
    const lastSecondMs = Date.parse(new X509Certificate(material.cert).validTo);
    await until(() => expect(Date.now()).toBeGreaterThan(lastSecondMs + 1000));
    return material;
  }

  test('a node does not start with a certificate that its peers would refuse', async () => {
    const refusalOf = (tls) =>
      testCluster()
        .add('a', { tls })
        .catch(({ code, message }) => `${code}: ${message}`);
    expect(await refusalOf({ ...theirs, ca: ours.ca })).toMatch(/^invalid-tls: Peers would refuse/);
    expect(await refusalOf(reissued(1, 'extendedKeyUsage=serverAuth'))).toMatch(/^invalid-tls: .*PURPOSE/);
    expect(await refusalOf(await expired())).toMatch(/^invalid-tls: .*expired/);
  });

  test('a seed whose certificate has run out does not keep a renewed node from joining', async () => {
    const seed = tls.createServer(await expired());
    await once(seed.listen(0, '127.0.0.1'), 'listening');
    const a = await testCluster().add('a', { tls: ours, seeds: [`127.0.0.1:${seed.address().port}`] });
    seed.close();
    expect(a.logs.join()).toMatch(/did not answer.*expired/);
  });

  test('nodes of which only one uses TLS each say so once, and deliver through the store', async () => {
    const cluster = testCluster();
    const [a, b] = [await cluster.add('a', { tls: ours }), await cluster.add('b', { plaintext: true })];
    await until(() => expect([a.statuses().b, b.statuses().a]).toEqual(['failed', 'failed']));
    expect(await a.node.send(b.own(), 'add')).toMatchObject({ outcome: 'queued' });
    expect(a.logs.filter((line) => /dialled this node failed: it does not use TLS/.test(line))).toHaveLength(
      1,
    );
    expect(b.logs.filter((line) => line.includes('it uses TLS, and this node does not'))).toHaveLength(1);
  });
});

test('a warning about a link has no second argument, which `console` would print as undefined', async () => {
  const lines = [];
  const logger = { info() {}, error() {}, warn: (...line) => lines.push(line) };
  const a = await testCluster().add('a', { nodeOptions: { logger } });
  const socket = net.connect(endpointOf(a)).end().resume();
  await once(socket, 'close');
  await until(() => expect(lines).toContainEqual([expect.stringContaining('was not accepted')]));
});
