import type { Executable, Run } from '../execution/run.js';

/** A state, linked to its relatives and with its code compiled. The `<scxml>` element is the root state. */
export interface State {
  /** The place in document order. */
  readonly index: number;
  readonly id: string;
  readonly kind: 'atomic' | 'compound' | 'parallel' | 'final' | 'shallow-history' | 'deep-history';
  readonly parent: State | undefined;
  /** The index of the last descendant, so that descendants are a range of indexes. */
  lastIndex: number;
  /** Child states, without history states. */
  readonly children: State[];
  readonly histories: State[];
  readonly defer: readonly string[];
  /** Where a compound state, or a history state that has recorded nothing, leads. */
  defaultTargets: readonly State[];
  defaultContent: Executable | undefined;
  /** Gives the state's `<data>` their values, if that waits for the first entry. */
  bindLate: Executable | undefined;
  onEntry: Executable | undefined;
  onExit: Executable | undefined;
  transitions: readonly CompiledTransition[];
  invokes: readonly CompiledInvoke[];
  requests: readonly Executable[];
  doneData: ((run: Run) => unknown) | undefined;
}

/** A transition whose targets are resolved. */
export interface CompiledTransition {
  /** Whether its descriptors match whole names only, unless they end in `*`. */
  readonly exact?: boolean;
  readonly source: State;
  /** Its place in the `transitions` of its source's node. The outcome of a request has none. */
  readonly index?: number;
  readonly events: readonly string[];
  readonly guard: ((run: Run) => boolean) | undefined;
  readonly targets: readonly State[];
  readonly internal: boolean;
  readonly content: Executable | undefined;
}

/** An `<invoke>`. */
export interface CompiledInvoke {
  readonly start: Executable;
  readonly finalize: Executable | undefined;
  readonly autoforward: boolean;
}

/** Whether `state` lies strictly inside `ancestor`. */
export function isDescendant(state: State, ancestor: State): boolean {
  return state.index > ancestor.index && state.index <= ancestor.lastIndex;
}

/** Whether this is a `<history>`. */
export function isHistory(state: State): boolean {
  return state.kind === 'shallow-history' || state.kind === 'deep-history';
}

/** Whether the state has no child states. */
export function isAtomic(state: State): boolean {
  return state.kind === 'atomic' || state.kind === 'final';
}

/** Compares states for sorting. */
export function byDocumentOrder(a: State, b: State): number {
  return a.index - b.index;
}

/** How many of the states, which are in document order, come before `index`. */
export function countBefore(states: readonly State[], index: number): number {
  let low = 0;
  let high = states.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (states[middle]!.index < index) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Whether a list in document order has the state. */
export function includesState(states: readonly State[], state: State): boolean {
  return states[countBefore(states, state.index)] === state;
}

/** Those of the states, which are in document order, that lie inside `ancestor`. */
export function statesInside(states: readonly State[], ancestor: State): State[] {
  return states.slice(countBefore(states, ancestor.index + 1), countBefore(states, ancestor.lastIndex + 1));
}
