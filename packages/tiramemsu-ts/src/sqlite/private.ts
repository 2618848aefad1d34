// What a store makes is its owner's alone. SQLite gives a database's log and shared memory the mode of the database.
import { writeFileSync } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { resultCodeOf } from './driver.js';

/** Makes a directory, with its parents, so that they survive a power cut. One that exists keeps its mode. */
export async function makePrivateDirectory(path: string): Promise<void> {
  const topmost = await mkdir(resolve(path), { recursive: true, mode: 0o700 });
  for (let made = resolve(path); topmost !== undefined && made.length >= topmost.length; made = dirname(made))
    await syncDirectory(dirname(made));
}

/** Makes the names in a directory durable. Windows has no such call. */
export async function syncDirectory(directory: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(directory, 'r');
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/**
 * Makes an empty file for SQLite to fill, unless there is one. It is synchronous, so that the file is closed again before
 * SQLite opens it: closing it later would drop SQLite's locks.
 */
export function makePrivateFile(path: string): void {
  try {
    writeFileSync(path, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if (resultCodeOf(error) !== 'EEXIST') throw error;
  }
}
