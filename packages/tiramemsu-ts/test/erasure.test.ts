import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { append, creation, entry, range, task } from '../../store/src/test-kit/samples.js';
import { open, runSql, scratchDirectory } from './support.js';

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
