import { extname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type Chart, ChartError, VertepError, messageOf } from '@vertep/core';
import { fileAt } from './chart-files.js';

const TYPESCRIPT = ['.ts', '.mts'];
const JAVASCRIPT = ['.js', '.mjs'];

type Exports = Record<string, unknown>;

const extensionOf = (file: string): string => extname(file).toLowerCase();

/** Whether a file is code to run, and not a document to read. */
export function isModule(file: string): boolean {
  return [...TYPESCRIPT, ...JAVASCRIPT].includes(extensionOf(file));
}

/** Runs a user's module, once in a process, and gives its exports. TypeScript is not type-checked. */
export async function importModule(file: string): Promise<Exports> {
  const { realPath } = fileAt(file);
  if (!TYPESCRIPT.includes(extensionOf(file)))
    return blaming(file, () => import(pathToFileURL(realPath).href) as Promise<Exports>);
  const { createJiti } = await import('jiti');
  const jiti = createJiti(import.meta.url, {
    fsCache: false,
    interopDefault: false,
    // The module must build its charts with the copy of Vertep that is to run them.
    alias: { vertep: fileURLToPath(new URL('../index.js', import.meta.url)) },
  });
  return blaming(file, () => jiti.import<Exports>(realPath));
}

/** The chart that a module exports: its default export, or else its only chart. */
export async function importChart(file: string): Promise<Chart> {
  const exports = await importModule(file);
  if (isChart(exports['default'])) return exports['default'];
  const names = Object.keys(exports).filter((name) => isChart(exports[name]));
  if (names.length === 1) return exports[names[0]!] as Chart;
  const found = names.length === 0 ? 'no chart' : `several charts (${names.join(', ')})`;
  throw new VertepError('module-failed', `${file} exports ${found}. Make one its default export.`);
}

function isChart(value: unknown): value is Chart {
  const chart = value as Partial<Chart> | null | undefined;
  return Array.isArray(chart?.states) && typeof chart.datamodel === 'string';
}

/** Runs code of a user's module. If it throws, the error names the file and the line. */
export async function blaming<Result>(file: string, run: () => Result): Promise<Awaited<Result>> {
  try {
    return await run();
  } catch (cause) {
    if (cause instanceof ChartError)
      throw new ChartError(cause.diagnostics.map((each) => ({ ...each, file: each.file ?? file })));
    throw new VertepError('module-failed', `${file} failed: ${messageOf(cause)}${lineIn(file, cause)}`, {
      cause,
    });
  }
}

/** The user's own line, which is all that they need of the stack. A stack has URLs, or for TypeScript paths. */
function lineIn(file: string, error: unknown): string {
  const { realPath } = fileAt(file);
  const place = TYPESCRIPT.includes(extensionOf(file)) ? realPath : pathToFileURL(realPath).href;
  const after = error instanceof Error ? error.stack?.split(`${place}:`)[1] : undefined;
  const line = /^\d+/.exec(after ?? '')?.[0];
  return line === undefined ? '' : ` (line ${line})`;
}
