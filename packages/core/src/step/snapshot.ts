import { internalsOf, type Machine } from '../compile/machine.js';
import { includesState, isDescendant, isHistory, type State } from '../configuration/state.js';
import { illegal, legalConfiguration, statesNamed } from '../configuration/legality.js';
import type { ChartCode } from '../datamodel/datamodel.js';
import type { EngineState } from '../datamodel/engine.js';
import type { SavedSession } from './saved-session.js';
import type { Declaration, Session } from '../execution/session.js';
import { decodeValue, encodeValue } from '../values/index.js';
import { activeStates } from './session.js';

/** A session in terms of state ids. Its data is not copied: encode it before the session advances. */
export function saveSession(machine: Machine, session: Session): SavedSession {
  return {
    sessionId: session.sessionId,
    status: session.status,
    invoked: session.invoked,
    states: [...activeStates(machine, session)],
    history: Array.from(session.history ?? [], ([historyId, ids]) => [historyId, [...ids]]),
    data: internalsOf(machine).code.saveData(session.data),
    bound: [...(session.bound ?? [])],
    invocations: Array.from(session.invocations ?? [], ([invokeId, place]) => ({ invokeId, ...place })),
    requests: Array.from(session.requests ?? [], ([correlationId, place]) => ({ correlationId, ...place })),
    invokeCount: session.invokeCount,
    ...(session.engine && {
      engine: encodeValue({ memos: session.engine.memos, output: session.engine.output }),
    }),
  };
}

/** What a chart's code knows of its variables, and how it makes their values. */
export function variablesOf(machine: Machine): Pick<ChartCode, 'constants' | 'expression' | 'script'> {
  return internalsOf(machine).code;
}

/** The inverse of `saveSession`. Throws `unknown-state` or `illegal-configuration` if it does not fit the chart. */
export function restoreSession(machine: Machine, saved: SavedSession): Session {
  const { byId, code, configurations } = internalsOf(machine);
  const active = legalConfiguration(byId, saved.states);
  for (const [historyId, ids] of saved.history) checkHistory(byId, historyId, ids);
  statesNamed(byId, saved.bound);

  const declaration = ({ stateId, index }: Declaration, kind: 'invokes' | 'requests'): Declaration => {
    const state = statesNamed(byId, [stateId])[0]!;
    if (includesState(active, state) && state[kind][index]) return { stateId, index };
    const what = kind === 'invokes' ? 'a running invocation' : 'an open request';
    throw illegal(`${what} belongs to \`${stateId}\`, which is not active or does not declare it`);
  };
  return {
    sessionId: saved.sessionId,
    status: saved.status,
    configuration: configurations.intern(active).atomicIds,
    data: code.restoreData(saved.data),
    invoked: saved.invoked,
    history: mapOf(saved.history.map(([historyId, ids]) => [historyId, [...ids]])),
    bound: saved.bound.length === 0 ? undefined : new Set(saved.bound),
    invocations: mapOf(saved.invocations.map((item) => [item.invokeId, declaration(item, 'invokes')])),
    requests: mapOf(saved.requests.map((item) => [item.correlationId, declaration(item, 'requests')])),
    invokeCount: saved.invokeCount,
    ...(saved.engine && { engine: decodeValue(saved.engine) as EngineState }),
  };
}

function checkHistory(byId: ReadonlyMap<string, State>, historyId: string, ids: readonly string[]): void {
  const history = statesNamed(byId, [historyId])[0]!;
  if (!isHistory(history)) throw illegal(`\`${historyId}\` has a recorded value, but is not a history state`);
  if (ids.length === 0) throw illegal(`the value recorded for \`${historyId}\` has no state`);
  const stray = statesNamed(byId, ids).find(
    (state) => isHistory(state) || !isDescendant(state, history.parent!),
  );
  if (stray) throw illegal(`\`${historyId}\` cannot have recorded \`${stray.id}\``);
}

function mapOf<T>(entries: [string, T][]): Map<string, T> | undefined {
  return entries.length === 0 ? undefined : new Map(entries);
}
