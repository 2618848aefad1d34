import { operand, toText } from '../environment/conversion.js';
import { settingsOf } from '../environment/intl.js';
import { isAscii, recorded } from '../environment/recorded.js';
import { type Override, type Overrides, overriding } from './override.js';
import { isPattern } from './patterns.js';

/** Printable ASCII without the capitals, in the order of English collation. */
const COLLATION = ' _-,;:!?.\'"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz';
const PRINTABLE = /^[ -~]*$/;

/** Letters decide before their case does, and then a small letter comes first. */
function compareAscii(left: string, right: string): number {
  const [first, second] = [left.toLowerCase(), right.toLowerCase()];
  for (let index = 0; index < first.length && index < second.length; index++) {
    if (first[index] !== second[index])
      return Math.sign(COLLATION.indexOf(first[index]!) - COLLATION.indexOf(second[index]!));
  }
  if (left.length !== right.length) return Math.sign(left.length - right.length);
  return left === right ? 0 : left > right ? -1 : 1;
}

function changeCase(name: 'toLowerCase' | 'toUpperCase'): Override {
  return (text: string) => (isAscii(text) ? text[name]() : recorded(() => text[name]()));
}

function changeLocaleCase(name: 'toLowerCase' | 'toUpperCase'): Override {
  return (text, [locale], original) => {
    if (locale === undefined) return changeCase(name)(text, [], original);
    const [locales] = settingsOf(name, locale, undefined);
    return recorded(() => original(text, [locales]) as string);
  };
}

/** The built-ins that read Unicode's tables. Their receiver has been made text already. */
export const TEXT: Overrides = [
  ...overriding(String.prototype, {
    toLowerCase: changeCase('toLowerCase'),
    toUpperCase: changeCase('toUpperCase'),
    toLocaleLowerCase: changeLocaleCase('toLowerCase'),
    toLocaleUpperCase: changeLocaleCase('toUpperCase'),
    normalize(text: string, [value]) {
      const form = value === undefined ? undefined : toText(value);
      return isAscii(text) ? text.normalize(form) : recorded(() => text.normalize(form));
    },
    localeCompare(text: string, [value, locale = 'en', options]) {
      const other = toText(value);
      const isPlain = (locale === 'en' || locale === 'en-US') && options === undefined;
      if (isPlain && PRINTABLE.test(text) && PRINTABLE.test(other)) return compareAscii(text, other);
      const settings = settingsOf('localeCompare', locale, options);
      return recorded(() => text.localeCompare(other, ...settings));
    },
    // The host must see a regular expression to refuse it.
    'endsWith includes startsWith': (text, [part, position], original) =>
      original(text, [isPattern(part) ? part : operand(part), position]),
  }),
  ...overriding(String, {
    raw: (_, [strings, ...values], original) => {
      const raw = Array.from((strings as { raw: unknown[] }).raw, operand);
      return original(undefined, [{ raw }, ...values]);
    },
  }),
];
