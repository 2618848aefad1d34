import type { BaseQuad } from '@rdfjs/types';
import {
  type Chart,
  ChartError,
  DEFAULT_LIMITS,
  type Diagnostic,
  LimitError,
  messageOf,
  type ReadOptions,
  type ReadResult,
  validate,
} from '@vertep/core';
import { GraphReader } from './graph-reader.js';
import { indexGraph } from './graph.js';

/** The chart that some statements describe, in any order and any graph. Throws a `ChartError` if there is none. */
export function chartFromQuads(quads: Iterable<BaseQuad>, options: ReadOptions = {}): Chart {
  return readQuads(quads, options).chart;
}

/** Reads a chart from Turtle. Rejects with a `ChartError` that lists every problem. */
export async function readTurtle(text: string, options: ReadOptions = {}): Promise<ReadResult> {
  const limitBytes = options.limits?.chartBytes ?? DEFAULT_LIMITS.chartBytes;
  if (text.length > limitBytes || new TextEncoder().encode(text).length > limitBytes) {
    throw new LimitError(
      'chartBytes',
      `${options.file ?? 'The chart'} is larger than ${limitBytes} bytes; split it or raise limits.chartBytes.`,
    );
  }
  const { Parser } = await import('n3');
  let quads: BaseQuad[];
  try {
    quads = new Parser({ format: 'text/turtle' }).parse(text);
  } catch (error) {
    const line = (error as { context?: { line?: number } }).context?.line ?? 1;
    const message = `not valid Turtle: ${messageOf(error)}`;
    throw new ChartError([
      { file: options.file, line, column: 1, severity: 'error', code: 'syntax', message },
    ]);
  }
  return readQuads(quads, options);
}

function readQuads(quads: Iterable<BaseQuad>, { file, datamodel, limits }: ReadOptions): ReadResult {
  const reader = new GraphReader(indexGraph(quads), limits?.chartNesting ?? DEFAULT_LIMITS.chartNesting);
  const chart = reader.readChart();
  // A statement has no place in a file, so each message names its node instead.
  const place = { file, line: 0, column: 0 };
  if (!chart || reader.problems.length > 0) {
    throw new ChartError(
      reader.problems.map((message): Diagnostic => ({
        ...place,
        severity: 'error',
        code: 'invalid-graph',
        message,
      })),
    );
  }
  const diagnostics = validate(chart, { datamodel, limits, locate: () => place });
  if (diagnostics.some(({ severity }) => severity === 'error')) throw new ChartError(diagnostics);
  return { chart, warnings: diagnostics };
}
