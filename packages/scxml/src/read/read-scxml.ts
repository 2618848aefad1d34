import {
  type Chart,
  ChartError,
  type Diagnostic,
  type ReadOptions,
  type ReadResult,
  SCXML_NAMESPACE,
  limitsOf,
  measureChartText,
  validate,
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
  measureChartText('readScxml', source, options);
  const limits = limitsOf(options.limits);
  const text = normalizeText(source);
  const reading = new Reading(text, options);
  const { root, problems } = parseTree(text, limits);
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
