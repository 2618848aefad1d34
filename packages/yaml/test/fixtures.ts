import { readFileSync } from 'node:fs';
import { ChartError, type ReadOptions } from '@vertep/core';
import { readYaml } from '../src/index.js';

export const EVERY_KEY = readFileSync(new URL('charts/every-key.yaml', import.meta.url), 'utf8');

/** Supplies the files that the chart above names. */
export const SOURCES: ReadOptions = { readSource: () => '[1]' };

export function diagnosticsOf(read: () => unknown) {
  try {
    read();
  } catch (error) {
    if (error instanceof ChartError) return error.diagnostics;
    throw error;
  }
  return [];
}

export const problemsOf = (text: string, options?: ReadOptions) =>
  diagnosticsOf(() => readYaml(text, options));
