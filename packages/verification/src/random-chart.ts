import type { Action, Chart, StateNode, Transition } from '@vertep/core';

const EXTERNAL_EVENTS = ['a', 'b', 'c', 'c.x', 'd'];
const EXTERNAL_DESCRIPTORS = [['a'], ['b'], ['c'], ['c.*'], ['c.x'], ['d'], ['a', 'b']];
const INTERNAL_DESCRIPTORS = [[], [], ['inner'], ['inner'], ['done.state'], ['error'], ['*']];
const MAX_DEPTH = 4;
const EVENT_COUNT = 25;

/**
 * A valid ECMAScript chart, with parallel, history and final states and with internal, eventless and
 * multi-target transitions, and events to send it. The same numbers give the same chart.
 *
 * Every macrostep ends: a transition that needs no external event burns `fuel`, which only external events
 * refill. The variable `trail` is a hash of the actions run so far, so equal data means an equal order of actions.
 */
export function randomChart(random: () => number): { chart: Chart; events: string[] } {
  const generator = new Generator(random);
  const chart = generator.chart();
  return { chart, events: Array.from({ length: EVENT_COUNT }, () => generator.pick(EXTERNAL_EVENTS)) };
}

function descendants(states: StateNode[]): StateNode[] {
  return states.flatMap((state) => [state, ...descendants(state.states)]);
}

function isProper(state: StateNode): boolean {
  return state.kind !== 'history';
}

class Generator {
  readonly #random: () => number;
  #states: StateNode[] = [];
  #nextId = 0;
  #nextMark = 0;

  constructor(random: () => number) {
    this.#random = random;
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.#random() * items.length)]!;
  }

  chart(): Chart {
    const states = this.#some(1, 3, () => this.#tree(1));
    if (this.#chance(0.1)) states.push(this.#node('final'));
    this.#states = descendants(states);
    for (const state of this.#states) this.#furnish(state);
    return {
      datamodel: 'ecmascript',
      binding: 'early',
      initial: this.#chance(0.3) ? this.#targets(this.#states) : [],
      unhandled: 'discard',
      data: [
        { id: 'trail', expr: '0' },
        { id: 'fuel', expr: '3' },
      ],
      scripts: [],
      states,
    };
  }

  #chance(probability: number): boolean {
    return this.#random() < probability;
  }

  #some<T>(least: number, most: number, make: () => T): T[] {
    return Array.from({ length: least + Math.floor(this.#random() * (most - least + 1)) }, make);
  }

  #node(kind: StateNode['kind']): StateNode {
    const id = `${kind[0]}${this.#nextId++}`;
    const lists = {
      defer: [],
      data: [],
      onEntry: [],
      onExit: [],
      transitions: [],
      invokes: [],
      requests: [],
    };
    return { kind, id, ...lists, states: [] };
  }

  #tree(depth: number): StateNode {
    if (depth >= MAX_DEPTH || this.#chance(0.15 * depth)) return this.#node('state');
    const state = this.#node(this.#chance(0.35) ? 'parallel' : 'state');
    state.states = this.#some(state.kind === 'parallel' ? 2 : 1, 3, () => this.#tree(depth + 1));
    if (state.kind === 'state' && this.#chance(0.4)) state.states.push(this.#node('final'));
    if (this.#chance(0.5)) {
      state.states.unshift({ ...this.#node('history'), depth: this.pick(['shallow', 'deep'] as const) });
    }
    return state;
  }

  #furnish(state: StateNode): void {
    if (!isProper(state)) return;
    state.onEntry = this.#some(1, 2, () => this.#actions());
    state.onExit = [this.#actions()];
    if (state.kind === 'final') return;
    state.transitions = this.#some(0, 3, () => this.#transition(state));

    const children = state.states.filter(isProper);
    if (state.kind === 'state' && children.length > 0 && this.#chance(0.4)) {
      state.initial = { targets: this.#targets(descendants(state.states)), actions: this.#actions() };
    }
    for (const history of state.states.filter((child) => !isProper(child))) {
      // A deep history may default to a history further down, which makes a chain.
      const targets =
        history.depth === 'deep' ? this.#targets(descendants(children)) : [this.pick(children).id];
      history.transitions = [{ events: [], targets, type: 'external', actions: this.#actions() }];
    }
  }

  /** One of the states, or, for a parallel one, sometimes a state in each of several of its regions. */
  #targets(among: StateNode[]): string[] {
    const target = this.pick(among);
    if (target.kind !== 'parallel' || this.#chance(0.3)) return [target.id];
    const regions = target.states.filter(isProper).slice(this.#chance(0.8) ? 0 : 1);
    const targets = regions.flatMap((region) => this.#targets(descendants([region])));
    return this.#chance(0.5) ? targets : targets.reverse();
  }

  #transition(source: StateNode): Transition {
    const parent = this.#states.find((state) => state.states.includes(source));
    const nearby = descendants(this.#chance(0.6) && parent ? parent.states : [source]);
    const targets = this.#chance(0.15) ? [] : this.#targets(this.#chance(0.7) ? nearby : this.#states);
    const type = this.#chance(0.3) ? 'internal' : 'external';
    if (this.#chance(0.25)) {
      return {
        events: [...this.pick(INTERNAL_DESCRIPTORS)],
        cond: `fuel > 0 && ${this.#condition()}`,
        targets,
        type,
        actions: [{ kind: 'assign', location: 'fuel', expr: 'fuel - 1' }, ...this.#actions()],
      };
    }
    return {
      events: [...this.pick(EXTERNAL_DESCRIPTORS)],
      ...(this.#chance(0.3) && { cond: this.#chance(0.1) ? 'trail.no.such' : this.#condition() }),
      targets,
      type,
      actions: [{ kind: 'assign', location: 'fuel', expr: '3' }, ...this.#actions()],
    };
  }

  #condition(): string {
    const isIn = `In('${this.pick(this.#states).id}')`;
    return this.pick([isIn, `!${isIn}`, 'trail % 2 === 0', 'trail % 3 !== 0']);
  }

  #actions(): Action[] {
    const mark = ++this.#nextMark;
    const actions: Action[] = [
      { kind: 'assign', location: 'trail', expr: `(trail * 31 + ${mark}) % 1000003` },
      { kind: 'log', label: `m${mark}`, expr: this.#condition() },
    ];
    if (this.#chance(0.08)) actions.push({ kind: 'raise', event: 'inner' });
    if (this.#chance(0.03)) actions.unshift({ kind: 'assign', location: 'trail', expr: 'trail.no.such' });
    return actions;
  }
}
