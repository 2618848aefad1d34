import { isPlain } from '@vertep/core';
import { mistake } from './gathering.js';

/** A part of a definition. What is not understood here is passed on, for `defineChart` to check. */
export type Part = Record<string, unknown>;

export function isPart(value: unknown): value is Part {
  return typeof value === 'object' && value !== null && isPlain(value);
}

/** Translates one item, or each of a list. */
export function each(value: unknown, at: string, translate: (item: unknown, at: string) => unknown): unknown {
  if (value === undefined || value === null) return value;
  if (!Array.isArray(value)) return translate(value, at);
  return value.map((item, index) => translate(item, `${at}[${index}]`));
}

/** A copy of a part, in which those of these keys that it has are translated. */
export function withKeys(
  part: Part,
  at: string,
  translators: Record<string, (value: unknown, at: string) => unknown>,
): Part {
  const copy = { ...part };
  for (const [key, translate] of Object.entries(translators))
    if (copy[key] !== undefined) copy[key] = translate(copy[key], at ? `${at}.${key}` : key);
  return copy;
}

/** Translates the values of a mapping whose keys are the user's own. */
export function eachValue(
  value: unknown,
  at: string,
  translate: (item: unknown, at: string) => unknown,
): unknown {
  if (!isPart(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, translate(item, `${at}.${key}`)]),
  );
}

/** Refuses the keys that only a chart with code in strings can have. Each comes with what to do instead. */
export function refuseKeys(part: Part, at: string, mends: Record<string, string>): void {
  for (const [key, mend] of Object.entries(mends)) {
    if (part[key] !== undefined)
      throw mistake(
        at ? `${at}.${key}` : key,
        'unknown-key',
        `a typed chart has no \`${key}\` here; ${mend}`,
      );
  }
}

/** Moves a value to the key that `defineChart` has for it. */
export function moveKey(part: Part, at: string, from: string, to: string, value: unknown): void {
  if (part[to] !== undefined)
    throw mistake(
      at,
      'conflicting-attributes',
      `\`${from}\` and \`${to}\` cannot be used together; remove one`,
    );
  delete part[from];
  part[to] = value;
}
