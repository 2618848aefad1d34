import { VertepError, encodeTree, isPlain } from '@vertep/core';
import { changesBetween } from '@vertep/typed';
import type { Fields } from '../machine/internals.js';
import { isSame, storedFields } from './stored-form.js';

/**
 * The encoded changes that make a chart's data hold a context.
 * @param fieldCount How many fields the data has.
 */
export function contextChanges(data: Fields, fieldCount: number, context: Fields): readonly string[] {
  if (Array.isArray(context) || !isPlain(context))
    throw new VertepError('invalid-data', 'the context must be a plain object');
  return (
    changedNumbers(data, fieldCount, context) ??
    changesBetween(data, storedFields(context, data))?.texts ??
    []
  );
}

/** Many turns change only numbers and flags at the top, or nothing. That needs no copy. Any other gives undefined. */
function changedNumbers(data: Fields, fieldCount: number, context: Fields): string[] | undefined {
  const texts: string[] = [];
  let count = 0;
  for (const key in context) {
    const value = context[key];
    if (!Object.hasOwn(data, key)) return undefined;
    count++;
    if (isSame(data[key], value)) continue;
    if (typeof value !== 'number' && typeof value !== 'boolean') return undefined;
    texts.push(`["=",${encodeTree(value)},${JSON.stringify(key)}]`);
  }
  return count === fieldCount ? texts : undefined;
}
