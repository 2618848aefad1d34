import { type Chart, option } from '@vertep/core';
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
}

export const TYPE_OPTIONS: Record<keyof TypeOptions, option.Option> = {
  events: option.anything,
  errors: option.oneOf(['rollback', 'continue']),
  previous: option.listOf(option.anything),
  migrate: option.satisfying(
    'true, or { renameStates, mapTimers, transform, rollback }',
    (value) => typeof value === 'boolean' || (typeof value === 'object' && value !== null),
  ),
};

/** The warning for a `migrate` to a version that is older than another. */
export function notRolledBack(type: string, newer: string): string {
  return `${type} has the newer version ${newer}, whose actors are not moved back. To roll back, register with { migrate: { rollback: true } }.`;
}
