import { ChartError, LimitError, VertepError, type Chart } from '@vertep/core';
import type { Element } from './element.js';

/** Text with XML's line ends and without a byte order mark. */
export function normalizeText(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** The text of the file that `src` names, if it can be had. A script cannot do without it. */
export function loadText(element: Element, src: string): string | undefined {
  const { reading } = element;
  if (element.name === 'script' && !reading.options.readSource) {
    const message =
      'a script with `src` can be read only from a file; use `loadChart`, or write the script inline';
    return reading.error(element.at('src'), 'source-unavailable', message);
  }
  const text = attempt(element, () => reading.options.readSource?.(src));
  return text === undefined ? undefined : normalizeText(text).trim();
}

/** The chart that `src` names, if it can be had now. */
export function loadChart(element: Element, src: string): Chart | undefined {
  const result = attempt(element, () => element.reading.options.readChart?.(src));
  for (const warning of result?.warnings ?? []) element.reading.included.push(warning);
  return result?.chart;
}

function attempt<T>(element: Element, load: () => T): T | undefined {
  try {
    return load();
  } catch (error) {
    if (!(error instanceof VertepError) || error instanceof LimitError) throw error;
    const { reading } = element;
    const optional = element.name !== 'script';
    if (error instanceof ChartError) {
      for (const diagnostic of error.diagnostics) reading.included.push(diagnostic);
    } else if (optional && error.code === 'source-not-found') {
      reading.warning(element.at('src'), error.code, error.message);
    } else if (!optional || error.code !== 'source-deferred') {
      reading.error(element.at('src'), error.code, error.message);
    }
    return undefined;
  }
}
