import { messageOf } from '@vertep/core';
import { loadChart } from 'vertep';
import type { Mode } from './modes.js';
import { runTest, type AttachHttp, type Outcome } from './run-test.js';
import { needsHttp, type TestFile } from './suite.js';

/** How the tests of one group went in one mode. */
export interface GroupResult {
  group: string;
  passed: number;
  failed: { name: string; failure: string }[];
  skipped: string[];
  entries: number;
  crashes: number;
}

/** Runs tests in one mode. Without `attachHttp`, those that need HTTP are skipped. */
export async function runSuite(
  tests: TestFile[],
  mode: Mode,
  attachHttp?: AttachHttp,
): Promise<GroupResult[]> {
  const results = new Map<string, GroupResult>();
  for (const { group, name, path } of tests) {
    const result = results.get(group) ?? {
      group,
      passed: 0,
      failed: [],
      skipped: [],
      entries: 0,
      crashes: 0,
    };
    results.set(group, result);
    const outcome = await runFile(path, mode, attachHttp);
    if (!outcome) result.skipped.push(name);
    else if (outcome.failure === undefined) result.passed++;
    else result.failed.push({ name, failure: outcome.failure });
    result.entries += outcome?.entries ?? 0;
    result.crashes += outcome?.crashes ?? 0;
  }
  return [...results.values()];
}

async function runFile(path: string, mode: Mode, attachHttp?: AttachHttp): Promise<Outcome | undefined> {
  try {
    const { chart } = await loadChart(path);
    if (!needsHttp(chart)) return await runTest(chart, mode);
    return attachHttp && (await runTest(chart, mode, attachHttp));
  } catch (error) {
    return { failure: messageOf(error), entries: 0, crashes: 0 };
  }
}
