import * as v from 'valibot';
import { invalidArgument, kindOf } from './arguments.js';
import { didYouMean } from './did-you-mean.js';
import { type Entries, anything, group, required } from './option.js';

/** Makes the error for bad options. `isValue` is false for a name that is unknown, or options that are no object. */
export type Refuse = (message: string, isValue: boolean) => Error;

/**
 * Refuses options that do not fit their valibot schemas, and a misspelt one: ignoring `dryRun`, say, would change
 * the store. A schema's message completes "must be …".
 *
 * @example
 * checkOptions('close', options, { drainMs: option.atLeast(0) });
 */
export function checkOptions(
  call: string,
  options: unknown,
  entries: Entries,
  refuse: Refuse = invalidArgument,
): void {
  const schema = required(group(entries));
  const [issue] =
    v.safeParse(schema, options === undefined ? {} : options, { abortEarly: true }).issues ?? [];
  if (!issue) return;
  const { message, input, expected } = issue;
  const path = v.getDotPath(issue);
  if (path === null) throw refuse(`${call} takes ${message}.`, false);
  if (expected === 'never') {
    const hint = didYouMean(String(input), message.split(', ')) || `. It takes ${message}.`;
    throw refuse(`${call} has no option \`${path}\`${hint}`, false);
  }
  throw refuse(`\`${path}\` of ${call} must be ${message}${insteadOf(issue)}.`, true);
}

/** Text is never quoted, since it may be a secret. An object of the wrong shape needs no mention. */
function insteadOf({ input, type }: v.BaseIssue<unknown>): string {
  if (typeof input === 'number') return `, not ${input}`;
  const isWrongKind = ['number', 'boolean', 'string', 'function', 'array'].includes(type);
  return isWrongKind || input instanceof Promise ? `, not ${kindOf(input)}` : '';
}

/** As `checkOptions` for the names alone. It allocates nothing when they are right, so it suits a call made for each message. */
export function checkOptionNames(call: string, options: unknown, names: readonly string[]): void {
  if (options === undefined) return;
  let fits = typeof options === 'object' && options !== null;
  for (const name in options) fits &&= names.includes(name);
  if (!fits) checkOptions(call, options, Object.fromEntries(names.map((name) => [name, anything])));
}
