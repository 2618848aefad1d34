import type { Place } from '../parts/navigation.js';
import type { Fields } from '../server/api.js';

/** How a variable is compared, with the sign that the page shows for it. */
export const COMPARISONS = { eq: '=', gt: '>', gte: '≥', lt: '<', lte: '≤' } as const;

/** A condition on a variable. The value is the text that was typed. */
export type Condition = [name: string, comparison: keyof typeof COMPARISONS, text: string];

/** The conditions in a link. What cannot be read is an error, since to drop it would widen a list that can be erased. */
export function conditionsOf({ where }: Place['fields']): Condition[] {
  const conditions: unknown = JSON.parse(where || '[]');
  const isCondition = (each: unknown): boolean =>
    Array.isArray(each) &&
    each.length === 3 &&
    each.every((part) => typeof part === 'string') &&
    Object.hasOwn(COMPARISONS, each[1]!);
  if (Array.isArray(conditions) && conditions.every(isCondition)) return conditions as Condition[];
  throw new SyntaxError('The conditions in this link are damaged.');
}

/** The chosen columns in a link. */
export function columnsOf({ columns }: Place['fields']): string[] {
  return columns ? columns.split(',') : [];
}

/** What `/v1/find` and `/v1/count` select by, for the search in a link. */
export function filterOf(fields: Place['fields']): Fields {
  const { type, state, status, key, idleFor, inStateFor, asOf } = fields;
  const where = new Map<string, object>();
  for (const [name, comparison, text] of conditionsOf(fields))
    where.set(name, {
      ...where.get(name),
      ...(comparison === 'eq' ? { in: [valueOf(text)] } : { [comparison]: valueOf(text) }),
    });
  return {
    type,
    inState: state,
    status,
    keySearch: key?.trim(),
    idleForMs: idleFor,
    enteredBefore: state && inStateFor && Math.max(0, (Number(asOf) || Date.now()) - Number(inStateFor)),
    asOf,
    where: where.size > 0 ? JSON.stringify(Object.fromEntries(where)) : undefined,
  };
}

/** A number, `true`, `false`, `null`, a date or quoted text is read as that. Anything else is text. */
function valueOf(text: string): unknown {
  if (/^-?[1-9]\d{15,}$/.test(text)) return { $bigint: text };
  if (/^\d{4}-\d\d-\d\d([T ][\d:.]+(Z|[+-][\d:]+)?)?$/.test(text) && !Number.isNaN(Date.parse(text)))
    return { $date: new Date(text).toISOString() };
  try {
    const value: unknown = JSON.parse(text);
    // An id such as `12e4567` parses as Infinity, which JSON would send as `null`.
    const isInfinite = typeof value === 'number' && !Number.isFinite(value);
    return isInfinite || (typeof value === 'object' && value !== null) ? text : value;
  } catch {
    return text;
  }
}
