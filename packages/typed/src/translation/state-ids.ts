import { mistake } from './gathering.js';
import { isPart } from './parts.js';

/** A state as it was written, with its dotted path. */
export interface WrittenState {
  id: string;
  state: unknown;
}

/** The states in a mapping or a list. */
export function statesIn(states: unknown, parentId: string): WrittenState[] {
  const keyed: [unknown, unknown][] = Array.isArray(states)
    ? states.map((state) => [isPart(state) ? state.id : undefined, state])
    : Object.entries(isPart(states) ? states : {});
  const at = inside(parentId, 'states');
  if (!Array.isArray(states) && keyed.length > 1 && /^(0|[1-9]\d*)$/.test(keyed[0]![0] as string)) {
    const message = 'JavaScript reorders keys that are whole numbers; list these states as `[{ id, … }]`';
    throw mistake(at, 'unordered-states', message);
  }
  return keyed.map(([key, state]) => {
    if (typeof key === 'string' && /^[^.#\s][^.\s]*$/.test(key)) return { id: inside(parentId, key), state };
    const message = `a state needs a key with no dot, no white space and no # at its start, unlike ${JSON.stringify(key)}`;
    throw mistake(at, 'invalid-name', message);
  });
}

/** The ids of a chart's states, which targets are looked up among. */
export class StateIds {
  readonly #ids = new Set<string>();

  constructor(states: unknown) {
    this.#add(states, '');
  }

  /**
   * The id that a target stands for. It is looked up beside its state, then beside each ancestor, and last inside the
   * state. `.child` is looked up only inside the state, and `#a.b` only from the top.
   */
  resolve(target: string, fromId: string): string {
    if (target.startsWith('#')) return target.slice(1);
    if (target.startsWith('.')) return inside(fromId, target.slice(1));
    const scopes: string[] = [];
    for (let scope = fromId; scope !== '';)
      scopes.push((scope = scope.slice(0, Math.max(0, scope.lastIndexOf('.')))));
    return (
      [...scopes, fromId].map((scope) => inside(scope, target)).find((id) => this.#ids.has(id)) ?? target
    );
  }

  /** The same for an initial state, which is looked up inside its state first. */
  resolveInitial(target: string, ownerId: string): string {
    const child = inside(ownerId, target);
    return this.#ids.has(child) ? child : this.resolve(target, ownerId);
  }

  #add(states: unknown, parentId: string): void {
    for (const { id, state } of statesIn(states, parentId)) {
      this.#ids.add(id);
      if (isPart(state)) this.#add(state.states, id);
    }
  }
}

function inside(parentId: string, key: string): string {
  return parentId === '' ? key : `${parentId}.${key}`;
}
