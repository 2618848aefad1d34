import { LimitError, type ReadOptions, type ReadResult, VertepError } from '@vertep/core';
import { LineCounter } from 'yaml';
import { yamlTree } from '../tree/from-yaml.js';
import { parseDocument } from '../tree/parse.js';
import { readTree } from './chart.js';
import { Reading } from './reading.js';

/**
 * Reads a chart from YAML or JSON.
 *
 * @throws ChartError with every problem found, each with its line and column.
 * @throws LimitError if the text is larger than `limits.chartBytes`.
 */
export function readYaml(text: string, options: ReadOptions = {}): ReadResult {
  if (typeof text !== 'string')
    throw new VertepError(
      'invalid-argument',
      "readYaml takes text. Read a file as 'utf8', or use loadChart.",
    );
  const lines = new LineCounter();
  const reading = new Reading(options, lines);
  const { chartBytes } = reading.limits;
  const bytes = text.length > chartBytes ? text.length : new TextEncoder().encode(text).length;
  if (bytes > chartBytes) {
    const message = `${options.file ?? 'The chart'} is larger than the limit of ${chartBytes} bytes; split it, or raise \`limits.chartBytes\`.`;
    throw new LimitError('chartBytes', message);
  }
  reading.spendBytes(0, bytes);
  // The parser does not take a lone carriage return for a line end, as YAML does.
  const document = parseDocument(reading, text.replace(/\r\n?/g, '\n'), lines);
  return readTree(reading, yamlTree(reading, document));
}
