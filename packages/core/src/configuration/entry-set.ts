import type { Executable } from '../execution/run.js';
import type { Recall } from './plan.js';
import { isHistory, type State } from './state.js';

/** A state to enter. */
export interface Entry {
  readonly state: State;
  /** The content of its `<initial>` and of its history defaults, where those are taken. */
  readonly defaults: readonly Executable[];
}

/**
 * Works out the states that a microstep enters. It marks the way from the domain to each target, then goes
 * down from the domain, so it never enters a state above the domain, nor two children of a compound state.
 */
export class EntrySet {
  /** In document order, provided that domains are given in that order. */
  readonly entries: Entry[] = [];
  readonly #recall: Recall;
  readonly #markedChild = new Map<State, State>();
  readonly #historyContent = new Map<State, Executable[]>();

  constructor(recall: Recall) {
    this.#recall = recall;
  }

  /** Adds the states inside `domain` that lead to `targets`, and the defaults that complete them. */
  enter(domain: State, targets: readonly State[]): void {
    this.#mark(domain, targets);
    this.#descend(this.#markedChild.get(domain) ?? domain.children[0]!);
  }

  #mark(top: State, targets: readonly State[]): void {
    for (const target of targets) {
      if (isHistory(target)) this.#markHistory(top, target);
      else this.#markPath(top, target);
    }
  }

  #markHistory(top: State, history: State): void {
    const parent = history.parent!;
    const recorded = this.#recall(history);
    if (!recorded && history.defaultContent) {
      this.#historyContent.set(parent, [...(this.#historyContent.get(parent) ?? []), history.defaultContent]);
    }
    this.#mark(top, recorded ?? history.defaultTargets);
  }

  #markPath(top: State, target: State): void {
    for (let state = target; state.index > top.index; state = state.parent!) {
      if (this.#markedChild.has(state.parent!)) return;
      this.#markedChild.set(state.parent!, state);
    }
  }

  #descend(state: State): void {
    const byDefault = state.kind === 'compound' && !this.#markedChild.has(state);
    if (byDefault) this.#mark(state, state.defaultTargets);
    const initialContent = byDefault && state.defaultContent ? [state.defaultContent] : [];
    this.entries.push({ state, defaults: initialContent.concat(this.#historyContent.get(state) ?? []) });

    if (state.kind === 'compound') this.#descend(this.#markedChild.get(state) ?? state.children[0]!);
    else for (const region of state.children) this.#descend(region);
  }
}
