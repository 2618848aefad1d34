import { parseExpressionAt } from 'acorn';
import { isObject, operand, toNumber, toText } from '../environment/conversion.js';
import { isAscii, recordedJson } from '../environment/recorded.js';
import { type Callable, invoke } from '../environment/twins.js';
import { type Original, type Override, type Overrides, overriding } from './override.js';

/** Whether a value is a regular expression, as the methods of text judge it. */
export function isPattern(value: unknown): value is RegExp {
  return isObject(value) && Boolean(Reflect.get(value, Symbol.match) ?? value instanceof RegExp);
}

/** `new RegExp`. It refuses the syntax that only newer engines know. */
export function makePattern([source, flags]: unknown[], target: unknown = RegExp): RegExp {
  const text = source === undefined || source instanceof RegExp ? source : textOf(source);
  const pattern = Reflect.construct(RegExp, [text, operand(flags)], target as Callable) as RegExp;
  if (pattern.flags.includes('v') || /\(\?[^:=!]/.test(pattern.source))
    parseExpressionAt(`/${pattern.source}/${pattern.flags}`, 0, { ecmaVersion: 2023 });
  return pattern;
}

function textOf(source: unknown): string {
  return toText(isPattern(source) ? source.source : source);
}

/** A loop over the matches of one text asks about it again and again. */
let lastChecked = { text: '', isAscii: true };

function readsUnicodeTables(pattern: unknown, text: string): pattern is RegExp {
  if (!(pattern instanceof RegExp)) return false;
  if (!pattern.ignoreCase && !(pattern.unicode && /\\p\{/i.test(pattern.source))) return false;
  if (lastChecked.text !== text) lastChecked = { text, isAscii: isAscii(text) };
  return !lastChecked.isAscii;
}

type Span = [start: number, end: number] | null | undefined;

/** A regular expression whose matches are recorded, as the spans of their groups. Every other method calls `exec`. */
class RecordedPattern extends RegExp {
  #finder: RegExp | undefined;

  override exec(text: string): RegExpExecArray | null {
    const from = toNumber(this.lastIndex);
    const found = recordedJson<[Span[], [string, Span][]?] | null>(() => {
      this.#finder ??= new RegExp(this.source, this.hasIndices ? this.flags : `${this.flags}d`);
      this.#finder.lastIndex = from;
      const spans = this.#finder.exec(text)?.indices;
      if (!spans) return null;
      return spans.groups ? [spans, Object.entries(spans.groups)] : [spans];
    });
    if (this.global || this.sticky) this.lastIndex = found?.[0][0]?.[1] ?? 0;
    if (!found) return null;
    const [spans, named] = found;
    const shaped = (show: (span: Span) => unknown, extras?: object): unknown[] => {
      const pairs = named?.map(([name, span]) => [name, show(span)]);
      const groups: unknown = pairs && Object.setPrototypeOf(Object.fromEntries(pairs), null);
      return Object.assign(spans.map(show), extras, { groups });
    };
    const match = shaped((span) => (span ? text.slice(...span) : undefined), {
      index: spans[0]![0],
      input: text,
    });
    if (this.hasIndices) Object.assign(match, { indices: shaped((span) => span ?? undefined) });
    return match as RegExpExecArray;
  }
}

/** Uses a pattern on a text, through a recorded copy if the result may follow the engine's version of Unicode. */
function using(pattern: unknown, text: string, use: (pattern: unknown) => unknown): unknown {
  if (!readsUnicodeTables(pattern, text)) return use(pattern);
  const copy = new RecordedPattern(pattern);
  copy.lastIndex = pattern.lastIndex;
  const result = use(copy);
  if (pattern.lastIndex !== copy.lastIndex) pattern.lastIndex = copy.lastIndex;
  return result;
}

/** Splitting tries a match at every position, so its whole result is the shorter record. */
function recordedSplit(pattern: RegExp, text: string, limit: unknown): unknown {
  const [copy, count] = [new RegExp(pattern), limit === undefined ? undefined : toNumber(limit)];
  return recordedJson(() => text.split(copy, count)).map((part) => part ?? undefined);
}

function replacement(value: unknown): unknown {
  if (typeof value !== 'function') return operand(value);
  return (...values: unknown[]) => operand(invoke(value, undefined, values));
}

/** Whether the host would hand the work to a method of this value, and not turn it into text. */
function handles(value: unknown, method: symbol): boolean {
  return isObject(value) && (Reflect.get(value, method) ?? undefined) !== undefined;
}

function searching(method: symbol, flags?: string): Override {
  return (text: string, [value], original) => {
    const pattern = handles(value, method) ? value : makePattern([value, flags]);
    return using(pattern, text, (each) => original(text, [each]));
  };
}

/** The built-ins that match regular expressions. */
export const PATTERNS: Overrides = [
  ...overriding(String.prototype, {
    match: searching(Symbol.match),
    matchAll: searching(Symbol.matchAll, 'g'),
    search: searching(Symbol.search),
    'replace replaceAll': (text: string, [value, by], original) =>
      using(handles(value, Symbol.replace) ? value : operand(value), text, (pattern) =>
        original(text, [pattern, replacement(by)]),
      ),
    split: (text: string, [value, limit], original) =>
      readsUnicodeTables(value, text)
        ? recordedSplit(value, text, limit)
        : original(text, [handles(value, Symbol.split) ? value : operand(value), limit]),
  }),
  ...(['exec', 'test', Symbol.match, Symbol.matchAll, Symbol.replace, Symbol.search] as const).flatMap(
    (key) =>
      overriding(RegExp.prototype, {
        [key]: (pattern: unknown, [value, by]: unknown[], original: Original) => {
          const text = toText(value);
          return using(pattern, text, (each) =>
            key === 'exec' && each instanceof RecordedPattern
              ? each.exec(text)
              : original(each, [text, replacement(by)]),
          );
        },
      }),
  ),
  ...overriding(RegExp.prototype, {
    [Symbol.split]: (pattern: unknown, [value, limit], original) => {
      const text = toText(value);
      if (readsUnicodeTables(pattern, text)) return recordedSplit(pattern, text, limit);
      return original(pattern, [text, limit]);
    },
  }),
];
