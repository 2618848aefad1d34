import {
  ChartError,
  type Diagnostic,
  type Limits,
  type ReadOptions,
  type SourcePlace,
  didYouMean,
  limitsOf,
  quote,
} from '@vertep/core';
import type { LineCounter } from 'yaml';
import type { Place } from './tree.js';

/** A suggestion may scan every anchor, so their number is bounded to keep reading linear. */
const MAX_SUGGESTIONS = 100;

/** One reading of one chart: its options, its problems so far, and where each part of it was written. */
export class Reading {
  readonly options: ReadOptions;
  readonly limits: Limits;
  readonly #lines: LineCounter | undefined;
  /** Keyed by their text, since a problem under an anchor is met once for each alias. */
  readonly #diagnostics = new Map<string, Diagnostic>();
  readonly #places = new Map<object, { at: Place; fields: Record<string, { at: Place } | undefined> }>();
  #suggestions = 0;
  #bytes = 0;

  /** `lines` is absent when the chart is an object, whose problems are named by path. */
  constructor(options: ReadOptions, lines?: LineCounter) {
    this.options = options;
    this.limits = limitsOf(options.limits);
    this.#lines = lines;
  }

  error(at: Place, code: string, message: string): undefined {
    this.#addAt(at, 'error', code, message);
    return undefined;
  }

  warning(at: Place, code: string, message: string): void {
    this.#addAt(at, 'warning', code, message);
  }

  add(diagnostics: Diagnostic[]): void {
    for (const diagnostic of diagnostics) {
      const { file, line, column, message } = diagnostic;
      this.#diagnostics.set(`${file}:${line}:${column}:${message}`, diagnostic);
    }
  }

  suggest(word: string, candidates: Iterable<string>): string {
    return this.#suggestions++ < MAX_SUGGESTIONS ? didYouMean(word, candidates) : '';
  }

  /** Finishes a part of the model: drops its absent fields, and notes where it and they were written. */
  made<T extends object>(node: T, at: Place, fields: Record<string, { at: Place } | undefined> = {}): T {
    const part: Partial<T> = {};
    for (const key in node) if (node[key] !== undefined) part[key] = node[key];
    if (this.#lines) this.#places.set(part, { at, fields });
    return part as T;
  }

  locate(node: object, field?: string): SourcePlace | undefined {
    const places = this.#places.get(node);
    return places && this.#sourcePlace((field && places.fields[field]?.at) || places.at);
  }

  /** Counts the text, what its aliases repeat, and the files that it pulls in. */
  spendBytes(at: Place, bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes > this.limits.chartBytes) this.pastLimit(at, 'chartBytes');
  }

  pastLimit(at: Place, limit: 'chartBytes' | 'chartNesting'): never {
    const problem =
      limit === 'chartBytes' ? 'is larger, with all that it repeats or pulls in, than' : 'nests deeper than';
    const mend = `split it, or raise \`limits.${limit}\``;
    this.error(at, 'limit-exceeded', `the chart ${problem} the limit of ${this.limits[limit]}; ${mend}`);
    throw new ChartError(this.#sorted());
  }

  /** Throws if there is an error. Otherwise gives the warnings. */
  stopOnErrors(): Diagnostic[] {
    const diagnostics = this.#sorted();
    if (diagnostics.some(({ severity }) => severity === 'error')) throw new ChartError(diagnostics);
    return diagnostics;
  }

  #sorted(): Diagnostic[] {
    const isElsewhere = ({ file, line }: Diagnostic): number =>
      Number(line > 0 && file !== this.options.file);
    return [...this.#diagnostics.values()].sort(
      (a, b) =>
        isElsewhere(a) - isElsewhere(b) || (isElsewhere(a) ? 0 : a.line - b.line || a.column - b.column),
    );
  }

  #addAt(at: Place, severity: Diagnostic['severity'], code: string, text: string): void {
    const message = typeof at === 'string' && at ? `at ${quote(at.slice(-80))}: ${text}` : text;
    this.add([{ ...this.#sourcePlace(at), severity, code, message }]);
  }

  #sourcePlace(at: Place): SourcePlace {
    const { file } = this.options;
    const { line, col } =
      typeof at === 'number' && this.#lines ? this.#lines.linePos(at) : { line: 0, col: 0 };
    return file === undefined ? { line, column: col } : { file, line, column: col };
  }
}
