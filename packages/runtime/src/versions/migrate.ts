import { VertepError, activeStates, encodeValue, messageOf } from '@vertep/core';
import type { Message } from '@vertep/store';
import type { Activation } from '../activation/activation.js';
import { errorEvent } from '../actor/apply.js';
import type { EntryDetail } from '../actor/detail.js';
import { parseSaved, restoreActor, saveActor } from '../actor/saved.js';
import { type ActorState, newActor } from '../actor/state.js';
import { MigrateError, UnmappedError } from '../errors.js';
import type { Parts } from '../parts.js';
import { journal } from '../turn/turn.js';
import { carryOver } from './carry-over.js';
import { migrateData } from './migrate-data.js';
import { type Migration, checkMapping, mapStates, renamed } from './migration.js';

/** `Node.migrate`. */
export async function migrate(parts: Parts, address: string, iri: string): Promise<void> {
  const migration = await requireMigration(parts, iri);
  const { actor } = await parts.directory.require(address);
  if (actor !== address)
    throw new MigrateError(
      'migration-refused',
      `${address} is not migrated: only a virtual actor can be, such as ${actor}.`,
    );
  let attempted = false;
  await parts.activations.command(actor, (activation) => {
    // The commit that seemed to fail had succeeded.
    if (attempted && activation.state!.version.iri === migration.to) return;
    attempted = true;
    journal(activation, 'migration', undefined, planMigration(parts, activation.state!, migration));
  });
}

/** The turn of a `<vt:migrate>`. If the migration is refused, the chart gets `error.execution` instead. */
export function migrateOnRequest(
  activation: Activation,
  request: { to: string; migration: string },
  input: Message,
): void {
  let detail;
  try {
    const migration = findMigration(activation.parts, request.migration);
    if (migration.to !== request.to)
      throw refused(activation.state!, `${migration.iri} leads to ${migration.to}, not ${request.to}`);
    detail = planMigration(activation.parts, activation.state!, migration);
  } catch (error) {
    if (!(error instanceof VertepError)) throw error;
    journal(activation, 'input', errorEvent(input.messageId, 'error.execution', error.message));
    return;
  }
  journal(activation, 'migration', input, detail);
}

export async function requireMigration(parts: Parts, iri: string): Promise<Migration> {
  const migration = findMigration(parts, iri);
  await parts.registry.require([migration.from, migration.to]);
  return migration;
}

function findMigration(parts: Parts, iri: string): Migration {
  const migration = parts.registry.migrations.get(iri);
  if (!migration)
    throw new MigrateError(
      'unknown-migration',
      `No migration ${iri} is registered. Call registerMigration first.`,
    );
  return migration;
}

/** Works out the entry that would migrate an actor. It changes nothing, and throws if the migration is refused. */
export function planMigration(
  parts: Parts,
  state: ActorState,
  migration: Migration,
): Required<Pick<EntryDetail, 'migration' | 'before' | 'after' | 'kept'>> {
  if (state.session?.status !== 'running')
    throw refused(state, state.session ? 'it is done' : 'it has no entries');
  if (state.version.iri !== migration.from)
    throw refused(state, `it runs on ${state.version.iri}, not ${migration.from}`);
  if (parts.registry.isRetired(migration.to)) throw refused(state, `${migration.to} has been removed`);
  const from = state.version.machine;
  const to = parts.registry.version(migration.to).machine;
  try {
    checkMapping(migration, from, to);
    const before = saveActor(state);
    const saved = parseSaved(before);
    const { configuration } = state.session;
    const states = mapStates(migration, to, configuration);
    if (!states) throw new UnmappedError(migration.iri, [[...configuration]]);
    carryOver(saved, migration, states, from.chart, to.chart);
    migrateData(state, saved.session, migration, to.chart);
    saved.version = migration.to;
    const after = encodeValue(saved);
    const migrated = newActor(state.address, state.version);
    restoreActor(migrated, parseSaved(after), parts.registry);
    const active = new Set(activeStates(to, migrated.session!));
    const kept = state.shownStates
      .map((id): [string, string] => [renamed(migration, id), id])
      .filter(([id]) => active.has(id));
    return { migration: migration.iri, before, after, kept };
  } catch (error) {
    throw error instanceof MigrateError ? error : refused(state, messageOf(error), error);
  }
}

function refused({ address }: ActorState, why: string, cause?: unknown): MigrateError {
  return new MigrateError('migration-refused', `${address} is not migrated: ${why}.`, { cause });
}
