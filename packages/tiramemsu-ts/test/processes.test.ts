import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addressOf, open, rawConnection, scratchDirectory, turns } from './support.js';

const [A, B] = [addressOf('a'), addressOf('b')];
const WRITER = fileURLToPath(new URL('writer.mjs', import.meta.url));

function startWriter(directory: string, rounds: number, ...actors: string[]) {
  const child = spawn(process.execPath, [WRITER, directory, String(rounds), ...actors], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const lines: string[] = [];
  createInterface(child.stdout).on('line', (line) => lines.push(line));
  const ended = once(child, 'close');
  const kill = async () => {
    child.kill('SIGKILL');
    await ended;
  };
  onTestFinished(kill);
  const until = (holds: () => boolean) => vi.waitUntil(holds, { timeout: 60_000, interval: 5 });
  const acknowledged = () => lines.filter((line) => line.startsWith('ok')).map((line) => line.slice(3));
  return { pid: child.pid, lines, ended, kill, until, acknowledged };
}

const idsIn = async (backend, actor: string) =>
  (await backend.read(actor, 1, Infinity)).map(({ input }) => input.messageId);

test('processes that start together on a new directory share one gapless journal', async () => {
  const directory = join(scratchDirectory(), 'new');
  const writers = [1, 2, 3, 4].map(() => startWriter(directory, 40, A));
  for (const { ended } of writers) expect(await ended).toEqual([0, null]);
  const acknowledged = writers.flatMap((writer) => writer.acknowledged());
  expect(acknowledged).toHaveLength(160);
  expect((await idsIn(await open(directory), A)).sort()).toEqual(acknowledged.sort());
});

test('of openers that race with different shard counts, only those that agree get in', async () => {
  const directory = scratchDirectory();
  const results = await Promise.allSettled([2, 3, 2, 3].map((shards) => open(directory, { shards })));
  const { length } = (await open(directory)).shards;
  expect(results.map((result) => result.reason?.code)).toEqual(
    [2, 3, 2, 3].map((shards) => (shards === length ? undefined : 'shard-count')),
  );
});

test('every acknowledged commit survives SIGKILL', async () => {
  const directory = scratchDirectory();
  for (let i = 0; i < 3; i++) {
    const writer = startWriter(directory, 100_000, A);
    await writer.until(() => writer.lines.length > 30);
    await writer.kill();
    const backend = await open(directory, { readOnly: i === 1 });
    const known = await backend.known(writer.acknowledged().map((messageId) => ({ actor: A, messageId })));
    expect(known.every((answer) => answer?.as === 'entry')).toBe(true);
    await backend.close();
  }
});

test('a backup taken while another process writes shows all shards at one instant', async () => {
  const directory = scratchDirectory();
  const writer = startWriter(directory, 100_000, A, B);
  await writer.until(() => writer.lines.length > 10);
  const source = await open(directory, { readOnly: true });
  expect(source.shardIndex(A)).not.toBe(source.shardIndex(B));
  for (let i = 0; i < 5; i++) {
    const target = join(scratchDirectory(), 'copy');
    await source.backup(target);
    const copy = await open(target);
    const [a, b] = [await idsIn(copy, A), await idsIn(copy, B)];
    expect(b.length).toBeGreaterThan(4);
    expect([0, 1]).toContain(a.length - b.length);
  }
});

test('a held lock delays a commit or fails it with a StorageError, and stops no read', async () => {
  const directory = scratchDirectory();
  const [patient, hasty] = [await open(directory), await open(directory, { lockTimeoutMs: 30 })];
  await hasty.commit([turns('a', 0)]);
  const holder = rawConnection(join(directory, 'shard-0.db'));
  await holder.all('BEGIN IMMEDIATE');
  const waiting = patient.commit([turns('b', 0)]);
  await expect(hasty.commit([turns('a', 1)])).rejects.toMatchObject({
    code: 'storage',
    message: expect.stringContaining('lock'),
  });
  expect([await patient.head(A), await patient.head(B)]).toEqual([1, 0]);
  await holder.close();
  expect(await waiting).toEqual([undefined]);
  await hasty.putVersion({ version: 'urn:x:v', type: 'urn:x:t', chart: '{}', retired: false });
  expect(await patient.versions()).toHaveLength(1);
  expect(await hasty.commit([turns('a', 1)])).toEqual([undefined]);
});

test('when files cannot grow, commits fail with a StorageError, and work again when they can', async ({
  skip,
}) => {
  const absent = spawnSync('prlimit', ['--version']).error !== undefined;
  skip(absent && process.env.VERTEP_REQUIRE_PROGRAMS !== '1', 'Install util-linux for prlimit.');
  const directory = scratchDirectory();
  const writer = startWriter(directory, 100_000, A);
  const limitFiles = (bytes: string) => execFileSync('prlimit', [`--pid=${writer.pid}`, `--fsize=${bytes}:`]);
  await writer.until(() => writer.lines.length > 5);
  limitFiles('1');
  await writer.until(() => writer.lines.filter((line) => line === 'failed storage').length > 3);
  limitFiles('unlimited');
  await writer.until(() => writer.lines.slice(-5).every((line) => line.startsWith('ok')));
  await writer.kill();
  expect(await idsIn(await open(directory), A)).toEqual(expect.arrayContaining(writer.acknowledged()));
});
