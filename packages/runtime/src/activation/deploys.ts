import { VertepError } from '@vertep/core';
import type { Migration } from '../actor/migration/migration.js';
import { planner } from '../actor/migration/planner.js';
import type { ActorState } from '../actor/state/state.js';
import type { Commits } from './commits.js';
import type { Context } from './context.js';
import type { Effects } from './effects.js';
import { journal } from './journal.js';

/** The migration that each actor was refused, and in which states. It is tried again once either has changed. */
const refusals = new WeakMap<ActorState, { migration: Migration; configuration: readonly string[] }>();

/**
 * Does what a deploy asks of an actor before its next turn.
 * @returns `migrated` if that took an entry, and `waits` if the actor must leave this node, which lacks its functions.
 */
export function followDeploy(
  context: Context,
  state: ActorState,
  commits: Commits,
  effects: Effects,
  nowMs: number,
): 'migrated' | 'waits' | undefined {
  const { session, address, version } = state;
  if (session?.status === 'done' || state.paused) return undefined;
  const migration = session && context.charts.dueMigration(address, version);
  const refusal = migration && refusals.get(state);
  if (migration && (refusal?.migration !== migration || refusal.configuration !== session.configuration)) {
    let detail;
    try {
      detail = planner.loaded.planMigration(context.charts, state, migration);
    } catch (error) {
      if (!(error instanceof VertepError)) throw error;
      refusals.set(state, { migration, configuration: session.configuration });
      effects.emit({ kind: 'log', level: 'error', message: `${error.message} It stays on its version.` });
    }
    if (detail) {
      journal({ context, state, write: commits.write(), nowMs }, { kind: 'migration', detail });
      return 'migrated';
    }
  }
  const missing = context.charts.missingFunctions(address, version);
  if (missing.length === 0) return undefined;
  effects.emit({ kind: 'lacks-code', version: version.iri, missing });
  return 'waits';
}
