import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { StoreRefusedError } from '../file/errors.js';
import { Connection } from '../sqlite/connection.js';
import { storageFailure } from '../sqlite/failure.js';
import { makePrivateDirectory, syncDirectory } from '../sqlite/private.js';
import { namesIn, shardPath } from './directory.js';

/** Copies shard files into a new or empty directory, all as of one instant. */
export async function backUp(paths: readonly string[], target: string, lockTimeoutMs: number): Promise<void> {
  if (namesIn(target).length > 0) {
    throw new StoreRefusedError(
      'backup-target',
      `${target} is not empty. Back up to a new or empty directory.`,
    );
  }
  const draftOf = (shard: number): string => `${shardPath(target, shard)}.draft`;
  const removeDrafts = (): Promise<unknown> =>
    Promise.all(paths.map((_, shard) => rm(draftOf(shard), { force: true })));
  try {
    await makePrivateDirectory(target);
    const inUse = paths.some((path) => existsSync(`${path}-wal`));
    if (inUse || !(await copyResting(paths, draftOf, lockTimeoutMs))) {
      await removeDrafts();
      await copyInUse(paths, draftOf, lockTimeoutMs);
    }
    // Shard 0 comes last, so a backup that was cut short cannot be opened.
    for (let shard = paths.length - 1; shard >= 0; shard--)
      await rename(draftOf(shard), shardPath(target, shard));
    await syncDirectory(target);
  } catch (error) {
    await removeDrafts();
    throw storageFailure(target, error);
  }
}

type DraftOf = (shard: number) => string;

async function beginReading(reader: Connection): Promise<void> {
  await reader.exec('BEGIN');
  await reader.exec('SELECT count(*) FROM identity');
}

/** Copies files that no process has open, and takes no lock. Gives false if a writer came meanwhile. */
async function copyResting(
  paths: readonly string[],
  draftOf: DraftOf,
  lockTimeoutMs: number,
): Promise<boolean> {
  const readers = paths.map((path) => new Connection(path, { mode: 'observe', lockTimeoutMs }));
  try {
    for (const reader of readers) await beginReading(reader);
    for (const [shard, reader] of readers.entries()) await reader.copyTo(draftOf(shard));
    return readers.every((reader) => reader.resting && !reader.disturbed);
  } catch (error) {
    if (readers.some((reader) => reader.disturbed)) return false;
    throw error;
  } finally {
    await closeAll(readers);
  }
}

/**
 * A send leaves one shard's outbox only after it has reached another's journal, so copies from different
 * instants could lose it. Writers are held off while the reads begin, and go on during the copying.
 */
async function copyInUse(paths: readonly string[], draftOf: DraftOf, lockTimeoutMs: number): Promise<void> {
  const connect = (path: string): Connection => new Connection(path, { mode: 'write', lockTimeoutMs });
  const locks = paths.length > 1 ? paths.map(connect) : [];
  const readers = paths.map(connect);
  try {
    for (const lock of locks) await lock.exec('BEGIN IMMEDIATE');
    for (const reader of readers) await beginReading(reader);
    await closeAll(locks);
    for (const [shard, reader] of readers.entries()) await reader.copyTo(draftOf(shard));
  } finally {
    await closeAll([...locks, ...readers]);
  }
}

async function closeAll(connections: readonly Connection[]): Promise<void> {
  await Promise.all(connections.map((connection) => connection.close()));
}
