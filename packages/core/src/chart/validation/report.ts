import type { Diagnostic, SourcePlace } from '../diagnostic.js';
import { didYouMean } from '../did-you-mean.js';

/** Finds where an object of the chart was written. `field` is a key of that object, such as `targets`. */
export type Locate = (node: object, field?: string) => SourcePlace | undefined;

/** An object of the chart, and perhaps one of its fields. */
export type Subject = readonly [node: object, field?: string];

/** Each suggestion scans all candidates, so their number is bounded to keep validation linear. */
const MAX_SUGGESTIONS = 100;

/** Collects the problems of one chart. */
export class Report {
  readonly diagnostics: Diagnostic[] = [];
  readonly #locate: Locate | undefined;
  #suggestionsLeft = MAX_SUGGESTIONS;
  /** The state being checked. A problem that has no line names it instead. */
  stateId: string | undefined;

  constructor(locate: Locate | undefined) {
    this.#locate = locate;
  }

  error(subject: Subject, code: string, message: string): void {
    this.#add('error', subject, code, message);
  }

  warning(subject: Subject, code: string, message: string): void {
    this.#add('warning', subject, code, message);
  }

  suggest(word: string, candidates: Iterable<string>): string {
    return this.#suggestionsLeft-- > 0 ? didYouMean(word, candidates) : '';
  }

  #add(severity: Diagnostic['severity'], [node, field]: Subject, code: string, text: string): void {
    const place = this.#locate?.(node, field);
    const message = place || this.stateId === undefined ? text : `in state ${quote(this.stateId)}: ${text}`;
    this.diagnostics.push({ ...(place ?? { line: 0, column: 0 }), severity, code, message });
  }
}

/** A piece of the chart as a message shows it: short, on one line, and inert in a terminal. */
export function quote(text: string): string {
  const shown = text.length > 80 ? `${text.slice(0, 77)}...` : text;
  return `\`${shown.replace(/\p{Cc}/gu, ' ')}\``;
}
