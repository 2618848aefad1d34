import {
  ChartError,
  DEFAULT_LIMITS,
  LimitError,
  SCXML_NAMESPACE,
  validate,
  type Chart,
  type Diagnostic,
  type ReadOptions,
  type ReadResult,
  VertepError,
} from '@vertep/core';
import { parseTree } from '../xml/tree.js';
import { readChart } from './chart.js';
import { Reading } from './reading.js';
import { normalizeText } from './sources.js';

/**
 * Reads an SCXML document.
 *
 * @throws ChartError with every problem found, if any is an error.
 * @throws LimitError if the text is larger than `limits.chartBytes`.
 */
export function readScxml(source: string, options: ReadOptions = {}): ReadResult {
  if (typeof source !== 'string')
    throw new VertepError(
      'invalid-argument',
      "readScxml takes text. Read a file as 'utf8', or use loadChart.",
    );
  const { chartBytes, chartNesting } = { ...DEFAULT_LIMITS, ...options.limits };
  if (source.length > chartBytes || new TextEncoder().encode(source).length > chartBytes) {
    const message = `${options.file ?? 'The chart'} is larger than the limit of ${chartBytes} bytes; split it, or raise \`limits.chartBytes\`.`;
    throw new LimitError('chartBytes', message);
  }
  const text = normalizeText(source);
  const reading = new Reading(text, options);
  // An invoked chart and its state are two levels of nesting in four elements. A few more hold an action.
  const { root, problems } = parseTree(text, 2 * chartNesting + 8);
  for (const problem of problems) reading.error(problem, problem.code, problem.message);
  reading.bare = root?.uri === '';
  const chart = root && readChart(reading, root);
  if (root && !chart) {
    const message = `the root is <${root.name}> in the namespace \`${root.uri.replace(/\p{Cc}/gu, '')}\`; a chart starts with <scxml xmlns="${SCXML_NAMESPACE}">`;
    reading.error(root, 'not-scxml', message);
  }
  const diagnostics = [...reading.diagnostics, ...(chart ? furtherProblems(reading, chart) : [])]
    .sort((a, b) => a.line - b.line || a.column - b.column)
    .concat([...new Set(reading.included)]);
  if (!chart || diagnostics.some(({ severity }) => severity === 'error')) throw new ChartError(diagnostics);
  return { chart, warnings: diagnostics };
}

/** What validation finds, less the echoes of what the reader has found. */
function furtherProblems(reading: Reading, chart: Chart): Diagnostic[] {
  const { datamodel, limits, file } = reading.options;
  const placeKey = ({ line, column }: Diagnostic): string => `${line}:${column}`;
  const errors = new Set(reading.diagnostics.filter(({ severity }) => severity === 'error').map(placeKey));
  return validate(chart, { datamodel, limits, locate: (node, field) => reading.locate(node, field) }).flatMap(
    (found) => {
      // What has no line is in a chart from another file, which gave its own warnings when it was read.
      if (found.line === 0) return found.severity === 'error' ? [{ ...found, file }] : [];
      const isEcho = errors.has(placeKey(found)) || (errors.size > 0 && found.code === 'unreachable-state');
      return isEcho ? [] : [found];
    },
  );
}
