import {
  type Chart,
  ChartError,
  type DataDeclaration,
  type ScriptAction,
  VertepError,
  quote,
} from '@vertep/core';
import type { Tree } from '../tree/tree.js';
import type { Reading } from '../tree/reading.js';
import { expressionOf, fieldsOf, inlineOf, namedValues, required, textOf } from './values.js';

/** Reads variables, with the files that they name. */
export function readData(reading: Reading, tree: Tree | undefined): DataDeclaration[] {
  return namedValues(reading, tree, 'variable').map(({ key, name, fields }) => {
    const data: DataDeclaration = {
      id: name,
      expr: expressionOf(reading, fields.expr),
      src: textOf(reading, fields.src),
      content: inlineOf(reading, fields.content),
    };
    // A `src` beside another value is left for validation to report.
    if (fields.src && data.src !== undefined && (data.expr ?? data.content) === undefined) {
      data.content = loadText(reading, fields.src, data.src, 'may-be-missing');
      if (data.content !== undefined) data.src = undefined;
    }
    return reading.made(data, key.at, fields);
  });
}

/** Reads a script, from its file if it names one. */
export function readScript(reading: Reading, tree: Tree): ScriptAction {
  const source = tree.kind === 'mapping' ? loadScript(reading, tree) : textOf(reading, tree);
  return reading.made<ScriptAction>({ kind: 'script', source: source ?? '' }, tree.at);
}

function loadScript(reading: Reading, tree: Tree): string | undefined {
  const src = textOf(reading, required(reading, tree, fieldsOf(reading, tree, 'script'), 'src'));
  if (src === undefined) return undefined;
  if (reading.options.readSource) return loadText(reading, tree, src, 'needed');
  const message = `${quote(src)} cannot be read from here; load the chart with \`loadChart\`, or write the script inline`;
  return reading.error(tree.at, 'source-unavailable', message);
}

function loadText(
  reading: Reading,
  tree: Tree,
  src: string,
  need: 'needed' | 'may-be-missing',
): string | undefined {
  const text = attempt(reading, tree, need, () => reading.options.readSource?.(src));
  if (text !== undefined) reading.spendBytes(tree.at, new TextEncoder().encode(text).length);
  return text?.replace(/\r\n?/g, '\n').trim();
}

/** The chart that an invoke names, if it can be had now. */
export function loadChart(reading: Reading, tree: Tree, src: string): Chart | undefined {
  const result = attempt(reading, tree, 'may-be-missing', () => reading.options.readChart?.(src));
  reading.add(result?.warnings ?? []);
  return result?.chart;
}

function attempt<T>(
  reading: Reading,
  { at }: Tree,
  need: 'needed' | 'may-be-missing',
  load: () => T,
): T | undefined {
  try {
    return load();
  } catch (error) {
    if (!(error instanceof VertepError)) throw error;
    const { code, message } = error;
    if (error instanceof ChartError) reading.add(error.diagnostics);
    else if (need === 'may-be-missing' && code === 'source-not-found') reading.warning(at, code, message);
    else if (need === 'needed' || code !== 'source-deferred') reading.error(at, code, message);
    return undefined;
  }
}
