import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { fileURLToPath } from 'node:url';
import { CASES } from '../cases/catalogue.js';
import { peerVersions } from '../subjects/peers.js';
import { TABLE_HEAD } from './table.js';

const PAGE = fileURLToPath(new URL('../../../../docs/performance.md', import.meta.url));
const [OPEN, CLOSE] = ['<!-- results -->', '<!-- end of results -->'];

/** The machine and the versions that a run had. */
export function describeMachine(): string {
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown processor'}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${hardware}, ${type()}, ${[`Node ${process.versions.node}`, ...peerVersions()].join(', ')}`;
}

/** Puts lines into the page's table, in the place of those of the same cases. The other cases keep theirs. */
export function replaceResults(page: string, lines: readonly string[], machine: string): string {
  const [start, end] = [page.indexOf(OPEN), page.indexOf(CLOSE)];
  if (start < 0 || end < start)
    throw new Error(`The page has no place for results. Add ${OPEN} and ${CLOSE}.`);
  const before = page.slice(start, end).split('\n');
  const rows = CASES.flatMap(({ name }) => {
    const isOfCase = (line: string): boolean => line.startsWith(`| \`${name}\``);
    return (lines.some(isOfCase) ? lines : before).filter(isOfCase);
  });
  const results = [OPEN, `On ${machine}.`, [...TABLE_HEAD, ...rows].join('\n')].join('\n\n');
  return `${page.slice(0, start)}${results}\n\n${page.slice(end)}`;
}

/** Writes lines of the table into the performance page. */
export function writePage(lines: readonly string[]): void {
  writeFileSync(PAGE, replaceResults(readFileSync(PAGE, 'utf8'), lines, describeMachine()));
  execFileSync('npx', ['--no', '--', 'prettier', '--write', PAGE], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
