import { VertepError } from '../errors.js';
import type { Chart } from './model.js';

/** A place in a chart file. Lines and columns count from 1. */
export interface SourcePlace {
  file?: string;
  line: number;
  column: number;
}

/** One problem in a chart. A chart that has no text has line and column 0. */
export interface Diagnostic extends SourcePlace {
  severity: 'error' | 'warning';
  code: string;
  /** What is wrong, and the likely mend. */
  message: string;
}

/** What a reader gives for a chart that it accepts. */
export interface ReadResult {
  chart: Chart;
  warnings: Diagnostic[];
}

/** A diagnostic on one line, as compilers print them. */
export function formatDiagnostic({ file, line, column, severity, message }: Diagnostic): string {
  const place = [file, line > 0 ? `${line}:${column}` : undefined].filter(Boolean).join(':');
  return `${place ? `${place}: ` : ''}${severity}: ${message}`;
}

/** A chart was refused. */
export class ChartError extends VertepError {
  /** Every problem found, in file order. */
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super('invalid-chart', diagnostics.map(formatDiagnostic).join('\n'));
    this.diagnostics = diagnostics;
  }
}
