import { type Diagnostic, NEWEST_RULES, type ReadOptions, type Rules, type SourcePlace } from '@vertep/core';
import type { XmlElement } from '../xml/tree.js';

/** The attributes whose names are not those of their fields in the chart model. */
const ATTRIBUTES_OF_FIELD = new Map([
  ['events', ['event']],
  ['targets', ['target', 'initial']],
  ['depth', ['type']],
  ['restartLimit', ['restart-limit']],
  ['restartWindow', ['restart-window']],
  ['restartBackoff', ['restart-backoff']],
]);

/** What is gathered while one file is read: its problems, and where each object of the chart came from. */
export class Reading {
  readonly diagnostics: Diagnostic[] = [];
  /** The problems of the charts that `src` names, each with its own file. */
  readonly included: Diagnostic[] = [];
  readonly options: ReadOptions;
  readonly rules: Rules;
  /** Whether the root is in no namespace, which lets its descendants be in none. */
  bare = false;
  readonly #text: string;
  readonly #origins = new Map<object, XmlElement>();
  #lineStarts: number[] | undefined;

  constructor(text: string, options: ReadOptions) {
    this.#text = text;
    this.options = options;
    this.rules = options.rules ?? NEWEST_RULES;
  }

  error(at: { offset: number }, code: string, message: string): undefined {
    this.diagnostics.push({ ...this.#placeOf(at.offset), severity: 'error', code, message });
  }

  warning(at: { offset: number }, code: string, message: string): undefined {
    this.diagnostics.push({ ...this.#placeOf(at.offset), severity: 'warning', code, message });
  }

  /** An object of the chart, without its undefined fields, remembered as coming from an element. */
  make<T extends object>(xml: XmlElement, fields: T): T {
    const node = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
    this.#origins.set(node, xml);
    return node;
  }

  /** Where an object of the chart, or one of its fields, was written. */
  locate(node: object, field = ''): SourcePlace | undefined {
    const xml = this.#origins.get(node);
    if (!xml) return undefined;
    const names = ATTRIBUTES_OF_FIELD.get(field) ?? [field.toLowerCase()];
    return this.#placeOf((xml.attributes.find(({ local }) => names.includes(local)) ?? xml).offset);
  }

  #placeOf(offset: number): SourcePlace {
    const starts = (this.#lineStarts ??= [
      0,
      ...Array.from(this.#text.matchAll(/\n/g), ({ index }) => index + 1),
    ]);
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    const { file } = this.options;
    return {
      ...(file === undefined ? {} : { file }),
      line: low + 1,
      column: offset - (starts[low] ?? 0) + 1,
    };
  }
}
