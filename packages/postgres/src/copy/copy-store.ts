import { hash } from 'node:crypto';
import { VertepError, checkOptions, option } from '@vertep/core';
import type { CopySource } from '@vertep/store';
import type { PostgresBackend } from '../backend/postgres-backend.js';
import type { CopyProgress } from '../schema/copy-record.js';
import { copyActors } from './copy-actors.js';
import { tombstonePages } from './copy-deletions.js';
import { copyJobs } from './copy-jobs.js';
import { copySubscriptions, requireErasuresRead } from './copy-subscriptions.js';
import { actorGroups } from './records.js';
import { verifyCopy, type CopyReport } from './verify-copy.js';

/** Settings of `copyStore`. */
export interface CopyOptions {
  /** Called now and then, with how many actors each pass has done. */
  onProgress?: ((progress: { copied: number; compared: number }) => void) | undefined;
}

/**
 * Copies a tiramemsu directory into an empty PostgreSQL schema, then reads both again and compares them.
 * Stop the nodes on the directory first. Tiramemsu's own history of statements is not copied; journals are.
 * If it fails, call it again, and it goes on where it stopped. Until it has succeeded, no node can write to the schema.
 *
 * @example
 * await using from = await TiramemsuBackend.open('./data', { readOnly: true });
 * await using to = await PostgresBackend.open('postgres://localhost/app');
 * await copyStore(from, to);
 * @throws VertepError with the code `target-not-empty`, `subscription-behind` or `copy-differs`.
 */
export async function copyStore(
  from: CopySource,
  to: PostgresBackend,
  options: CopyOptions = {},
): Promise<CopyReport> {
  checkOptions('copyStore', options, { onProgress: option.callback });
  await requireErasuresRead(from.feeds);
  const progress = await beginOrResume(from, to);
  await to.copyRecord.write(progress);
  try {
    for (const version of (await from.versions()).slice((await to.versions()).length))
      await to.putVersion(version);
    // They come first, so that the actor at a reused address gets its generation.
    for await (const page of tombstonePages(from.deletion))
      await to.deletion.applyTombstones(page, Date.now());
    for await (const group of actorGroups(from, progress.after)) {
      await copyActors(from, to, group);
      progress.after = group.at(-1)!.address;
      progress.copied += group.length;
      await to.copyRecord.write(progress);
      options.onProgress?.({ copied: progress.copied, compared: 0 });
    }
    await copyJobs(from.jobs, to);
    const restartedSubscriptions = await copySubscriptions(from.feeds, to.feeds);
    const report = await verifyCopy(from, to, (compared) =>
      options.onProgress?.({ copied: progress.copied, compared }),
    );
    await to.copyRecord.write(undefined);
    return { ...report, restartedSubscriptions };
  } catch (error) {
    to.copyRecord.giveUp();
    throw error;
  }
}

async function beginOrResume(from: CopySource, to: PostgresBackend): Promise<CopyProgress> {
  const [first] = await from.inventory(undefined, 1);
  const source = hash(
    'sha256',
    JSON.stringify([await from.versions(), await from.feeds.end(), first?.summary]),
  );
  const unfinished = await to.copyRecord.read();
  if (unfinished?.source === source) return unfinished;
  const held = await Promise.all([to.versions(), to.actors({ limit: 1 }), to.jobs.workers()]);
  if (!unfinished && held.flat().length === 0) return { source, copied: 0 };
  const contents = unfinished
    ? 'holds an unfinished copy of another store, or of this one before it changed'
    : 'already holds charts, actors or workers';
  throw new VertepError('target-not-empty', `The target ${contents}. Copy into a new schema.`);
}
