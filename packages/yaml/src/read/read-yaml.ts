import { type ReadOptions, type ReadResult, measureChartText } from '@vertep/core';
import { LineCounter } from 'yaml';
import { yamlTree } from '../tree/from-yaml.js';
import { parseDocument } from '../tree/parse.js';
import { readTree } from './chart.js';
import { Reading } from '../tree/reading.js';

/**
 * Reads a chart from YAML or JSON.
 *
 * @throws ChartError with every problem found, each with its line and column.
 * @throws LimitError if the text is larger than `limits.chartBytes`.
 */
export function readYaml(text: string, options: ReadOptions = {}): ReadResult {
  const bytes = measureChartText('readYaml', text, options);
  const lines = new LineCounter();
  const reading = new Reading(options, lines);
  reading.spendBytes(0, bytes);
  // The parser does not take a lone carriage return for a line end, as YAML does.
  const document = parseDocument(reading, text.replace(/\r\n?/g, '\n'), lines);
  return readTree(reading, yamlTree(reading, document));
}
