import type { ReadOptions, ReadResult } from '@vertep/core';
import { LineCounter } from 'yaml';
import { yamlTree } from '../tree/from-yaml.js';
import { parseDocument } from '../tree/parse.js';
import { readTree } from './chart.js';
import { Reading } from './reading.js';

/** Reads a chart from YAML or JSON. Throws a `ChartError` that lists every problem with its line and column. */
export function readYaml(text: string, options: ReadOptions = {}): ReadResult {
  const lines = new LineCounter();
  const reading = new Reading(options, lines);
  reading.spendText(0, text);
  // The parser does not take a lone carriage return for a line end, as YAML does.
  const document = parseDocument(reading, text.replace(/\r\n?/g, '\n'), lines);
  return readTree(reading, yamlTree(reading, document));
}
