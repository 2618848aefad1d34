import type { BaseQuad } from '@rdfjs/types';
import {
  type Chart,
  ChartError,
  READ_OPTIONS,
  type ReadOptions,
  type ReadResult,
  checkOptions,
  limitsOf,
  measureChartText,
  messageOf,
  validate,
} from '@vertep/core';
import { quadList } from '../quad-list.js';
import { GraphReader } from './graph-reader.js';
import { indexGraph } from './graph.js';
import { refusal } from './refusal.js';

/** Above any IRI that the writer makes. Without a bound, a long prefix would multiply a file's size. */
const LONGEST_IRI = 10_000;

/** The chart that some statements describe, in any order and any graph. Throws a `ChartError` if there is none. */
export function chartFromQuads(quads: Iterable<BaseQuad>, options: ReadOptions = {}): Chart {
  checkOptions('chartFromQuads', options, READ_OPTIONS);
  return readQuads(quadList('chartFromQuads', quads), options).chart;
}

/** Reads a chart from Turtle. Rejects with a `ChartError` that lists every problem, or a `LimitError` for its size. */
export async function readTurtle(text: string, options: ReadOptions = {}): Promise<ReadResult> {
  measureChartText('readTurtle', text, options);
  const { file } = options;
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
  const reader = new GraphReader(indexGraph(quads), limitsOf(limits).chartNesting, file);
  const chart = reader.readChart();
  if (!chart || reader.problems.length > 0) throw refusal(file, 'invalid-graph', reader.problems);
  const diagnostics = validate(chart, { datamodel, limits }).map((diagnostic) => ({ ...diagnostic, file }));
  if (diagnostics.some(({ severity }) => severity === 'error')) throw new ChartError(diagnostics);
  return { chart, warnings: diagnostics };
}
