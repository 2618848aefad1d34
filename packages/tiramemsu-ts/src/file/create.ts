import { randomUUID } from 'node:crypto';
import { link, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { APPLICATION_ID, FORMAT_VERSION, PAGE_BYTES } from '../format/constants.js';
import { SCHEMA } from '../format/schema.js';
import { Connection } from '../sqlite/connection.js';
import { resultCodeOf } from '../sqlite/driver.js';
import { storageFailure } from '../sqlite/failure.js';
import { makePrivateDirectory, syncDirectory } from '../sqlite/private.js';
import type { FileIdentity } from './inspect.js';

/**
 * Makes a file unless there is one. It is built under another name and then linked into place, so nobody sees
 * half of one, and of several processes that start together exactly one succeeds.
 */
export async function createFile(path: string, identity: FileIdentity): Promise<void> {
  const draft = `${path}.${randomUUID()}.draft`;
  try {
    await makePrivateDirectory(dirname(path));
    try {
      await build(draft, identity);
      await link(draft, path);
    } finally {
      await rm(draft, { force: true });
    }
    await syncDirectory(dirname(path));
  } catch (error) {
    const lostTheRace =
      resultCodeOf(error) === 'EEXIST' && (error as NodeJS.ErrnoException).syscall === 'link';
    if (!lostTheRace) throw storageFailure(path, error);
  }
}

async function build(path: string, { store, shard, shardCount, complete }: FileIdentity): Promise<void> {
  const connection = new Connection(path, { mode: 'create', lockTimeoutMs: 0 });
  try {
    await connection.exec(`
      PRAGMA page_size = ${PAGE_BYTES};
      PRAGMA auto_vacuum = INCREMENTAL;
      PRAGMA journal_mode = MEMORY;
      BEGIN;
      PRAGMA application_id = ${APPLICATION_ID};
      PRAGMA user_version = ${FORMAT_VERSION};
      ${SCHEMA}`);
    await connection.all('INSERT INTO identity VALUES (1, ?, ?, ?, ?)', [
      store,
      shard,
      shardCount,
      +complete,
    ]);
    await connection.exec('COMMIT; PRAGMA journal_mode = WAL');
  } finally {
    await connection.close();
  }
}
