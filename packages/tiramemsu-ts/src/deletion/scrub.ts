// `secure_delete` overwrites a row that is deleted. But when SQLite rearranges a page, it can leave old copies of rows in
// the unused gap between the page's cell pointers and its cells, and nothing clears those. No SQL reaches that gap,
// short of rewriting the file. It holds no data, so zeroing it is safe even if the write is torn.
import { existsSync, fsync, openSync, read, write } from 'node:fs';
import { promisify } from 'node:util';
import { messageOf } from '@vertep/core';
import type { StoreFile } from '../file/store-file.js';
import { PAGE_BYTES } from '../format/constants.js';
import { Connection } from '../sqlite/connection.js';
import { closeWhenUnused } from '../sqlite/descriptors.js';
import { isLockCode } from '../sqlite/driver.js';
import { causeCodeOf } from '../sqlite/failure.js';

const PAGES_AT_ONCE = 256;
const FILE_HEADER_BYTES = 100;
/** By the first byte of a b-tree page: interior pages, and then leaves. */
const HEADER_BYTES: Record<number, number> = { 2: 12, 5: 12, 10: 8, 13: 8 };
const ZEROS = Buffer.alloc(PAGE_BYTES);

/** Closes a file. If an erasure has marked it, and nobody else has it open, its pages are cleared of old rows. */
export async function closeAndScrub(file: StoreFile): Promise<void> {
  const { path, settings } = file;
  const warn = (error: unknown): undefined => {
    if (!isLockCode(causeCodeOf(error)) && existsSync(path))
      settings.logger.warn(
        `${path} may still hold traces of erased actors, until its next close: ${messageOf(error)}`,
      );
  };
  const marked = settings.readOnly
    ? undefined
    : await file.reader.all('SELECT 1 FROM deletion_marks WHERE unscrubbed').catch(warn);
  await file.close();
  if (marked?.length) await scrub(path).catch(warn);
}

async function scrub(path: string): Promise<void> {
  const connection = new Connection(path, {
    mode: 'write',
    lockTimeoutMs: 0,
    setUp: ['PRAGMA locking_mode = EXCLUSIVE'],
  });
  try {
    // The lock stays until the connection closes. With the log empty, the file has every page.
    await connection.exec('BEGIN IMMEDIATE; COMMIT; PRAGMA wal_checkpoint(TRUNCATE)');
    const [row] = await connection.all<{ pages: string }>(
      `SELECT json_group_array(pageno) AS pages FROM dbstat WHERE pagetype IN ('internal', 'leaf')`,
    );
    const descriptor = openSync(path, 'r+');
    closeWhenUnused(path, descriptor);
    await clearGaps(descriptor, Uint32Array.from(JSON.parse(row!.pages) as number[]).sort());
    await connection.exec('UPDATE deletion_marks SET unscrubbed = false');
  } finally {
    await connection.close();
  }
}

/** @param pages The numbers of the b-tree pages, in order. */
async function clearGaps(descriptor: number, pages: Uint32Array): Promise<void> {
  const chunk = Buffer.alloc(PAGES_AT_ONCE * PAGE_BYTES);
  let firstInChunk = -Infinity;
  for (const number of pages) {
    const place = (number - 1) * PAGE_BYTES;
    if (number >= firstInChunk + PAGES_AT_ONCE) {
      await promisify(read)(descriptor, chunk.fill(0), 0, chunk.length, place);
      firstInChunk = number;
    }
    const page = chunk.subarray((number - firstInChunk) * PAGE_BYTES).subarray(0, PAGE_BYTES);
    const [from, to] = gapOf(page, number === 1 ? FILE_HEADER_BYTES : 0);
    if (page.compare(ZEROS, from, to, from, to) !== 0)
      await promisify(write)(descriptor, ZEROS, 0, to - from, place + from);
  }
  await promisify(fsync)(descriptor);
}

function gapOf(page: Buffer, header: number): [from: number, to: number] {
  const from = header + HEADER_BYTES[page[header]!]! + 2 * page.readUInt16BE(header + 3);
  const to = page.readUInt16BE(header + 5);
  if (from <= to && to <= PAGE_BYTES) return [from, to];
  throw new Error('a page is damaged');
}
