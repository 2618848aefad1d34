import { type Rules, activeStates } from '@vertep/core';
import { type ActorStatus, type Scalar, type StateChange, isCutText, storedText } from '@vertep/store';
import { identityOf } from '../../common/address.js';
import { append } from '../../common/append.js';
import { timeOf } from '../../common/time-of.js';
import { type ActorState, statusOf } from './state.js';

/** Rules 1 leave longer strings out of the current-state graph. */
const SHORT_STRING = 256;
const NONE: readonly never[] = [];

/** Whether the last call of `changedVariables` met a change that its result does not hold. A pair would cost each turn. */
let isPartial = false;

/**
 * Works out how the current-state graph must change to show the actor as it now is.
 * @param objectsChanged Whether the turn changed some object in place.
 */
export function showState(
  state: ActorState,
  newVersion: boolean,
  newStatus: boolean = false,
  objectsChanged: boolean = false,
): StateChange | undefined {
  const session = state.session!;
  const before = newVersion ? NONE : state.shownStates;
  const after = activeStates(state.version.machine, session);
  const variables = changedVariables(state, session.data, objectsChanged);
  state.shownStates = after;
  if (before === after && variables === NONE && session.status === 'running' && !newStatus && !isPartial)
    return undefined;

  const change: StateChange = { entered: without(after, before), exited: without(before, after), variables };
  if (isPartial) change.isPartial = true;
  if (state.position === 0) change.identity = identityOf(state.address);
  if (newVersion) change.version = state.version.iri;
  if (state.position === 0 || session.status === 'done' || newStatus)
    change.status = statusOf(state) as ActorStatus;
  return change;
}

function without(ids: readonly string[], others: readonly string[]): readonly string[] {
  if (ids === others) return NONE;
  if (others.length <= 8) return ids.filter((id) => !others.includes(id));
  const set = new Set(others);
  return ids.filter((id) => !set.has(id));
}

function changedVariables(
  state: ActorState,
  data: Record<string, unknown>,
  objectsChanged: boolean,
): StateChange['variables'] {
  let changes: [string, Scalar | null][] | undefined;
  let showing = 0;
  let unshown = 0;
  isPartial = false;
  for (const name in data) {
    const value = data[name];
    if (!isScalar(value, state.rules)) {
      if (typeof value !== 'object') continue;
      unshown++;
      if ((state.unshownVariables ??= new Map<string, object | null>()).get(name) === value)
        isPartial ||= objectsChanged && value !== null;
      else {
        state.unshownVariables.set(name, value);
        // A variable that the graph ceases to show is given as null anyway.
        isPartial ||= value !== null || !state.shownVariables?.has(name);
      }
      continue;
    }
    showing++;
    const shown = (state.shownVariables ??= new Map<string, Scalar>()).get(name);
    if (value instanceof Date ? shown instanceof Date && +shown === timeOf(value) : Object.is(shown, value))
      continue;
    const copy = value instanceof Date ? new Date(timeOf(value)!) : value;
    state.shownVariables.set(name, copy);
    if (isCutText(copy)) {
      isPartial = true;
      if (isCutText(shown) && storedText(copy as string) === storedText(shown as string)) continue;
    }
    changes = append(changes, [name, typeof copy === 'string' ? storedText(copy) : copy]);
  }
  if (state.shownVariables && state.shownVariables.size > showing) {
    for (const name of state.shownVariables.keys()) {
      if (isScalar(data[name], state.rules)) continue;
      state.shownVariables.delete(name);
      changes = append(changes, [name, null]);
    }
  }
  if (state.unshownVariables && state.unshownVariables.size > unshown) {
    for (const [name, value] of state.unshownVariables) {
      if (data[name] === value && !isScalar(value, state.rules)) continue;
      state.unshownVariables.delete(name);
      isPartial ||= !state.shownVariables?.has(name);
    }
  }
  // A restored session may list its variables in another order, and the digest must not depend on that.
  return changes?.sort(([a], [b]) => (a < b ? -1 : 1)) ?? NONE;
}

function isScalar(value: unknown, { everyScalar }: Rules): value is Scalar {
  if (typeof value === 'number' || typeof value === 'boolean') return true;
  if (typeof value === 'string') return everyScalar || value.length <= SHORT_STRING;
  return typeof value === 'bigint' ? everyScalar : Number.isFinite(timeOf(value));
}
