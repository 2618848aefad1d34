import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CorruptionError } from '@vertep/store';
import { createFile } from '../file/create.js';
import { StoreRefusedError } from '../file/errors.js';
import { type InspectedFile, inspectFile } from '../file/inspect.js';
import type { FileSettings } from '../file/store-file.js';
import { upgradeFiles } from '../file/upgrade.js';
import { Connection } from '../sqlite/connection.js';
import { storageFailure } from '../sqlite/failure.js';

export const MOST_SHARDS = 256;
/** A shard file, or the log of one. */
const SHARD_NAME = /^shard-\d+\.db(-wal)?$/;

/** Where a directory keeps a shard. */
export function shardPath(directory: string, shard: number): string {
  return join(directory, `shard-${shard}.db`);
}

/**
 * Checks a directory, makes or upgrades it if need be, and gives its shard count. Whoever makes shard 0 decides the
 * count; anyone may then make the others, until shard 0 says that they are all there.
 */
export async function prepareDirectory(
  directory: string,
  shards: number | undefined,
  settings: FileSettings,
): Promise<number> {
  const first = await openFirstShard(directory, shards ?? 1, settings);
  if (shards !== undefined && shards !== first.shardCount) {
    throw new StoreRefusedError(
      'shard-count',
      `${directory} has a shard count of ${first.shardCount}, not ${shards}. Leave the shards option out to use it as it is.`,
    );
  }
  const files = [first];
  for (let shard = 1; shard < first.shardCount; shard++) {
    const path = shardPath(directory, shard);
    if (!existsSync(path)) {
      if (first.complete) throw missing(path);
      if (settings.readOnly) throw noStore(directory);
      await createFile(path, { ...first, shard });
    }
    const identity = await inspectFile(path, settings.lockTimeoutMs);
    if (identity.store !== first.store || identity.shard !== shard) throw misplaced(path);
    files.push(identity);
  }
  if (!first.complete && !settings.readOnly) await markComplete(shardPath(directory, 0), settings);
  await upgradeFiles(
    files,
    settings,
    `Run \`vertep upgrade --store ${directory}\`, or open it once without readOnly.`,
  );
  return first.shardCount;
}

async function openFirstShard(
  directory: string,
  shardCount: number,
  settings: FileSettings,
): Promise<InspectedFile> {
  const path = shardPath(directory, 0);
  if (!existsSync(path)) {
    // Shard 0 is made first, so if another process is making the store, it is there by the second look.
    if (namesIn(directory).some((name) => SHARD_NAME.test(name)) && !existsSync(path)) throw missing(path);
    if (!settings.create) throw noStore(directory);
    await createFile(path, { store: randomUUID(), shard: 0, shardCount, complete: shardCount === 1 });
  }
  const identity = await inspectFile(path, settings.lockTimeoutMs);
  if (identity.shard !== 0) throw misplaced(path);
  return identity;
}

async function markComplete(path: string, { lockTimeoutMs }: FileSettings): Promise<void> {
  const connection = new Connection(path, { mode: 'write', lockTimeoutMs });
  try {
    await connection.all('UPDATE identity SET complete = 1');
  } finally {
    await connection.close();
  }
}

/** The names in a directory, which need not exist. */
export function namesIn(directory: string): string[] {
  try {
    return existsSync(directory) ? readdirSync(directory) : [];
  } catch (error) {
    throw storageFailure(directory, error);
  }
}

function noStore(directory: string): StoreRefusedError {
  return new StoreRefusedError('no-store', `There is no store in ${directory}. Check the path.`);
}

function missing(path: string): CorruptionError {
  return new CorruptionError(`${path} is missing. Restore the directory from a backup.`);
}

function misplaced(path: string): StoreRefusedError {
  return new StoreRefusedError(
    'foreign-file',
    `${path} belongs to another store or shard. Put the right file back.`,
  );
}
