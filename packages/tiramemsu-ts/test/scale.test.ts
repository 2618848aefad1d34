import { statSync } from 'node:fs';
import { join } from 'node:path';
import { fnv1a } from '@vertep/primitives';
import { expect, test } from 'vitest';
import { STEPS } from '../src/journal/commit-program.js';
import { addressOf, open, runSql, scratchDirectory, turns } from './support.js';

test('ids stay known before and after they are indexed, whoever wrote them, in 300 bytes an entry', async () => {
  const directory = scratchDirectory();
  const [writer, other] = [await open(directory), await open(directory)];
  const idOf = (n: number) => (n % 2 ? `abcdefghijk.${n.toString(36)}` : `${fnv1a(String(n))}-${n}`);
  const keys = Array.from({ length: 10 }, (_, i) => i);
  for (let head = 1000; head <= 7000; head += 1000) {
    await writer.commit(keys.map((key) => turns(key, head - 1000, 1000, idOf)));
    const positions = [1, 2, head - 1, head, head + 1, head + 2];
    for (const backend of [writer, other]) {
      expect(
        await backend.known(positions.map((n) => ({ actor: addressOf(9), messageId: idOf(n) }))),
      ).toEqual(positions.map((position) => (position <= head ? { as: 'entry', position } : undefined)));
    }
  }
  await writer.commit([turns(9, 7000, 1, idOf)]);
  const asked = [8, 9].map((key) => ({ actor: addressOf(key), messageId: idOf(7001) }));
  expect(await other.known(asked)).toEqual([undefined, { as: 'entry', position: 7001 }]);
  await Promise.all([writer.close(), other.close()]);
  const file = join(directory, 'shard-0.db');
  expect(await runSql(file, 'SELECT count(*) AS n FROM message_index')).toEqual([{ n: 65_536 }]);
  expect(statSync(file).size / 70_001).toBeLessThan(300);
});

test('ids with the same hash are told apart', async () => {
  const backend = await open();
  expect(fnv1a('costarring')).toBe(fnv1a('liquid'));
  const asked = ['costarring', 'liquid'].map((messageId) => ({ actor: addressOf('a'), messageId }));
  await backend.commit([turns('a', 0, 1, () => 'costarring')]);
  expect(await backend.known(asked)).toEqual([{ as: 'entry', position: 1 }, undefined]);
  await backend.commit([turns('a', 1, 1, () => 'liquid')]);
  expect(await backend.known(asked)).toMatchObject([{ position: 1 }, { position: 2 }]);
});

test('a commit of many large payloads is stored whole', async () => {
  const backend = await open();
  const writes = [turns('a', 0, 5), turns('b', 0), turns('c', 4)];
  const payload = JSON.stringify('x'.repeat(4_000_000));
  for (const entry of writes.flatMap(({ entries }) => entries!)) entry.input!.payload = payload;
  writes[0]!.putTasks = [{ kind: 'timer', id: 't', dueAtMs: 1, body: '{}' }];
  expect((await backend.commit(writes)).map((refusal) => refusal?.code)).toEqual([
    undefined,
    undefined,
    'conflict',
  ]);
  const pages = [];
  for (
    let page, from = 1;
    (page = await backend.read(addressOf('a'), from, 9)).length > 0;
    from += page.length
  ) {
    pages.push(page.map(({ input }) => input!.payload === payload));
  }
  expect(pages).toEqual([Array(3).fill(true), Array(2).fill(true)]);
  expect(await backend.tasks(addressOf('a'), 'timer')).toHaveLength(1);
  expect(await backend.actors({ limit: 9 })).toMatchObject([
    { states: [{ enteredAtMs: 5000 }] },
    { key: 'b' },
  ]);
});

test('actors are found by age whether few or many are old enough', async () => {
  const backend = await open();
  await backend.commit(Array.from({ length: 6000 }, (_, key) => turns(key, 0, key % 1000 === 7 ? 1 : 3)));
  for (const [enteredBefore, count] of [
    [2000, 6],
    [4000, 6000],
  ]) {
    const found = new Set<string>();
    let page = [];
    do {
      page = await backend.actors({
        inState: 'odd',
        enteredBefore,
        after: page.at(-1)?.address,
        limit: count / 3,
      });
      for (const { address } of page) found.add(address);
    } while (page.length > 0);
    expect(found.size).toBe(count);
  }
});

test('a write that is too large for SQLite is invalid, and fails no other', async () => {
  const backend = await open();
  const huge = turns('a', 0);
  // As JSON, each of these takes six characters.
  huge.entries![0]!.input!.payload = '\u0002'.repeat(90_000_000);
  expect((await backend.commit([huge, turns('b', 0)])).map((refusal) => refusal?.code)).toEqual([
    'invalid-write',
    undefined,
  ]);
  expect([await backend.head(addressOf('a')), await backend.head(addressOf('b'))]).toEqual([0, 1]);
});

test('no step of a commit reads the whole of a table that grows with the store', async () => {
  const directory = scratchDirectory();
  await (await open(directory)).close();
  const scanned = [];
  // The step for jobs only calls procedures, which a new connection lacks.
  for (const [step, body] of Object.entries(STEPS).filter(([name]) => name !== 'jobs')) {
    for (const statement of body.split(';')) {
      const sql = statement.replaceAll('NEW.argument', "'[]'").replace(/RAISE\(ABORT, '.*?'\)/g, 'NULL');
      for (const { detail } of await runSql(join(directory, 'shard-0.db'), `EXPLAIN QUERY PLAN ${sql}`))
        // Of the transactions, only the last is read.
        if (/^SCAN (?!r |CONSTANT|deletion_marks|transactions|\(subquery)/.test(detail))
          scanned.push([step, detail]);
    }
  }
  expect(scanned).toEqual([]);
});
