import type { BaseQuad } from '@rdfjs/types';
import {
  type Chart,
  ChartError,
  DEFAULT_LIMITS,
  LimitError,
  messageOf,
  type ReadOptions,
  type ReadResult,
  validate,
} from '@vertep/core';
import { GraphReader } from './graph-reader.js';
import { indexGraph } from './graph.js';
import { refusal } from './refusal.js';

/** Above any IRI that the writer makes. Without a bound, a long prefix would multiply a file's size. */
const LONGEST_IRI = 10_000;

/** The chart that some statements describe, in any order and any graph. Throws a `ChartError` if there is none. */
export function chartFromQuads(quads: Iterable<BaseQuad>, options: ReadOptions = {}): Chart {
  return readQuads(quads, options).chart;
}

/** Reads a chart from Turtle. Rejects with a `ChartError` that lists every problem, or a `LimitError` for its size. */
export async function readTurtle(text: string, options: ReadOptions = {}): Promise<ReadResult> {
  const { file, limits } = options;
  const limitBytes = limits?.chartBytes ?? DEFAULT_LIMITS.chartBytes;
  if (text.length > limitBytes || new TextEncoder().encode(text).length > limitBytes) {
    const message = `${file ?? 'The chart'} is larger than the limit of ${limitBytes} bytes; split it, or raise \`limits.chartBytes\`.`;
    throw new LimitError('chartBytes', message);
  }
  const quads = await parseTurtle(text, file);
  const iris = quads.flatMap(({ subject, predicate, object }) => [
    subject,
    predicate,
    object.termType === 'Literal' ? object.datatype : object,
  ]);
  if (iris.some(({ value }) => value.length > LONGEST_IRI)) {
    throw refusal(file, 'limit-exceeded', [`an IRI is longer than ${LONGEST_IRI} characters; shorten it`]);
  }
  return readQuads(quads, options);
}

async function parseTurtle(text: string, file: string | undefined): Promise<BaseQuad[]> {
  const { Parser } = await import('n3');
  try {
    return new Parser({ format: 'text/turtle' }).parse(text);
  } catch (error) {
    const line = (error as { context?: { line?: number } }).context?.line;
    throw refusal(file, 'syntax', [`not valid Turtle: ${messageOf(error)}`], line);
  }
}

function readQuads(quads: Iterable<BaseQuad>, { file, datamodel, limits }: ReadOptions): ReadResult {
  const reader = new GraphReader(
    indexGraph(quads),
    limits?.chartNesting ?? DEFAULT_LIMITS.chartNesting,
    file,
  );
  const chart = reader.readChart();
  if (!chart || reader.problems.length > 0) throw refusal(file, 'invalid-graph', reader.problems);
  const diagnostics = validate(chart, { datamodel, limits }).map((diagnostic) => ({ ...diagnostic, file }));
  if (diagnostics.some(({ severity }) => severity === 'error')) throw new ChartError(diagnostics);
  return { chart, warnings: diagnostics };
}
