import { messageOf } from '@vertep/core';
import { loadChart } from 'vertep';
import { withHttp } from './http.js';
import type { Mode } from './modes.js';
import { runTest, type AttachHttp, type Outcome } from './run-test.js';
import type { TestFile } from './suite.js';

/** How the tests of one group went in one mode. */
export interface GroupResult {
  group: string;
  passed: number;
  failed: { name: string; failure: string }[];
  entries: number;
  crashes: number;
}

/** Runs tests in one mode. */
export function runSuite(tests: TestFile[], mode: Mode): Promise<GroupResult[]> {
  return withHttp(async (attachHttp) => {
    const results = new Map<string, GroupResult>();
    for (const { group, name, path } of tests) {
      const result = results.get(group) ?? { group, passed: 0, failed: [], entries: 0, crashes: 0 };
      results.set(group, result);
      const { failure, entries, crashes } = await runFile(path, mode, attachHttp);
      if (failure === undefined) result.passed++;
      else result.failed.push({ name, failure });
      result.entries += entries;
      result.crashes += crashes;
    }
    return [...results.values()];
  });
}

async function runFile(path: string, mode: Mode, attachHttp: AttachHttp): Promise<Outcome> {
  try {
    return await runTest((await loadChart(path)).chart, mode, attachHttp);
  } catch (error) {
    return { failure: messageOf(error), entries: 0, crashes: 0 };
  }
}
