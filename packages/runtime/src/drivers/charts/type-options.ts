import { type Chart, option, parseDuration } from '@vertep/core';
import type { Migration } from '../../actor/migration/migration.js';
import type { EventSchemas } from './validators.js';

/** How a deploy moves the running actors of older versions. */
export interface DeployMigration extends Pick<
  Migration,
  'renameStates' | 'mapConfiguration' | 'mapTimers' | 'keepConstants'
> {
  /** Gives the new data from a copy of the old. `from` is the version that the actor leaves. */
  transform?:
    | ((data: Record<string, unknown>, context: { from: string }) => Record<string, unknown> | void)
    | undefined;
  /** Makes a version that was deployed before the newest one again, so that the actors of later ones move back. */
  rollback?: boolean | undefined;
}

/** What is deleted of a type's actors, in the background. */
export interface RetainOptions {
  /** Erases an actor this long after it has ended: a duration such as `30d`, or milliseconds. */
  done?: string | number | undefined;
  /** Keeps at least this many of each journal's newest entries, and drops older ones. */
  entries?: number | undefined;
}

/** The settings of `registerType`. */
export interface TypeOptions {
  /** Validates what is sent from outside. */
  events?: EventSchemas | undefined;
  /** With `continue`, a turn whose error no transition takes is committed, and not rolled back. */
  errors?: 'rollback' | 'continue' | undefined;
  /** Older typed charts, whose functions running actors still need. */
  previous?: readonly Chart[] | undefined;
  /** Moves each running actor of an older version to this one, at its next turn. */
  migrate?: boolean | DeployMigration | undefined;
  /** By default, history is kept for ever. */
  retain?: RetainOptions | undefined;
}

export const TYPE_OPTIONS: Record<keyof TypeOptions, option.Option> = {
  events: option.anything,
  errors: option.oneOf(['rollback', 'continue']),
  previous: option.listOf(option.anything),
  migrate: option.satisfying(
    'true, or { renameStates, mapTimers, transform, rollback }',
    (value) => typeof value === 'boolean' || (typeof value === 'object' && value !== null),
  ),
  retain: option.group({
    done: option.satisfying(
      "a duration such as '30d', in ms, s, min, h or d",
      (value) => durationMsOf(value) !== undefined,
    ),
    entries: option.satisfying(
      'a whole number of at least 1',
      (value) => Number.isSafeInteger(value) && (value as number) >= 1,
    ),
  }),
};

/** The milliseconds in a `retain.done`, or undefined if it is no duration. */
export function durationMsOf(value: unknown): number | undefined {
  if (typeof value === 'string') return parseDuration(value);
  return typeof value === 'number' && value >= 0 && value < Infinity ? value : undefined;
}
