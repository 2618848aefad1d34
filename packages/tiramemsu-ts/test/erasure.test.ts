import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { append, creation, entry, range, task } from '../../store/src/test-kit/samples.js';
import { addressOf, open, runSql, scratchDirectory, turns } from './support.js';

/** Keys and values of many lengths, in no order, so that pages split, merge and are rebuilt. */
const markerOf = (n: number) => `secret${((n * 2654435761) >>> 0).toString(36)}X${n}X`;
const keyOf = (n: number) => markerOf(n) + '-'.repeat((n * 7) % 90);

function markersIn(directory: string): Set<number> {
  const bytes = readdirSync(directory).map((name) => readFileSync(join(directory, name), 'latin1'));
  return new Set(Array.from(bytes.join().matchAll(/secret[0-9a-z]+X(\d+)X/g), ([, n]) => Number(n)));
}

test('no page of a busy file keeps a copy of what was erased', async () => {
  const directory = scratchDirectory();
  const backend = await open(directory, { synchronous: 'normal' });
  const numbers = range(1, 2000);
  const actorOf = (n: number) => creation(keyOf(n)).actor;
  await backend.commit(numbers.map((n) => creation(keyOf(n))));
  for (const position of range(2, 5)) {
    const valueOf = (n: number) => markerOf(n) + '.'.repeat((n * position * 31) % 200);
    await backend.commit(
      numbers.map((n) => ({
        ...append(actorOf(n), entry(position), { variables: [['note', valueOf(n)]] }),
        putTasks: [task('mail', valueOf(n), n % 97)],
        removeTasks: [{ kind: 'mail', id: markerOf(n) + '.'.repeat((n * (position - 1) * 31) % 200) }],
      })),
    );
  }
  const erased = numbers.filter((n) => n % 3 === 0);
  await backend.deletion.beginErasures(
    erased.map((n) => ({ actor: actorOf(n), reusable: false })),
    1,
  );
  while (!(await backend.deletion.purge(erased.map(actorOf))));
  await backend.deletion.scrub();
  await backend.close();
  const found = markersIn(directory);
  expect(erased.filter((n) => found.has(n))).toEqual([]);
  expect(found.size).toBe(numbers.length - erased.length);
  expect(await runSql(join(directory, 'shard-0.db'), 'PRAGMA integrity_check')).toEqual([
    { integrity_check: 'ok' },
  ]);
});

test('a long journal goes in bounded steps, even if damage has broken its chain', async () => {
  const directory = scratchDirectory();
  const backend = await open(directory);
  const run = (...statements: string[]) => runSql(join(directory, 'shard-0.db'), ...statements);
  await backend.commit([turns('a', 0, 5000), turns('b', 0, 1)]);
  await run('DROP TRIGGER guard_entries_update', 'UPDATE entries SET previous = 0 WHERE position = 500');
  await backend.deletion.beginErasures([{ actor: addressOf('a'), reusable: false }], 1);
  const purge = () => backend.deletion.purge([addressOf('a')]);
  expect([await purge(), await purge(), await purge()]).toEqual([false, false, true]);
  expect(await run('SELECT count(*) AS entries FROM entries')).toEqual([{ entries: 1 }]);
});

test('the pages are scrubbed by whoever closes the file last', async () => {
  const directory = scratchDirectory();
  const [eraser, other] = [await open(directory), await open(directory)];
  const marks = () => runSql(join(directory, 'shard-0.db'), 'SELECT unscrubbed FROM deletion_marks');
  await other.commit([turns('a', 0)]);
  await eraser.deletion.beginErasures([{ actor: addressOf('a'), reusable: false }], 1);
  await eraser.deletion.purge([addressOf('a')]);
  await eraser.close();
  expect([await other.commit([turns('b', 0)]), await marks()]).toEqual([[undefined], [{ unscrubbed: 1 }]]);
  await other.close();
  expect(await marks()).toEqual([{ unscrubbed: 0 }]);
});
