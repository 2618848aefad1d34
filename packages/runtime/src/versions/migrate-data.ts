import { type Chart, type SavedSession, type StateNode, saveSession, start, statesOf } from '@vertep/core';
import type { ActorState } from '../actor/state.js';
import { machineOf } from './chart-version.js';
import { type Migration, renamed } from './migration.js';

type Data = Record<string, unknown>;

/**
 * Gives a session, which is already in its new states, the data that it has under the new chart. A variable keeps
 * its value. One that has none yet gets its initial value, unless late binding leaves that to its state's entry.
 */
export function migrateData(state: ActorState, session: SavedSession, migration: Migration, to: Chart): void {
  const from = state.version.machine.chart;
  const wasBound = new Set(session.bound);
  const bound = new Set(session.states);
  for (const { id, data } of ownersIn(from)) {
    if (from.binding === 'early' || wasBound.has(id)) bound.add(renamed(migration, id));
    else
      for (const variable of data)
        if (session.data[variable.id] === undefined) delete session.data[variable.id];
  }
  const owners = ownersIn(to);
  const isBound = ({ id }: StateNode): boolean => to.binding === 'early' || bound.has(id);
  session.bound = to.binding === 'early' ? [] : owners.filter(isBound).map(({ id }) => id);

  const initial = initialData(
    state,
    to,
    owners.flatMap((owner) => (isBound(owner) ? owner.data : owner.data.map(({ id }) => ({ id })))),
  );
  const added = Object.entries(initial).filter(([name]) => !Object.hasOwn(session.data, name));
  const data: unknown = migration.transform?.(session.data) ?? session.data;
  if (typeof data !== 'object' || data === null || data instanceof Promise || Array.isArray(data)) {
    throw new Error('its transform must return the data as an object, at once');
  }
  session.data = { ...Object.fromEntries(added), ...data };
}

function ownersIn(chart: Chart): StateNode[] {
  return Array.from(statesOf(chart)).filter(({ data }) => data.length > 0);
}

/** Starts a chart that has only the top-level data and scripts and these declarations, so that no action runs. */
function initialData(state: ActorState, chart: Chart, data: StateNode['data']): Data {
  const empty = {
    defer: [],
    onEntry: [],
    onExit: [],
    transitions: [],
    invokes: [],
    requests: [],
    states: [],
  };
  const machine = machineOf({
    ...chart,
    binding: 'early',
    initial: [],
    states: [{ ...empty, kind: 'state', id: 'data', data }],
  });
  const { session } = start(machine, {
    sessionId: state.address,
    time: state.time,
    seed: `${state.address}/entry/${state.position + 1}`,
    limits: state.surroundings.limits,
  });
  return saveSession(machine, session).data;
}
