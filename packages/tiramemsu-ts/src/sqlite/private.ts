// What a store makes is its owner's alone. SQLite gives a database's log and shared memory the mode of the database.
import { writeFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { resultCodeOf } from './driver.js';

/** Makes a directory, with its parents. One that exists keeps its mode. */
export async function makePrivateDirectory(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: 0o700 });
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
