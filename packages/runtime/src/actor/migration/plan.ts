import { ValueError, activeStates, messageOf } from '@vertep/core';
import { MigrateError } from '../../common/errors.js';
import { UnmappedError } from '../../common/version-errors.js';
import type { ChartSource } from '../state/chart-version.js';
import { copyActor, restoreActor, saveActor } from '../state/saved.js';
import { type ActorState, statusOf } from '../state/state.js';
import type { EntryDetail } from '../turn/detail.js';
import { carryOver } from './carry-over.js';
import { checkMapping, mapStates } from './check.js';
import { migrateData } from './migrate-data.js';
import { type Migration, renamed } from './migration.js';

/** Works out the entry that would migrate an actor. It changes nothing, and throws if the migration is refused. */
export function planMigration(
  charts: ChartSource & { isRetired(iri: string): boolean },
  state: ActorState,
  migration: Migration,
): EntryDetail & Required<Pick<EntryDetail, 'migration' | 'after' | 'kept'>> {
  if (state.session?.status !== 'running')
    throw refused(state, state.session ? `it is ${statusOf(state)}` : 'it has no entries');
  if (state.version.iri !== migration.from)
    throw refused(state, `it runs on ${state.version.iri}, not ${migration.from}`);
  if (charts.isRetired(migration.to)) throw refused(state, `${migration.to} has been removed`);
  const from = state.version.machine;
  const to = charts.version(migration.to).machine;
  try {
    const timers = checkMapping(migration, from, to);
    const saved = copyActor(state);
    const { configuration } = state.session;
    const states = mapStates(migration, to, configuration);
    if (!states) throw new UnmappedError(migration.iri, [[...configuration]]);
    carryOver(saved, { migration, from: from.chart, to: to.chart, timers }, states);
    migrateData(
      state,
      saved.session,
      migration,
      to,
      charts.functionsFor(state.address, charts.version(migration.to)),
    );
    saved.version = migration.to;
    const migrated = { ...state };
    restoreActor(migrated, saved, charts);
    const after = saveActor(migrated);
    const active = new Set(activeStates(to, migrated.session!));
    const kept = state.shownStates
      .map((id): [string, string] => [renamed(migration, id), id])
      .filter(([id]) => active.has(id));
    return { migration: migration.iri, ...savedBefore(state), after, kept };
  } catch (error) {
    if (error instanceof ValueError)
      throw refused(state, `${error.message} A \`transform\` may drop or replace it`, error);
    throw error instanceof MigrateError ? error : refused(state, messageOf(error), error);
  }
}

/** Replay does not need the actor as it was, so an entry goes without if that cannot be stored. */
function savedBefore(state: ActorState): Pick<EntryDetail, 'before'> {
  try {
    return { before: saveActor(state) };
  } catch (error) {
    if (error instanceof ValueError) return {};
    throw error;
  }
}

export function refused({ address }: ActorState, why: string, cause?: unknown): MigrateError {
  return new MigrateError('migration-refused', `${address} is not migrated: ${why}.`, { cause });
}
