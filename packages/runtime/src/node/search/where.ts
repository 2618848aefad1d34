import { checkOptionNames, invalidArgument, kindOf } from '@vertep/core';
import { type Condition, justAbove, LAST_ENTRY, type Scalar, sharesSortKey, sortKey } from '@vertep/store';
import { timeOf } from '../../common/time-of.js';
import type { Comparison, Where } from './query.js';

const MAX_VARIABLES = 16;
const LONGEST_NAME = 1000;
const MAX_VALUES = 1000;
const BOUNDS = ['gt', 'gte', 'lt', 'lte'] as const;

type Bound = [name: (typeof BOUNDS)[number], value: Scalar];

/** What a query asks of one variable. */
export interface VariableTest {
  /** What the store can tell. It passes every actor that the test does. */
  condition: Condition;
  /** Set if the condition passes other actors too: the test itself. */
  exactly: ((value: unknown) => boolean) | undefined;
}

/** Checks a `where`, and gives its tests. */
export function testsOf(where: Where): VariableTest[] {
  if (!isPlain(where))
    throw invalidArgument(`\`where\` is an object, such as { amount: { gt: 100 } }, not ${kindOf(where)}.`);
  const entries = Object.entries(where);
  if (entries.length > MAX_VARIABLES)
    throw invalidArgument(`\`where\` can test at most ${MAX_VARIABLES} variables.`);
  return entries.map(([name, wanted]) => {
    if (!isVariableName(name))
      throw invalidArgument(
        `The keys of \`where\` are names of variables, of 1 to ${LONGEST_NAME} characters.`,
      );
    if (!isPlain(wanted))
      return testOf(name, [wanted === null ? null : operand(`where.${name}`, wanted)], []);
    const comparison = wanted as Comparison;
    checkOptionNames(`where.${name}`, comparison, [...BOUNDS, 'in']);
    const bounds = BOUNDS.filter((bound) => comparison[bound] !== undefined).map((bound): Bound => [
      bound,
      operand(`where.${name}.${bound}`, comparison[bound]),
    ]);
    return testOf(name, comparison.in === undefined ? undefined : operands(name, comparison.in), bounds);
  });
}

/** Whether a query can name a variable so. */
export function isVariableName(name: unknown): boolean {
  return typeof name === 'string' && name !== '' && name.length <= LONGEST_NAME && name !== LAST_ENTRY;
}

function testOf(name: string, values: (Scalar | null)[] | undefined, bounds: Bound[]): VariableTest {
  const kinds = new Set(bounds.map(([, value]) => kindLetter(value)!));
  if (kinds.size > 1)
    throw invalidArgument(`The bounds of \`where.${name}\` are of different kinds, so nothing could match.`);
  const isWithin = (value: unknown): boolean => bounds.every((bound) => meets(value, bound));
  if (values) {
    const allowed = values.filter(isWithin);
    const scalars = allowed.filter((value) => value !== null);
    const orAbsent = scalars.length < allowed.length;
    const exactly = (value: unknown): boolean =>
      value === null || value === undefined
        ? orAbsent
        : scalars.some((scalar) => meets(value, ['gte', scalar]) && meets(value, ['lte', scalar]));
    return {
      condition: { name, keys: [...new Set(scalars.map((value) => sortKey(value)!))], orAbsent },
      exactly: orAbsent || scalars.some(sharesSortKey) ? exactly : undefined,
    };
  }
  const [kind] = kinds;
  if (!kind)
    throw invalidArgument(`\`where.${name}\` tests nothing. Give a value, or gt, gte, lt, lte or in.`);
  let [from, below] = [kind, String.fromCharCode(kind.charCodeAt(0) + 1)];
  for (const [bound, value] of bounds) {
    const includesKey = bound.endsWith('e') || sharesSortKey(value);
    const isLower = bound.startsWith('g');
    const end = includesKey === isLower ? sortKey(value)! : justAbove(sortKey(value)!);
    if (isLower && end > from) from = end;
    if (!isLower && end < below) below = end;
  }
  const isExact = !bounds.some(([, value]) => sharesSortKey(value));
  return { condition: { name, from, below }, exactly: isExact ? undefined : isWithin };
}

function meets(value: unknown, [bound, limit]: Bound): boolean {
  if (kindLetter(value) !== kindLetter(limit)) return false;
  const own = value as Scalar;
  return { gt: own > limit, gte: own >= limit, lt: own < limit, lte: own <= limit }[bound];
}

/** The letter that a value's sort key begins with, if it has one. */
function kindLetter(value: unknown): string | undefined {
  if (typeof value === 'object') return Number.isFinite(timeOf(value)) ? 'd' : undefined;
  if (typeof value === 'number' || typeof value === 'bigint') return Number.isNaN(value) ? undefined : 'n';
  return typeof value === 'string' ? 's' : typeof value === 'boolean' ? 'b' : undefined;
}

function operand(place: string, value: unknown): Scalar {
  if (kindLetter(value)) return value as Scalar;
  const given = Number.isNaN(value) ? 'NaN' : value instanceof Date ? 'an invalid Date' : kindOf(value);
  const hint = Array.isArray(value) ? ' For one of several values, use { in: [...] }.' : '';
  throw invalidArgument(
    `\`${place}\` must be a number, BigInt, string, Date or boolean, not ${given}.${hint}`,
  );
}

function operands(name: string, values: unknown): (Scalar | null)[] {
  if (!Array.isArray(values) || values.length > MAX_VALUES)
    throw invalidArgument(`\`where.${name}.in\` is an array of at most ${MAX_VALUES} values.`);
  return Array.from(values, (value, index) =>
    value === null ? null : operand(`where.${name}.in[${index}]`, value),
  );
}

function isPlain(value: unknown): boolean {
  return Object.prototype.toString.call(value) === '[object Object]';
}
