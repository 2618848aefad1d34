import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { messageOf } from '@vertep/core';
import { MODES } from './modes.js';
import { runSuite, type GroupResult } from './run-suite.js';
import { findTests } from './suite.js';

const USAGE = `Usage: npm run conformance -- DIR [--mode ${MODES.map(({ name }) => name).join('|')}]... [--only TEST]...`;

/** The suite's manual tests, as a third party rewrote them. They are reported, but do not decide the exit code. */
const ADVISORY_GROUP = 'manual-as-auto';

function print({ group, passed, failed, entries, crashes }: GroupResult): void {
  console.log(`  ${group}: ${passed} of ${passed + failed.length} (${entries} entries, ${crashes} crashes)`);
  for (const { name, failure } of failed) console.log(`    failed ${name}: ${failure}`);
}

async function main(): Promise<boolean> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { mode: { type: 'string', multiple: true }, only: { type: 'string', multiple: true } },
  });
  const [folder] = positionals;
  if (folder === undefined || positionals.length > 1) throw new Error('Name one folder of tests.');
  const unknown = values.mode?.find((wanted) => !MODES.some(({ name }) => name === wanted));
  if (unknown !== undefined) throw new Error(`There is no mode ${unknown}.`);
  const tests = (existsSync(folder) ? findTests(folder) : []).filter(
    ({ name }) => values.only?.includes(name) ?? true,
  );
  if (tests.length === 0)
    throw new Error(`Found no tests in ${folder}; docs/conformance.md says where to get them.`);

  let passed = true;
  for (const mode of MODES.filter(({ name }) => values.mode?.includes(name) ?? true)) {
    console.log(mode.name);
    for (const result of await runSuite(tests, mode)) {
      print(result);
      if (result.failed.length > 0 && result.group !== ADVISORY_GROUP) passed = false;
    }
  }
  return passed;
}

try {
  process.exitCode = (await main()) ? 0 : 1;
} catch (error) {
  console.error(`${messageOf(error)}\n${USAGE}`);
  process.exitCode = 2;
}
