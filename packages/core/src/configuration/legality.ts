import { VertepError } from '../errors.js';
import { byDocumentOrder, isHistory, type State } from './state.js';

/** The states with these ids. Throws an error that names those the chart lacks. */
export function statesNamed(byId: ReadonlyMap<string, State>, ids: readonly string[]): State[] {
  const unknown = ids.filter((id) => !byId.has(id));
  if (unknown.length > 0) {
    throw new VertepError(
      'unknown-state',
      `the chart has no state ${quoted(unknown)}; use the chart that the session ran on, or map the state`,
    );
  }
  return ids.map((id) => byId.get(id)!);
}

/** The named states and their ancestors, in document order. Throws unless they are a legal configuration. */
export function legalConfiguration(byId: ReadonlyMap<string, State>, ids: readonly string[]): State[] {
  const activeChildren = new Map<State, State[]>();
  const active = new Set<State>();
  for (const named of statesNamed(byId, ids)) {
    if (isHistory(named)) throw illegal(`\`${named.id}\` is a history state, which is never active`);
    for (let state = named; state.parent && !active.has(state); state = state.parent) {
      active.add(state);
      const siblings = activeChildren.get(state.parent);
      if (siblings) siblings.push(state);
      else activeChildren.set(state.parent, [state]);
    }
  }
  if (active.size === 0) throw illegal('no state is active');
  for (const [parent, children] of activeChildren) {
    if (parent.kind === 'compound' && children.length > 1) {
      throw illegal(`${quoted(children.map((child) => child.id))} cannot be active together`);
    }
  }
  for (const state of active) {
    if (state.kind === 'compound' && !activeChildren.has(state)) {
      throw illegal(`\`${state.id}\` needs an active child`);
    }
    const missing = state.kind === 'parallel' && state.children.find((region) => !active.has(region));
    if (missing) throw illegal(`\`${state.id}\` is active without its region \`${missing.id}\``);
  }
  return [...active].sort(byDocumentOrder);
}

/** The error for a set of states that no session can be in. */
export function illegal(reason: string): VertepError {
  return new VertepError('illegal-configuration', `illegal configuration: ${reason}`);
}

function quoted(ids: readonly string[]): string {
  return ids.map((id) => `\`${id}\``).join(', ');
}
