import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** One test file. Its group is the name of its folder, such as `mandatory`. */
export interface TestFile {
  path: string;
  name: string;
  group: string;
}

/** The tests in and below a folder. A file with `sub` in its name is loaded by a test, and is none itself. */
export function findTests(folder: string): TestFile[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.scxml') && !basename(file).includes('sub'))
    .sort()
    .map((file) => join(folder, file))
    .map((path) => ({ path, name: basename(path, '.scxml'), group: basename(dirname(resolve(path))) }));
}
