import {
  type Chart,
  type ChartFunctions,
  type Machine,
  type StateNode,
  decodeValue,
  encodeTree,
  statesOf,
  withInstances,
} from '@vertep/core';
import type { ChartVersion } from '../state/chart-version.js';
import type { SavedChart } from '../state/saved-actor.js';
import { type SavedActor, copyActor } from '../state/saved.js';
import type { ActorState } from '../state/state.js';
import { Constants } from './constants.js';
import { type Data, initialData } from './initial-data.js';
import { type Migration, renamed } from './migration.js';

/**
 * Gives a copy of a session, which is already in its new states, the data that it has under the new chart. A variable
 * keeps its value. One that has none yet gets its initial value, unless late binding leaves that to its state's entry.
 */
export function migrateData(
  state: ActorState,
  session: SavedChart,
  migration: Migration,
  to: Machine,
  functions: ChartFunctions | undefined,
): void {
  const isTyped = to.chart.datamodel === 'functions';
  const old = session.data as Data;
  const declarations = bindStates(state.version.machine.chart, session, migration, to.chart);
  const constants = new Constants(state, to, declarations);
  const declared = new Set([...to.chart.data, ...declarations].map(({ id }) => id));
  const added = Object.entries(initialData(state, to.chart, declarations, {}, functions))
    .filter(([name]) => !Object.hasOwn(old, name))
    .map(([name, value]): [string, unknown] => [
      name,
      isTyped || declared.has(name) ? value : constants.fresh[name],
    ]);

  const { code } = constants;
  const given = Object.fromEntries(Object.entries(old).filter(([name]) => !code.includes(name)));
  if (isTyped) withInstances(given);
  const result: unknown = migration.transform?.(given) ?? given;
  if (typeof result !== 'object' || result === null || result instanceof Promise || Array.isArray(result))
    throw new Error('its transform must return the data as an object, at once');

  const data = {
    ...Object.fromEntries([...added, ...code.map((name) => [name, old[name]] as const)]),
    ...result,
  };
  const [disputed] = constants.renew(data, migration.keepConstants);
  if (disputed !== undefined)
    throw new Error(
      `the new chart gives ${disputed} another value, but the actor has changed it or holds a part of it; ` +
        'name it in `keepConstants`, or have `transform` change or drop it',
    );
  session.data = isTyped ? (decodeValue(encodeTree(data)) as Data) : data;
}

/** A copy of an actor on another version, with that version's constants and functions where they are not disputed. */
export function copyOnto(state: ActorState, version: ChartVersion): SavedActor {
  const saved = copyActor(state);
  const declarations = ownersIn(version.machine.chart).flatMap(({ data }) => data);
  const constants = new Constants(state, version.machine, declarations);
  const data = saved.session.data as Data;
  constants.renew(data);
  return {
    ...saved,
    version: version.iri,
    session: { ...saved.session, data: { ...constants.fresh, ...data } },
  };
}

/** Works out which states have their data bound. It gives every state's declarations, with values only if they do. */
function bindStates(from: Chart, session: SavedChart, migration: Migration, to: Chart): StateNode['data'] {
  const values = session.data as Data;
  const wasBound = new Set(session.bound);
  const bound = new Set(session.states);
  for (const { id, data } of ownersIn(from)) {
    if (from.binding === 'early' || wasBound.has(id)) bound.add(renamed(migration, id));
    else for (const variable of data) if (values[variable.id] === undefined) delete values[variable.id];
  }
  const owners = ownersIn(to);
  const isBound = ({ id }: StateNode): boolean => to.binding === 'early' || bound.has(id);
  session.bound = to.binding === 'early' ? [] : owners.filter(isBound).map(({ id }) => id);
  return owners.flatMap((owner) => (isBound(owner) ? owner.data : owner.data.map(({ id }) => ({ id }))));
}

function ownersIn(chart: Chart): StateNode[] {
  return Array.from(statesOf(chart)).filter(({ data }) => data.length > 0);
}
