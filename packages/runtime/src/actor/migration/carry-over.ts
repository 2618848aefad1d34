import { type Chart, type Declaration, ENGINE_ROOT } from '@vertep/core';
import { chartVersion } from '@vertep/rdf';
import type { AgendaItem } from '../state/agenda.js';
import { invokeAt, restartPolicyOf } from '../state/invokes.js';
import type { SavedActor } from '../state/saved.js';
import { carryHistory } from './carry-history.js';
import { type Migration, renamed } from './migration.js';
import { isSpawned, placeOfSpawned } from './spawned.js';
import { INVOKES, type Kind, REQUESTS, successor } from './successor.js';
import type { TimerMap } from './timer-map.js';
import { handles, treeOf } from './tree.js';

/** A checked migration with its two charts. */
export interface Route {
  migration: Migration;
  from: Chart;
  to: Chart;
  timers: TimerMap;
}

/** The states at a chart's top. A chart that describes a machine may have one state around them, for that machine's root. */
function topStatesOf({ engine, states }: Chart): Chart['states'] {
  return engine && states[0]!.id === ENGINE_ROOT && states[0]!.kind === 'state' ? states[0]!.states : states;
}

/** Moves timers, history, open requests and running children to these states of the new chart. */
export function carryOver(saved: SavedActor, { migration, from, to, timers }: Route, states: string[]): void {
  const { session, children } = saved;
  const [before, after] = [treeOf(from), treeOf(to)];
  const move = { before: session.states, after: states };
  const rename = (id: string): string => renamed(migration, id);
  if (from.engine !== to.engine) {
    if (children.length > 0)
      throw new Error('its running children cannot move to or from a machine of another library');
    session.engine = undefined;
  }
  const ended = topStatesOf(to).find(({ id, kind }) => kind === 'final' && states.includes(id));
  if (ended)
    throw new Error(`it would land in the final state ${ended.id}, which only a transition can enter`);
  const moved = <Element>(kind: Kind<Element>, { stateId, index }: Declaration): Declaration => {
    const id = rename(stateId);
    const found = states.includes(id)
      ? successor(
          kind,
          kind.listOf(before.get(stateId)!.state),
          index,
          kind.listOf(after.get(id)!.state),
          rename,
        )
      : undefined;
    if (found !== undefined) return { stateId: id, index: found };
    throw new Error(`the ${kind.noun} of state ${stateId} has no place in the new configuration`);
  };
  session.states = states;
  session.history = carryHistory(session.history, migration, from, to);
  for (const request of session.requests) Object.assign(request, moved(REQUESTS, request));
  for (const invocation of session.invocations) {
    Object.assign(invocation, moved(INVOKES, invocation));
    // An id that was made up has the old name of its state in it.
    const done = `done.invoke.${invocation.invokeId}`;
    const doneIfNew = `done.invoke.${invokeAt(to, invocation.stateId, invocation.index)!.id ?? `${invocation.stateId}.1`}`;
    if (handles(from, done) && !handles(to, done) && handles(to, doneIfNew))
      throw new Error(`its running invocation will end with ${done}, which the new chart does not handle`);
  }
  for (const child of children) {
    if (child.parent !== '') continue;
    if (isSpawned(from, move.before, child)) {
      Object.assign(child, placeOfSpawned(child, from, to));
      continue;
    }
    const old = invokeAt(from, child.stateId, child.index)!;
    Object.assign(child, moved(INVOKES, child));
    const next = invokeAt(to, child.stateId, child.index)!;
    child.policy = restartPolicyOf(next);
    if (
      child.source.kind === 'inline' &&
      (!next.chart || chartVersion(next.chart) !== chartVersion(old.chart!))
    )
      throw new Error(`the chart of its running child ${child.invokeId} has changed`);
  }
  const isTimeoutRemoved = ({ delayed, owner, message }: AgendaItem): boolean => {
    const request = session.requests.find(({ correlationId }) => correlationId === message.answers);
    if (!request || !delayed || owner !== '' || !message.platform) return false;
    const { timeout, timeoutExpr } = after.get(request.stateId)!.state.requests[request.index]!;
    return (timeout ?? timeoutExpr) === undefined;
  };
  saved.agenda = saved.agenda.flatMap((item) =>
    isTimeoutRemoved(item) ? [] : (timers.carry(item, move) ?? []),
  );
}
