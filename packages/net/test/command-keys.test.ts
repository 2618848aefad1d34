import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MemoryStore, StorageError } from '@vertep/store';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { expect, onTestFinished, test, vi } from 'vitest';
import { failure, order, startServer } from './support.js';

const actor = order('42');
const rewind = ({ post }, key, position = 1) =>
  post('/v1/rewind', { actor, position }, { 'idempotency-key': key });

test('a command is not applied again after a restart', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'vertep-keys-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const before = await startServer({}, await TiramemsuBackend.open(directory));
  await before.node.send(actor, 'note');
  expect((await rewind(before, 'one')).body.position).toBe(2);
  await before.node.close();
  await before.node.storage.close();

  const after = await startServer({}, await TiramemsuBackend.open(directory));
  expect(failure(await rewind(after, 'one'))).toEqual([409, 'already-applied']);
  expect(failure(await rewind(after, 'one', 2))).toEqual([422, 'id-reused']);
  expect((await rewind(after, 'two')).body.position).toBe(3);
  expect([await after.node.jobs({}), (await after.node.find({})).length]).toEqual([[], 1]);
});

test('of two nodes that get a command at once, one applies it', async () => {
  const storage = new MemoryStore();
  const servers = [await startServer({}, storage), await startServer({}, storage)];
  await servers[0].node.send(actor, 'note');
  const answers = await Promise.all(servers.map((server) => rewind(server, 'one')));
  expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409]);
  expect(await storage.head(actor)).toBe(2);
});

test('a refusal and a dry run leave the key free', async () => {
  const server = await startServer();
  expect(failure(await rewind(server, 'one'))).toEqual([404, 'no-such-position']);
  await server.node.send(actor, 'note');
  await server.post('/v1/rewind', { actor, position: 1, dryRun: true }, { 'idempotency-key': 'one' });
  expect((await rewind(server, 'one')).body.position).toBe(2);
});

test('a command whose end was not stored is not applied again', async () => {
  const server = await startServer();
  await server.node.send(actor, 'note');
  vi.spyOn(server.node.storage.jobs, 'change').mockRejectedValueOnce(new StorageError('It is down.'));
  expect(failure(await rewind(server, 'one'))).toEqual([503, 'storage']);
  expect(failure(await rewind(server, 'one'))).toEqual([409, 'outcome-unknown']);
  expect(await server.node.storage.head(actor)).toBe(2);
});

test('a repeated erasure spares the next actor at the address', async () => {
  const { node, post } = await startServer();
  const erase = () => post('/v1/erase', { actor, reusable: true }, { 'idempotency-key': 'one' });
  await node.send(actor, 'note');
  expect((await erase()).status).toBe(200);
  await node.send(actor, 'pay');
  expect(failure(await erase())).toEqual([409, 'already-applied']);
  expect((await node.state(actor)).configuration).toEqual(['paid']);
});

test('a fault before the command has run leaves its key free, but not that of an earlier one', async () => {
  const server = await startServer();
  await server.node.send(actor, 'note');
  const failOnce = () =>
    vi.spyOn(server.node.storage.jobs, 'list').mockRejectedValueOnce(new StorageError('It is down.'));
  failOnce();
  expect(failure(await rewind(server, 'one'))).toEqual([503, 'storage']);
  expect((await rewind(server, 'one')).body.position).toBe(2);
  failOnce();
  expect(failure(await rewind(server, 'one'))).toEqual([503, 'storage']);
  expect(failure(await rewind(server, 'one'))).toEqual([409, 'already-applied']);
});

test('an empty key is refused, and quotes are no part of a key', async () => {
  const server = await startServer();
  await server.node.send(actor, 'note');
  expect(failure(await rewind(server, ''))).toEqual([400, 'invalid-request']);
  expect((await rewind(server, 'one')).status).toBe(200);
  expect(failure(await rewind(server, '"one"'))).toEqual([409, 'already-applied']);
});

test('a hook gets a request that it can copy', async () => {
  const authorize = (request) => new Request(request).headers.get('idempotency-key') === 'one';
  const server = await startServer({ authorize });
  await server.node.send(actor, 'note');
  expect([(await rewind(server, 'one')).status, (await rewind(server, 'two')).status]).toEqual([200, 403]);
});
