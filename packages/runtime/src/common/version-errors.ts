import { VertepError } from '@vertep/core';
import { MigrateError } from './errors.js';

// Only code that is loaded on first use throws these, so a page that never migrates or removes a version has neither.

/** A chart version cannot be removed while an actor runs on it. */
export class InUseError extends VertepError {
  constructor(version: string, actor: string) {
    super('in-use', `${actor} still runs on ${version}. Migrate it or let it finish first.`);
  }
}

/** A migration leaves reachable configurations of the old chart without a legal one in the new. */
export class UnmappedError extends MigrateError {
  /** Each item is a configuration or, when renames leave a state out, that state. */
  readonly unmapped: string[][];

  constructor(migration: string, unmapped: string[][]) {
    const shown = unmapped.slice(0, 20).map((states) => `[${states.join(', ')}]`);
    const more = unmapped.length > shown.length ? ` and ${unmapped.length - shown.length} more` : '';
    super(
      'unmapped',
      `The migration ${migration} does not map ${shown.join(', ')}${more}. Extend renameStates or mapConfiguration.`,
    );
    this.unmapped = unmapped;
  }
}
