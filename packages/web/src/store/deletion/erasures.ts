import {
  type BegunErasure,
  type Erasure,
  type Tombstone,
  addressHash,
  nextTombstone,
  supersedes,
} from '@vertep/store';
import { purgeErasures } from '../feeds/purge.js';
import { listLabel, replaceJob } from '../job-rows.js';
import { byLabel } from '../job-tables.js';
import { LAST, type Reading, type Writing } from '../schema.js';

/** The compound keys that begin with an address. */
export function under(actor: string): IDBKeyRange {
  return IDBKeyRange.bound([actor], [actor, LAST]);
}

/** `DeletionStore.beginErasures`. */
export async function beginErasures(
  tx: Writing,
  erasures: readonly Erasure[],
  nowMs: number,
): Promise<(BegunErasure | undefined)[]> {
  const results: (BegunErasure | undefined)[] = [];
  for (const { actor, reusable, ifEndedAtMs } of erasures) {
    const hash = addressHash(actor);
    const [row, before] = await Promise.all([
      tx.objectStore('actors').get(actor),
      tx.objectStore('tombstones').get(hash),
    ]);
    const isDue = ifEndedAtMs === undefined || ifEndedAtMs === row?.endedAtMs;
    results.push(isDue ? await bury(tx, actor, nextTombstone(hash, before, reusable), nowMs) : undefined);
  }
  return results;
}

/** `DeletionStore.applyTombstones`. */
export async function applyTombstones(
  tx: Writing,
  tombstones: readonly Tombstone[],
  nowMs: number,
): Promise<string[]> {
  const addresses = new Map(Array.from(await allAddresses(tx), (address) => [addressHash(address), address]));
  const erased = new Set<string>();
  for (const { hash, generation } of tombstones) {
    const before = await tx.objectStore('tombstones').get(hash);
    if (!supersedes({ hash, generation }, before)) continue;
    const actor = addresses.get(hash);
    if (actor === undefined) await tx.objectStore('tombstones').put({ ...before, hash, generation });
    else await bury(tx, actor, { hash, generation }, nowMs);
    if (actor !== undefined) erased.add(actor);
  }
  return Array.from(erased);
}

/** An actor that has only mail, jobs or dead letters has no row of its own. */
async function allAddresses(tx: Reading): Promise<Set<string>> {
  const addresses = new Set(await tx.objectStore('actors').getAllKeys());
  for await (const { value } of tx.objectStore('tasks')) addresses.add(value.actor);
  for await (const { value } of tx.objectStore('letters')) addresses.add(value.actor);
  for await (const { value } of tx.objectStore('jobs')) addresses.add(value.job.actor);
  return addresses;
}

/** Records an erasure, and removes what makes its actor run. */
async function bury(tx: Writing, actor: string, tombstone: Tombstone, nowMs: number): Promise<BegunErasure> {
  const [row, before, tasks, jobs, last = 0] = await Promise.all([
    tx.objectStore('actors').get(actor),
    tx.objectStore('tombstones').get(tombstone.hash),
    tx.objectStore('tasks').index('name').getAllKeys(under(actor)),
    byLabel(tx).getAll(listLabel({ actor })),
    tx.objectStore('meta').get('commit'),
  ]);
  const unfinished = before?.unfinished ?? {
    address: actor,
    first: row?.firstPosition ?? 1,
    head: row?.position ?? 0,
    commit: Number(last) + 1,
  };
  if (row || tasks.length + jobs.length > 0) {
    const { commit } = unfinished;
    await tx.objectStore('meta').put(commit, 'commit');
    await tx.objectStore('erasures').add({
      commit,
      actor: tombstone.hash,
      time: nowMs,
      finished: false,
      type: actor.slice(0, actor.lastIndexOf('/')),
      address: actor,
    });
  }
  await Promise.all([
    tx.objectStore('tombstones').put({ ...tombstone, unfinished }),
    tx.objectStore('actors').delete(actor),
    ...tasks.map((order) => tx.objectStore('tasks').delete(order)),
    ...jobs.map((job) => replaceJob(tx, job, null)),
  ]);
  return { runningJobs: jobs.flatMap(({ job }) => (job.status === 'running' ? job.id : [])) };
}

/** `DeletionStore.purge`. The browser deletes a range of keys in one step. */
export async function purge(tx: Writing, actors: readonly string[]): Promise<boolean> {
  for (const actor of actors) {
    const { unfinished, ...tombstone } = (await tx.objectStore('tombstones').get(addressHash(actor))) ?? {
      hash: '',
    };
    if (!unfinished) continue;
    const [letters, record] = await Promise.all([
      tx.objectStore('letters').index('name').getAllKeys(under(actor)),
      tx.objectStore('erasures').get([unfinished.commit, tombstone.hash]),
    ]);
    await Promise.all([
      ...(['entries', 'snapshots', 'keptIds', 'keptReceivers', 'letterCounts'] as const).map((table) =>
        tx.objectStore(table).delete(under(actor)),
      ),
      ...letters.map((order) => tx.objectStore('letters').delete(order)),
      tx.objectStore('tombstones').put(tombstone),
      record && tx.objectStore('erasures').put({ ...record, finished: true }),
    ]);
  }
  await purgeErasures(tx);
  return true;
}
