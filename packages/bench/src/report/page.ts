import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { Row } from '../measure/row.js';
import { peerVersions } from '../subjects/peers.js';
import { chartOf } from './chart.js';
import { tableOf } from './table.js';

const PAGE = fileURLToPath(new URL('../../../../docs/performance.md', import.meta.url));
const CHART = 'performance.svg';

/** The machine and the versions that a run had. */
export function describeMachine(): string {
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown processor'}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${hardware}, ${type()}, ${[`Node ${process.versions.node}`, ...peerVersions()].join(', ')}`;
}

/** Puts `content` between the page's two markers for a scale. */
export function replaceResults(page: string, scale: number, content: string): string {
  const [open, close] = [`<!-- results at scale ${scale} -->`, '<!-- end of results -->'];
  const start = page.indexOf(open);
  const end = page.indexOf(close, start);
  if (start < 0 || end < 0)
    throw new Error(`The page has no place for these results. Add ${open} and ${close}.`);
  return `${page.slice(0, start)}${open}\n\n${content}\n\n${page.slice(end)}`;
}

/** Writes a run into the performance page. The chart shows the run at scale 1. */
export function writePage(rows: readonly Row[], scale: number, command: string): void {
  const parts = [`\`${command}\` on ${describeMachine()}.`, tableOf(rows)];
  if (scale === 1) {
    writeFileSync(new URL(`../../../../docs/${CHART}`, import.meta.url), chartOf(rows));
    parts.push(`![Each result over its target](${CHART})`);
  }
  writeFileSync(PAGE, replaceResults(readFileSync(PAGE, 'utf8'), scale, parts.join('\n\n')));
  execFileSync('npx', ['--no', '--', 'prettier', '--write', PAGE], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
