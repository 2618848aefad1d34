import type { Compaction, EndedActor, EndedQuery, JournalStart } from '@vertep/store';
import { listLabel } from '../job-rows.js';
import { byLabel } from '../job-tables.js';
import { LAST, type Reading, type Writing, rangeOf } from '../schema.js';
import { under } from './erasures.js';

/** `DeletionStore.compact`. */
export async function compact(tx: Writing, compaction: Compaction): Promise<boolean> {
  const { actor, snapshot, note, ids, receivers, nowMs } = compaction;
  const row = await tx.objectStore('actors').get(actor);
  const { firstPosition: first = 1, generation = 0 } = row ?? {};
  if (!row || first !== compaction.first || generation !== compaction.generation) return false;
  if (snapshot.position < first || snapshot.position >= row.position) return false;
  const keptIds = tx.objectStore('keptIds');
  const expired = await keptIds
    .index('until')
    .getAllKeys(IDBKeyRange.bound([actor], [actor, nowMs], false, true));
  const dropped = IDBKeyRange.bound([actor], [actor, snapshot.position]);
  await Promise.all([
    ...expired.map((key) => keptIds.delete(key)),
    ...ids.map((run) => keptIds.put({ ...run, actor })),
    ...receivers.map((receiver) => tx.objectStore('keptReceivers').put(true, [actor, receiver])),
    tx.objectStore('entries').delete(dropped),
    tx.objectStore('snapshots').delete(dropped),
    tx.objectStore('snapshots').put({ ...snapshot, actor, note }),
    tx.objectStore('actors').put({ ...row, firstPosition: snapshot.position + 1 }),
  ]);
  return true;
}

/** `DeletionStore.start`. */
export async function readStart(tx: Reading, actor: string): Promise<JournalStart | undefined> {
  const row = await tx.objectStore('snapshots').get(under(actor));
  return row?.note === undefined
    ? undefined
    : { snapshot: { position: row.position, body: row.body }, note: row.note };
}

/** `DeletionStore.ended`. */
export async function readEnded(
  tx: Reading,
  { type, untilMs, after, limit }: EndedQuery,
): Promise<EndedActor[]> {
  const range = rangeOf(
    [type, ...(after === undefined ? [] : (JSON.parse(after) as [number, string]))],
    [type, untilMs, LAST],
    true,
  );
  const page: EndedActor[] = [];
  for await (const { key } of range ? tx.objectStore('actors').index('end').iterate(range) : []) {
    if (page.length >= limit) break;
    const [, endedAtMs, actor] = key;
    const [tasks, jobs] = await Promise.all([
      tx.objectStore('tasks').index('name').getAll(under(actor)),
      byLabel(tx).getAll(listLabel({ actor })),
    ]);
    const isBusy =
      tasks.some(({ dueAtMs }) => dueAtMs !== null) ||
      jobs.some(({ job }) => job.status === 'waiting' || job.status === 'running');
    page.push({ actor, endedAtMs, isBusy, cursor: JSON.stringify([endedAtMs, actor]) });
  }
  return page;
}
