import { decodeValue, encodeValue } from '@vertep/core';
import { isObject, toPrimitive, toText } from './conversion.js';
import { recordedJson } from './recorded.js';
import { running } from './running.js';
import type { Callable } from './twins.js';

/** A locale list and options that are plain data, so that the host can read them without running chart code. */
export type Settings = [locales: string[], options: Record<string, unknown>];

/** Checks and copies the arguments of something that formats. The host's own locale and zone are never used. */
export function settingsOf(name: string, locale: unknown, options: unknown, needsZone = false): Settings {
  const locales = Array.isArray(locale) ? locale.map(toText) : locale === undefined ? [] : [toText(locale)];
  if (locales.length === 0)
    throw new TypeError(`Without a locale, ${name} depends on the machine. Pass one, such as 'en-US'.`);
  const copy = Object.fromEntries(
    Object.entries(options ?? {}).map(([key, value]) => [key, plainOption(value)]),
  );
  if (needsZone && copy.timeZone === undefined)
    throw new TypeError(
      `Without a time zone, ${name} depends on the machine. Pass one, such as { timeZone: 'UTC' }.`,
    );
  // For a language that it does not know, the host would fall back on its own.
  return [[...locales, 'en'], copy];
}

function plainOption(value: unknown): unknown {
  return isObject(value) || typeof value === 'symbol' ? toText(value) : value;
}

const FORMATS = 'format formatToParts formatRange formatRangeToParts';
const METHODS = {
  Collator: 'compare',
  DateTimeFormat: FORMATS,
  DisplayNames: 'of',
  ListFormat: 'format formatToParts',
  NumberFormat: FORMATS,
  PluralRules: 'select selectRange',
  RelativeTimeFormat: 'format formatToParts',
};
type Name = keyof typeof METHODS;

type Recipe = [name: Name, locales: string[], options: object];
const recipes = new WeakMap<object, Recipe>();

/** Text from which `formatterFrom` makes a formatter like this one, if it is one. */
export function formatterText(value: object): string | undefined {
  return recipes.has(value) ? encodeValue(recipes.get(value)) : undefined;
}

/** The inverse of `formatterText`. */
export function formatterFrom(text: string): object {
  const [name, locales, options] = decodeValue(text) as Recipe;
  return (Reflect.get(ChartIntl, name) as Callable)(locales, options) as object;
}

function plainArguments(name: Name, method: string, values: unknown[]): unknown[] {
  if (name === 'ListFormat' && isObject(values[0])) {
    // The host refuses any item that is not text.
    return [Array.from(values[0] as unknown[], (item) => (isObject(item) ? null : item))];
  }
  if (name === 'DateTimeFormat' && !method.includes('Range') && values[0] === undefined)
    return [running.scope.time];
  const hint = name === 'Collator' || name === 'DisplayNames' ? 'string' : 'number';
  return values.slice(0, 2).map((value) => toPrimitive(value, hint));
}

/**
 * A formatter holds only its settings, and makes the host's when a result is first computed. So making one records
 * nothing, and replay needs no locale data.
 */
function formatterClass(name: Name): Callable {
  function Formatter(locale?: unknown, options?: unknown): object {
    const settings = settingsOf(`Intl.${name}`, locale, options, name === 'DateTimeFormat');
    let host: Record<string, Callable> | undefined;
    const formatter = Object.create((new.target ?? Formatter).prototype as object) as object;
    for (const method of [...METHODS[name].split(' '), 'resolvedOptions']) {
      const value = (...values: unknown[]): unknown => {
        const plain = plainArguments(name, method, values);
        return recordedJson(() => {
          host ??= Reflect.construct(Intl[name], settings) as Record<string, Callable>;
          return host[method]!(...plain);
        });
      };
      Object.defineProperty(formatter, method, { value });
    }
    if (new.target && new.target !== Formatter) return formatter;
    recipes.set(formatter, [name, settings[0].slice(0, -1), settings[1]]);
    return Object.freeze(formatter);
  }
  return Object.defineProperty(Formatter, 'name', { value: name });
}

/** `Intl` for charts. Every result is recorded. */
export const ChartIntl: object = Object.defineProperties(
  {},
  Object.fromEntries(Object.keys(METHODS).map((name) => [name, { value: formatterClass(name as Name) }])),
);
