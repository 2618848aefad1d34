import { restoreSession, saveSession, statesOf } from '@vertep/core';
import { type Scalar, isCutText } from '@vertep/store';
import { timeOf } from '../../common/time-of.js';
import { childPath } from '../state/child.js';
import type { ActorState } from '../state/state.js';
import { shown } from './differences.js';
import type { Retracing } from './retrace.js';
import type { StoredGraph } from './stored.js';

/** Gives the root chart the variables that the current-state graph shows. */
export function mendVariables({ state, differences }: Retracing, graph: StoredGraph): void {
  const { data } = state.session!;
  for (const [name, stored] of graph.variables) {
    // The start of a long string cannot stand in for all of it.
    if (isCutText(stored) || showsAs(data[name], stored)) continue;
    differences.mended(
      state.position,
      `${name} is ${shown(stored)} in the store, and ${shown(data[name])} in replay.`,
    );
    data[name] =
      typeof data[name] === 'bigint' && Number.isInteger(stored) ? BigInt(stored as number) : stored;
  }
}

/** A graph has no negative zero, shows a small BigInt as a number, and may hold a replacement for NUL or for half a surrogate pair. */
function showsAs(value: unknown, stored: Scalar): boolean {
  const plain = (text: string): string => text.replace(/[\p{Cs}\0]/gu, '\uFFFD');
  if (typeof value === 'string' && typeof stored === 'string') return plain(value) === plain(stored);
  if (typeof value === 'bigint') return typeof stored !== 'string' && String(value) === String(stored);
  if (value instanceof Date && stored instanceof Date) return timeOf(value) === +stored;
  return value === stored || Object.is(value, stored);
}

/** Puts the root chart in the states that the graph shows, if a guard has gone another way in replay. */
export function mendStates({ state, differences, unanswered }: Retracing, graph: StoredGraph): void {
  const { iri, machine } = state.version;
  const saved = saveSession(machine, state.session!);
  const active = Array.from(statesOf(machine.chart)).filter(({ id }) => graph.isActive(iri, id));
  const states = active.map(({ id }) => id);
  if (states.join(' ') === saved.states.join(' ') && graph.status === saved.status) return;
  differences.mended(
    state.position,
    `It is in [${states.join(', ')}] in the store, and in [${saved.states.join(', ')}] in replay.`,
  );

  const stays = ({ stateId }: { stateId: string }): boolean => states.includes(stateId);
  for (const invocation of saved.invocations)
    if (!stays(invocation)) dropChild(state, childPath('', invocation.invokeId));
  const requests = saved.requests.filter(stays);
  for (const { id: stateId, requests: declared } of active.filter(({ id }) => !saved.states.includes(id))) {
    declared.forEach(({ event }, index) => {
      const [correlationId] =
        Array.from(unanswered).findLast(
          ([id, { name }]) => name === (event ?? name) && !requests.some((open) => open.correlationId === id),
        ) ?? [];
      if (correlationId !== undefined) requests.push({ correlationId, stateId, index });
    });
  }
  const { data } = state.session!;
  const invocations = saved.invocations.filter(stays);
  state.session = restoreSession(machine, {
    ...saved,
    status: graph.status,
    states,
    requests,
    invocations,
    data: {},
  });
  state.session.data = data;
}

/** Forgets a child and all that it has invoked. */
export function dropChild({ children }: ActorState, path: string): void {
  for (const other of children?.keys() ?? [])
    if (other === path || other.startsWith(`${path}/`)) children!.delete(other);
}
