import {
  type Machine,
  type StateNode,
  VertepError,
  configurationOf,
  encodeValue,
  messageOf,
  saveSession,
  start,
  statesOf,
} from '@vertep/core';
import { chartVersion } from '@vertep/rdf';
import type { Message } from '@vertep/store';
import type { Activation } from '../activation/activation.js';
import { errorEvent } from '../actor/apply.js';
import { type SavedActor, parseSaved, restoreActor, saveActor } from '../actor/saved.js';
import { type ActorState, newActor } from '../actor/state.js';
import { MigrateError, UnmappedError } from '../errors.js';
import { invokeAt } from '../invocation/child.js';
import type { Parts } from '../parts.js';
import { journal } from '../turn/turn.js';
import { machineOf } from './chart-version.js';
import { type Migration, checkMapping, mapStates, renamed } from './migration.js';

const EMPTY_STATE: StateNode = {
  kind: 'state',
  id: 'data',
  defer: [],
  data: [],
  onEntry: [],
  onExit: [],
  transitions: [],
  invokes: [],
  requests: [],
  states: [],
};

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
): { migration: string; before: string; after: string } {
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
    const configuration = configurationOf(from, state.session);
    const states = mapStates(migration, to, configuration);
    if (!states) throw new UnmappedError(migration.iri, [[...configuration]]);
    carryOver(saved, migration, states, from, to);
    saved.version = migration.to;
    saved.session.data = migratedData(state, saved, migration, to);
    const after = encodeValue(saved);
    restoreActor(newActor(state.address, state.version), parseSaved(after), parts.registry);
    return { migration: migration.iri, before, after };
  } catch (error) {
    throw error instanceof MigrateError ? error : refused(state, messageOf(error), error);
  }
}

/** Moves history, open requests and running children to the states of the new chart. Timers name no state. */
function carryOver(
  { session, children }: SavedActor,
  migration: Migration,
  states: string[],
  from: Machine,
  to: Machine,
): void {
  const nodes = new Map(Array.from(statesOf(to.chart), (node) => [node.id, node]));
  const rename = (id: string): string => renamed(migration, id);
  const ended = to.chart.states.find(({ id, kind }) => kind === 'final' && states.includes(id));
  if (ended)
    throw new Error(`it would land in the final state ${ended.id}, which only a transition can enter`);
  const owner = (
    noun: string,
    { stateId, index }: { stateId: string; index: number },
    list: 'invokes' | 'requests',
  ): string => {
    const id = rename(stateId);
    if (states.includes(id) && nodes.get(id)![list][index]) return id;
    throw new Error(`the ${noun} of state ${stateId} has no place in the new configuration`);
  };
  session.states = states;
  session.bound = session.bound.map(rename).filter((id) => nodes.has(id));
  session.history = session.history
    .filter(([id]) => nodes.get(rename(id))?.kind === 'history')
    .map(([id, recorded]) => [rename(id), recorded.map(rename)]);
  for (const request of session.requests) request.stateId = owner('open request', request, 'requests');
  for (const invocation of session.invocations)
    invocation.stateId = owner('running invocation', invocation, 'invokes');
  for (const child of children) {
    if (child.parent !== '') continue;
    const old = invokeAt(from.chart, child.stateId, child.index)!.chart;
    child.stateId = owner('running invocation', child, 'invokes');
    if (child.source.kind !== 'inline') continue;
    const next = invokeAt(to.chart, child.stateId, child.index)!.chart;
    if (!next || chartVersion(next) !== chartVersion(old!))
      throw new Error(`the chart of its running child ${child.invokeId} has changed`);
  }
}

/** Variables that only the new chart declares get their initial values. */
function migratedData(
  state: ActorState,
  { session }: SavedActor,
  migration: Migration,
  to: Machine,
): Record<string, unknown> {
  const dataOnly = {
    ...to.chart,
    initial: [],
    states: [
      {
        ...EMPTY_STATE,
        data: Array.from(statesOf(to.chart), ({ data }) => (to.chart.binding === 'early' ? data : [])).flat(),
      },
    ],
  };
  const machine = machineOf(dataOnly);
  const fresh = start(machine, {
    sessionId: state.address,
    time: state.time,
    seed: `${state.address}/entry/${state.position + 1}`,
  });
  const added = Object.fromEntries(
    Object.entries(saveSession(machine, fresh.session).data).filter(
      ([name]) => !Object.hasOwn(session.data, name),
    ),
  );
  const data: unknown = migration.transform?.(session.data) ?? session.data;
  if (typeof data !== 'object' || data === null || data instanceof Promise || Array.isArray(data)) {
    throw new Error('its transform must return the data as an object, at once');
  }
  return { ...added, ...data };
}

function refused({ address }: ActorState, why: string, cause?: unknown): MigrateError {
  return new MigrateError('migration-refused', `${address} is not migrated: ${why}.`, { cause });
}
