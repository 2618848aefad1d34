import { invalidArgument } from '../arguments.js';
import type { ReadResult } from '../chart/diagnostic.js';
import type { Datamodel } from '../datamodel/datamodel.js';
import { LimitError } from '../errors.js';
import { type Limits, limitsOf } from '../limits.js';
import { checkOptions } from '../check-options.js';
import * as option from '../option.js';
import type { Rules } from '../rules.js';

/** What every chart reader accepts. */
export interface ReadOptions {
  /** The name that diagnostics give for the text. */
  file?: string;
  limits?: Partial<Limits>;
  /** Parses the chart's code, so that a syntax error or an undeclared name is a warning at load. */
  datamodel?: Datamodel;
  /** Set by a host that replays an old entry, in which a chart was read. */
  rules?: Rules;
  /**
   * The text of the file that a `<data>` or `<script>` names. It throws a `VertepError` to refuse; with the
   * code `source-not-found`, a `<data>` keeps its `src`, as the Recommendation makes that a run-time error.
   */
  readSource?(src: string): string;
  /**
   * The chart that an `<invoke src>` names. It throws a `VertepError` to refuse; with the code
   * `source-not-found` (a warning) or `source-deferred` (a cycle, or no file), the `<invoke>` keeps its `src`.
   */
  readChart?(src: string): ReadResult;
}

/** The schemas of `ReadOptions`. */
export const READ_OPTIONS: option.Entries = {
  file: option.text,
  limits: option.anything,
  datamodel: option.anything,
  readSource: option.callback,
  readChart: option.callback,
  rules: option.anything,
};

/** Refuses what is not text, or is larger than `limits.chartBytes`. @returns Its size in bytes. */
export function measureChartText(call: string, text: string, options: ReadOptions): number {
  if (typeof text !== 'string')
    throw invalidArgument(`${call} takes text. Read a file as 'utf8', or use loadChart.`);
  checkOptions(call, options, READ_OPTIONS);
  const { chartBytes } = limitsOf(options.limits);
  const bytes = text.length > chartBytes ? text.length : new TextEncoder().encode(text).length;
  if (bytes <= chartBytes) return bytes;
  const message = `${options.file ?? 'The chart'} is larger than the limit of ${chartBytes} bytes; split it, or raise \`limits.chartBytes\`.`;
  throw new LimitError('chartBytes', message);
}
