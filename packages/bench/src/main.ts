import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { didYouMean, messageOf } from '@vertep/core';
import { hasPostgres, startPostgres } from '@vertep/verification';
import { CASES, type Case } from './cases/catalogue.js';
import { type Child, withChild } from './measure/child.js';
import type { Row, Setting } from './measure/row.js';
import { describeMachine, writePage } from './report/page.js';
import { tableOf } from './report/table.js';
import { installPeers } from './subjects/peers.js';

const USAGE = `Usage: npm run bench -- [CASE...] [--scale N] [--write]

  --scale N   multiplies each case's size (keys, entries, actors)
  --write     puts the results into docs/performance.md

${CASES.map(({ name, about }) => `  ${name.padEnd(14)}${about}`).join('\n')}`;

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

async function runCase({ name, needs }: Case, scale: number): Promise<Row[]> {
  if (needs.includes('postgres') && !hasPostgres()) return [];
  const server = needs.includes('postgres') ? await startPostgres() : undefined;
  const directory = mkdtempSync(join(tmpdir(), 'vertep-bench-'));
  const remove = (): void => rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', remove);
  try {
    return await withChild(
      new URL(`cases/${name}.js`, import.meta.url),
      (child: Child<{ run(setting: Setting): Row[] }>) =>
        child.call('run', { scale, directory, postgresUrl: server?.url ?? '' }),
    );
  } finally {
    await server?.stop();
    process.off('exit', remove);
    remove();
  }
}

/** A case that fails does not cost the results of the others, but it fails the command. */
async function runCases(cases: readonly Case[], scale: number): Promise<{ rows: Row[]; missing: string[] }> {
  const rows: Row[] = [];
  const missing: string[] = [];
  // A run at ten times the size takes long. If it is interrupted, what has been measured is still shown.
  const show = (): void => console.log(`${describeMachine()}\n\n${tableOf(rows)}`);
  process.once('exit', show);
  for (const each of cases) {
    const [startMs, rowsBefore] = [performance.now(), rows.length];
    try {
      rows.push(...(await runCase(each, scale)));
      console.error(`${each.name}: ${Math.round((performance.now() - startMs) / 1000)} s`);
    } catch (error) {
      console.error(`${each.name} failed: ${messageOf(error)}`);
      process.exitCode = 1;
    }
    if (rows.length === rowsBefore) missing.push(each.name);
  }
  process.off('exit', show);
  show();
  return { rows, missing };
}

async function main(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      scale: { type: 'string', default: '1' },
      write: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  const scale = Number(values.scale);
  if (!(scale > 0 && scale < Infinity))
    throw new Error(`--scale must be a number above 0, not ${values.scale}.`);
  const cases = positionals.length > 0 ? positionals.map(caseNamed) : CASES;
  if (cases.some(({ needs }) => needs.includes('peers'))) installPeers();
  const { rows, missing } = await runCases(cases, scale);
  if (!values.write) return;
  if (missing.length > 0)
    throw new Error(`The page is left as it was, since there are no results for ${missing.join(', ')}.`);
  writePage(rows, scale, `npm run bench -- ${args.join(' ')}`);
}

// A store may take gigabytes. Exiting, unlike dying of the signal, deletes it and stops the server.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
