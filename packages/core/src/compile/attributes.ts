import { isBlank, parseDuration } from '../chart/index.js';
import type { ChartCode, Scope } from '../datamodel/datamodel.js';
import { ActionError } from '../execution/action-error.js';

/** Where a piece of code stands. Top-level code has no state. */
export interface Site {
  code: ChartCode;
  stateId: string | undefined;
}

/** A compiled expression. */
export type Evaluate<T = unknown> = (scope: Scope) => T;

/** Compiles an element as if those of its optional attributes that are blank had been left out. */
export function withoutBlanks<Element extends object, Context extends Scope, Result>(
  element: Element,
  optional: readonly (keyof Element)[],
  compile: (element: Element) => (context: Context) => Result,
): (context: Context) => Result {
  const asWritten = compile(element);
  const blanks = optional.filter((field) => isBlank(element[field] as string | undefined));
  if (blanks.length === 0) return asWritten;
  const cleaned = compile({ ...element, ...Object.fromEntries(blanks.map((field) => [field, undefined])) });
  return (context) => (context.rules.blankAttributes ? cleaned : asWritten)(context);
}

/** The value of a pair of attributes such as `event` and `eventexpr`, or undefined if neither is written. */
export function compileAttribute(
  { code }: Site,
  literal: string | undefined,
  expr: string | undefined,
): Evaluate | undefined {
  if (expr !== undefined) return code.expression(expr);
  return literal === undefined ? undefined : () => literal;
}

/** The same, for an attribute whose value must be a string. */
export function compileText(
  site: Site,
  name: string,
  literal: string | undefined,
  expr: string | undefined,
): Evaluate<string | undefined> {
  if (expr === undefined) return () => literal;
  const evaluate = site.code.expression(expr);
  return (scope) => {
    const value = evaluate(scope);
    if (typeof value === 'string') return value;
    throw new ActionError(
      'not-a-string',
      `${name}expr \`${expr}\` must give a string, but its type is ${typeof value}`,
    );
  };
}

/** The same, for a duration in milliseconds. A negative one is a deadline that has passed, and counts as zero. */
export function compileDuration(
  site: Site,
  name: string,
  literal: string | undefined,
  expr?: string,
): Evaluate<number | undefined> {
  const fixedMs = expr === undefined && literal !== undefined ? parseDuration(literal) : undefined;
  const evaluate = compileAttribute(site, literal, expr);
  if (!evaluate || fixedMs !== undefined) return () => fixedMs;
  return (scope) => {
    const value = evaluate(scope);
    const ms = typeof value === 'string' ? millisecondsOf(value, scope) : value;
    if (typeof ms === 'number' && ms <= 0 && scope.rules.pastDelays) return 0;
    if (typeof ms === 'number' && ms >= 0 && ms <= Number.MAX_SAFE_INTEGER) return ms;
    throw new ActionError(
      'invalid-duration',
      `the ${name} \`${expr ?? literal}\` is not a duration; give milliseconds, or text such as 1.5s or 10min`,
    );
  };
}

function millisecondsOf(text: string, { rules }: Scope): number | undefined {
  const ms = parseDuration(rules.pastDelays ? text.replace(/^\s*-/, '') : text);
  return ms && text.includes('-') ? -ms : ms;
}
