import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Chart } from '@vertep/core';

/** One test file. Its group is the name of its folder, such as `mandatory`. */
export interface TestFile {
  path: string;
  name: string;
  group: string;
}

const BASIC_HTTP = 'http://www.w3.org/TR/scxml/#BasicHTTPEventProcessor';

/** The tests in and below a folder. A file with `sub` in its name is loaded by a test, and is none itself. */
export function findTests(folder: string): TestFile[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.scxml') && !basename(file).includes('sub'))
    .sort()
    .map((file) => join(folder, file))
    .map((path) => ({ path, name: basename(path, '.scxml'), group: basename(dirname(resolve(path))) }));
}

/** Whether a chart, or one that it invokes, sends through the Basic HTTP Event I/O Processor. */
export function needsHttp(chart: Chart): boolean {
  return JSON.stringify(chart).includes(`"type":"${BASIC_HTTP}"`);
}
