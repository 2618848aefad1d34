import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { TiramemsuBackend, createNode } from 'vertep';

const WRITER = fileURLToPath(new URL('writer.js', import.meta.url));

async function temporaryDirectory() {
  const directory = await mkdtemp(join(tmpdir(), 'vertep-test-'));
  onTestFinished(() => rm(directory, { recursive: true }));
  return directory;
}

/** A process that sends without pause, and prints each id once it is acknowledged. */
function startWriter(directory, name, acknowledged) {
  const child = spawn(process.execPath, [WRITER, directory, name], { stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  const lines = createInterface({ input: child.stdout });
  let count = 0;
  lines.on('line', (id) => (count++, acknowledged.push(id)));
  const kill = () => (child.kill('SIGKILL'), closed);
  onTestFinished(kill);
  return {
    kill,
    async acknowledge(more) {
      for (const target = count + more; count < target;) await once(lines, 'line');
    },
  };
}

async function expectEachOnce(directory, acknowledged) {
  await using storage = await TiramemsuBackend.open(directory);
  const node = createNode({ storage });
  const journaled = [];
  for (const { address, position } of await node.find({})) {
    for (const { input } of await node.journal(address)) journaled.push(input.messageId);
    expect((await node.state(address)).data).toEqual({ count: position });
    expect(await node.deadLetters(address)).toEqual([]);
  }
  const distinct = new Set(journaled);
  expect(distinct.size).toBe(journaled.length);
  expect(acknowledged.filter((id) => !distinct.has(id))).toEqual([]);
  expect((await node.verify()).divergences).toEqual([]);
}

test('every acknowledged message survives SIGKILL under load, exactly once', async () => {
  const directory = await temporaryDirectory();
  const acknowledged = [];
  for (let round = 1; round <= 8; round++) {
    // Each round starts by sending the ids of the rounds before again.
    const writer = startWriter(directory, 'w', acknowledged);
    await writer.acknowledge(round * 317);
    await writer.kill();
  }
  await expectEachOnce(directory, acknowledged);
});

test('two processes lose nothing while a third holds the write lock for 10 s', async () => {
  const directory = await temporaryDirectory();
  const acknowledged = [];
  const writers = ['a', 'b'].map((name) => startWriter(directory, name, acknowledged));
  await Promise.all(writers.map((writer) => writer.acknowledge(50)));

  const sqlite3 = createRequire(new URL('../../tiramemsu-ts/', import.meta.url))('sqlite3');
  const file = (await readdir(directory)).find((name) => /^shard-[^-]*$/.test(name));
  const database = new sqlite3.Database(join(directory, file));
  database.configure('busyTimeout', 60_000);
  const exec = promisify(database.exec.bind(database));
  await exec('BEGIN IMMEDIATE');
  await setTimeout(10_000);
  await exec('ROLLBACK');
  await promisify(database.close.bind(database))();

  await Promise.all(writers.map((writer) => writer.acknowledge(50)));
  await Promise.all(writers.map((writer) => writer.kill()));
  await expectEachOnce(directory, acknowledged);
});
