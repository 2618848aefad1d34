// POSIX drops all the locks that a process has on a file when it closes any descriptor of it. So a descriptor that is
// not SQLite's own is closed only while no connection has the file open.
import { closeSync, statSync } from 'node:fs';

const files = new Map<string, { connections: number; descriptors: number[] }>();

/** Counts a connection to a file, until the result is called. That also closes the descriptors which waited for it. */
export function useFile(path: string, descriptor?: number): () => void {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  const key = stats ? `${stats.dev} ${stats.ino}` : path;
  const file = files.get(key) ?? { connections: 0, descriptors: [] };
  files.set(key, file);
  file.connections++;
  if (descriptor !== undefined) file.descriptors.push(descriptor);
  return () => {
    if (--file.connections > 0) return;
    files.delete(key);
    for (const each of file.descriptors) closeSync(each);
  };
}

/** Closes a descriptor of a database file as soon as that takes no lock from SQLite. */
export function closeWhenUnused(path: string, descriptor: number): void {
  useFile(path, descriptor)();
}
