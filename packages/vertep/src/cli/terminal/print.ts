import { writeFile } from 'node:fs/promises';
import { type Diagnostic, formatDiagnostic, toJson } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import { escapeLine, escapeLines } from './escape.js';

/** A cell that is wider than this pushes its own row along, not the whole column. */
const WIDEST_COLUMN = 72;
const LONGEST_VALUE = 60;

type Cell = string | number | undefined;

/** One line of the answer, on standard output. */
export function say(line: string): void {
  process.stdout.write(`${escapeLine(line)}\n`);
}

/** One line about the answer, on standard error. */
export function note(line: string): void {
  process.stderr.write(`${escapeLine(line)}\n`);
}

/** One JSON value on one line. */
export function sayJson(value: unknown): void {
  say(JSON.stringify(toJson(value)));
}

/** Aligned columns, under a heading if there is one. */
export function sayTable(heading: readonly string[] | undefined, rows: readonly (readonly Cell[])[]): void {
  const lines = [...(heading ? [heading] : []), ...rows].map((row) =>
    row.map((cell) => escapeLine(String(cell ?? ''))),
  );
  const widths: number[] = [];
  for (const cells of lines) {
    cells.forEach(({ length }, i) => (widths[i] = Math.max(widths[i] ?? 0, Math.min(length, WIDEST_COLUMN))));
  }
  for (const cells of lines) {
    const padded = cells.map((cell, i) => cell.padEnd(widths[i]!));
    say(padded.join('  ').trimEnd());
  }
}

/** Items as JSON, as a table, or as a word that there are none. */
export function sayList<Item>(
  items: readonly Item[],
  { json }: { json?: boolean },
  none: string,
  columns: Record<string, (item: Item) => Cell>,
): void {
  if (json) return sayJson(items);
  if (items.length === 0) return note(none);
  const rows = items.map((item) => Object.values(columns).map((cellOf) => cellOf(item)));
  sayTable(Object.keys(columns), rows);
}

/** A whole document, to a file or to standard output. It is changed only for a terminal. */
export async function sayDocument(text: string, flags: { output?: string; json?: boolean }): Promise<void> {
  if (flags.output !== undefined) await writeFile(flags.output, text);
  if (flags.json) sayJson(flags.output === undefined ? { text } : { file: flags.output });
  else if (flags.output === undefined) process.stdout.write(process.stdout.isTTY ? escapeLines(text) : text);
}

/** A value as JSON, cut short for a table. */
export function brief(value: unknown, longest: number = LONGEST_VALUE): string {
  const text = value === undefined ? '' : JSON.stringify(toJson(value));
  return text.length > longest ? `${text.slice(0, longest - 1)}…` : text;
}

/** A time in UTC. A timer can be due beyond the range of a Date. */
export function timeText(ms: number): string {
  return new Date(ms).toJSON() ?? String(ms);
}

/** A number with its noun. */
export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`;
}

/** The warnings about charts' files that have been shown. */
const shownWarnings = new Set<string>();
const keyOf = ({ file, line, column, code }: Diagnostic): string =>
  JSON.stringify([file, line, column, code]);

/** A warning about a chart's file. */
export function noteWarning(warning: Diagnostic): void {
  shownWarnings.add(keyOf(warning));
  note(formatDiagnostic(warning));
}

/** A node finds a chart's warnings again when it registers the chart. */
function warn(...[message, details]: Parameters<Logger['warn']>): void {
  const diagnostic = details?.diagnostic as Diagnostic | undefined;
  if (!diagnostic || !shownWarnings.has(keyOf(diagnostic))) logAs('warning: ')(message, details);
}

function logAs(prefix: string): Logger['info'] {
  return (message, details) =>
    note(`${prefix}${typeof details?.actor === 'string' ? `${details.actor}: ` : ''}${message}`);
}

/** Logs to standard error, which leaves standard output to the answer. */
export const logger: Logger = { info: logAs(''), warn, error: logAs('error: ') };
