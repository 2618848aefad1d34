import type { Diagnostic, SourcePlace } from '../chart/diagnostic.js';
import { didYouMean } from '../did-you-mean.js';

/** Finds where an object of the chart was written. `field` is a key of that object, such as `targets`. */
export type Locate = (node: object, field?: string) => SourcePlace | undefined;

/** An object of the chart, and perhaps one of its fields. */
export type Subject = readonly [node: object, field?: string];

/** Each suggestion scans all candidates, so their number is bounded to keep validation linear. */
const MAX_SUGGESTIONS = 100;

/** Where a reader found problems. A chart is plain data with no lines, so a later check of it looks them up here. */
const knownPlaces = new WeakMap<object, Map<string | undefined, SourcePlace>>();

/** Collects the problems of one chart. */
export class Report {
  readonly diagnostics: Diagnostic[] = [];
  readonly #locate: Locate | undefined;
  #suggestionsLeft = MAX_SUGGESTIONS;
  /** The state being checked. A problem that has no line names it instead. */
  stateId: string | undefined;
  /** The states that invoke the chart being checked, from the outermost. */
  readonly invokers: string[] = [];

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
    if (place) {
      knownPlaces.set(node, (knownPlaces.get(node) ?? new Map()).set(field, place));
      this.diagnostics.push({ ...place, severity, code, message: text });
      return;
    }
    const known = this.#locate ? undefined : knownPlaces.get(node)?.get(field);
    this.diagnostics.push({
      ...(known ?? { line: 0, column: 0 }),
      severity,
      code,
      message: this.#placed(text),
    });
  }

  #placed(text: string): string {
    const invoker = this.invokers.at(-1);
    const places = [
      ...(this.stateId === undefined ? [] : [`state ${quote(this.stateId)}`]),
      ...(invoker === undefined ? [] : [`the chart that ${quote(invoker)} invokes`]),
    ];
    return places.length === 0 ? text : `in ${places.join(' of ')}: ${text}`;
  }
}

/** A piece of the chart as a message shows it: short, on one line, and inert in a terminal. */
export function quote(text: string): string {
  const shown = text.length > 80 ? `${text.slice(0, 77)}...` : text;
  return `\`${shown.replace(/\p{Cc}/gu, ' ')}\``;
}
