import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { didYouMean, messageOf } from '@vertep/core';
import { hasPostgres, startPostgres } from '@vertep/verification';
import { CASES, type Case } from './cases/catalogue.js';
import { type Child, withChild } from './measure/child.js';
import type { Row, Setting } from './measure/row.js';
import { describeMachine, writePage } from './report/page.js';
import { TABLE_HEAD, linesOf } from './report/table.js';
import { facadeOf } from './subjects/checkout.js';
import { installPeers } from './subjects/peers.js';

const USAGE = `Usage: npm run bench -- [CASE...] [--scale N] [--release DIR] [--write]

  --scale N      multiplies each case's size (keys, entries, actors)
  --release DIR  names another built checkout of Vertep, for the cases release and upgrade
  --write        puts the results of these cases into docs/performance.md

${CASES.map(({ name, about }) => `  ${name.padEnd(20)}${about}`).join('\n')}`;

/** What the command line sets for every case. */
type Choices = Pick<Setting, 'scale' | 'release'>;

function caseNamed(name: string): Case {
  const found = CASES.find((each) => each.name === name);
  if (found) return found;
  throw new Error(
    `There is no case \`${name}\`${
      didYouMean(
        name,
        CASES.map((each) => each.name),
      ) || '.'
    }\n\n${USAGE}`,
  );
}

async function runCase({ name, needs }: Case, choices: Choices): Promise<Row[]> {
  if (needs.includes('postgres') && !hasPostgres()) return [];
  const server = needs.includes('postgres') ? await startPostgres() : undefined;
  const directory = mkdtempSync(join(tmpdir(), 'vertep-bench-'));
  const remove = (): void => rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', remove);
  try {
    return await withChild(
      new URL(`cases/${name}.js`, import.meta.url),
      (child: Child<{ run(setting: Setting): Row[] }>) =>
        child.call('run', { ...choices, directory, postgresUrl: server?.url ?? '' }),
    );
  } finally {
    await server?.stop();
    process.off('exit', remove);
    remove();
  }
}

/** Prints each case's lines as it ends. One that fails does not cost the results of the others, but it fails the command. */
async function runCases(cases: readonly Case[], choices: Choices, write: boolean): Promise<void> {
  console.log([describeMachine(), '', ...TABLE_HEAD].join('\n'));
  for (const each of cases) {
    const startMs = performance.now();
    try {
      const lines = linesOf(each.name, choices.scale, await runCase(each, choices));
      for (const line of lines) console.log(line);
      console.error(`${each.name}: ${Math.round((performance.now() - startMs) / 1000)} s`);
      if (write && lines.length > 0) writePage(lines);
    } catch (error) {
      console.error(`${each.name} failed: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
}

async function main(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      scale: { type: 'string', default: '1' },
      release: { type: 'string' },
      write: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  const scale = Number(values.scale);
  if (!(scale > 0 && scale < Infinity))
    throw new Error(`--scale must be a number above 0, not ${values.scale}.`);
  // npm runs a script in the repository's root, and names the caller's directory in INIT_CWD.
  const release = values.release ? resolve(process.env.INIT_CWD ?? '.', values.release) : '';
  if (release && !existsSync(facadeOf(release)))
    throw new Error(`--release must name a built checkout of Vertep, but there is no ${facadeOf(release)}.`);
  const cases = (positionals.length > 0 ? positionals.map(caseNamed) : CASES).filter(({ name, needs }) => {
    if (release || !needs.includes('release')) return true;
    console.error(`${name} is skipped. Name another built checkout of Vertep with --release DIR.`);
    return false;
  });
  if (cases.some(({ needs }) => needs.includes('peers'))) installPeers();
  await runCases(cases, { scale, release }, values.write ?? false);
}

// A store may take gigabytes. Exiting, unlike dying of the signal, deletes it and stops the server.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
