// A plain interpreter after Appendix D of the SCXML Recommendation, for reading rather than speed. It shares no
// code with the step. It departs from the appendix where marked "Correction": history must not lead to an illegal
// configuration, and nested parallel states finish. It has only what random charts use: no sends and no invocations.

export class Reference {
  running = true;
  /** `[label, value]` for each `<log>`. */
  logs = [];
  data = {};
  configuration = new Set();
  internalQueue = [];
  historyValue = new Map();
  states = [];

  constructor(chart) {
    this.root = this.link({ kind: 'scxml', transitions: [], states: chart.states }, undefined);
    for (const { id, expr } of chart.data) this.data[id] = this.evaluate(expr);
    const targets = chart.initial.length > 0 ? chart.initial : [chart.states[0].id];
    this.enterStates([{ transition: { targets }, domain: this.root }]);
    this.finishMacrostep();
  }

  send(event) {
    if (!this.running) return;
    this.microstep(this.selectTransitions(event));
    this.finishMacrostep();
  }

  activeIds() {
    return inDocumentOrder(this.configuration).map((state) => state.id);
  }

  link(node, parent) {
    const state = { ...node, parent, order: this.states.length };
    this.states.push(state);
    state.transitions = node.transitions.map((transition) => ({ ...transition, source: state }));
    state.states = node.states.map((child) => this.link(child, state));
    return state;
  }

  named(ids) {
    return ids.map((id) => this.states.find((state) => state.id === id));
  }

  finishMacrostep() {
    while (this.running) {
      let enabled = this.selectTransitions(undefined);
      if (enabled.length === 0) {
        if (this.internalQueue.length === 0) return;
        enabled = this.selectTransitions(this.internalQueue.shift());
      }
      this.microstep(enabled);
    }
    const [final] = this.configuration;
    for (const block of final.onExit) this.execute(block);
  }

  selectTransitions(event) {
    const enabled = new Set();
    for (const state of inDocumentOrder(this.configuration).filter(isAtomic)) {
      const transition = [state, ...properAncestors(state)]
        .flatMap((source) => source.transitions)
        .find((t) => matches(t.events, event) && this.holds(t.cond));
      if (transition) enabled.add(transition);
    }
    return this.removeConflictingTransitions(enabled);
  }

  removeConflictingTransitions(enabled) {
    let filtered = [];
    for (const t1 of enabled) {
      const exits = this.exitSet(t1);
      const conflicting = filtered.filter((t2) => this.exitSet(t2).some((state) => exits.includes(state)));
      if (conflicting.every((t2) => isDescendant(t1.source, t2.source))) {
        filtered = [...filtered.filter((t2) => !conflicting.includes(t2)), t1];
      }
    }
    return filtered;
  }

  microstep(enabled) {
    // Correction: domains are computed once, before exiting records new history.
    const moves = enabled.map((transition) => ({ transition, domain: this.domain(transition) }));
    this.exitStates(enabled);
    for (const transition of enabled) this.execute(transition.actions);
    this.enterStates(moves);
  }

  exitSet(transition) {
    const domain = this.domain(transition);
    return [...this.configuration].filter((state) => isDescendant(state, domain));
  }

  exitStates(enabled) {
    const statesToExit = inDocumentOrder(new Set(enabled.flatMap((t) => this.exitSet(t)))).reverse();
    for (const state of statesToExit) {
      for (const history of state.states.filter(isHistory)) {
        const recorded = [...this.configuration].filter((s) =>
          history.depth === 'deep' ? isAtomic(s) && isDescendant(s, state) : s.parent === state,
        );
        this.historyValue.set(history, recorded);
      }
    }
    for (const state of statesToExit) {
      for (const block of state.onExit) this.execute(block);
      this.configuration.delete(state);
    }
  }

  enterStates(moves) {
    const entry = { states: new Set(), byDefault: new Set(), historyContent: new Map() };
    for (const { transition, domain } of moves) {
      for (const state of this.named(transition.targets)) this.addDescendants(state, domain, entry);
      for (const state of this.effectiveTargets(transition)) this.addAncestors(state, domain, domain, entry);
    }
    for (const state of inDocumentOrder(entry.states)) {
      this.configuration.add(state);
      for (const block of state.onEntry) this.execute(block);
      if (entry.byDefault.has(state)) this.execute(state.initial?.actions ?? []);
      this.execute(entry.historyContent.get(state) ?? []);
      if (state.kind === 'final') this.enterFinal(state);
    }
  }

  enterFinal({ parent }) {
    if (parent === this.root) {
      this.running = false;
      return;
    }
    this.internalQueue.push(`done.state.${parent.id}`);
    // Correction: by section 3.4, any parallel state whose children are all in final states is in one itself.
    for (const ancestor of properAncestors(parent)) {
      if (ancestor.kind !== 'parallel' || !this.isInFinalState(ancestor)) break;
      this.internalQueue.push(`done.state.${ancestor.id}`);
    }
  }

  addDescendants(state, domain, entry) {
    const addAll = (targets, ancestor) => {
      for (const target of targets) this.addDescendants(target, domain, entry);
      for (const target of targets) this.addAncestors(target, ancestor, domain, entry);
    };
    if (isHistory(state)) {
      const [byDefault] = state.transitions;
      if (!this.historyValue.has(state)) entry.historyContent.set(state.parent, byDefault.actions);
      addAll(this.historyValue.get(state) ?? this.named(byDefault.targets), state.parent);
      return;
    }
    entry.states.add(state);
    if (isCompound(state)) {
      entry.byDefault.add(state);
      addAll(state.initial ? this.named(state.initial.targets) : [childStates(state)[0]], state);
    } else this.addMissingRegions(state, domain, entry);
  }

  addAncestors(state, ancestor, domain, entry) {
    for (const between of properAncestors(state).filter((s) => isDescendant(s, ancestor))) {
      // Correction: a history's parent may lie above the domain, and what lies there was never exited.
      if (!isDescendant(between, domain)) continue;
      entry.states.add(between);
      this.addMissingRegions(between, domain, entry);
    }
  }

  addMissingRegions(state, domain, entry) {
    if (state.kind !== 'parallel') return;
    for (const region of childStates(state)) {
      if (![...entry.states].some((s) => isDescendant(s, region))) this.addDescendants(region, domain, entry);
    }
  }

  isInFinalState(state) {
    if (state.kind === 'parallel') return childStates(state).every((region) => this.isInFinalState(region));
    return childStates(state).some((child) => child.kind === 'final' && this.configuration.has(child));
  }

  domain(transition) {
    const targets = this.effectiveTargets(transition);
    if (targets.length === 0) return undefined;
    const { source, type } = transition;
    const holdsTargets = (state) => targets.every((target) => isDescendant(target, state));
    if (type === 'internal' && isCompound(source) && holdsTargets(source)) return source;
    return properAncestors(source).find((s) => (isCompound(s) || s === this.root) && holdsTargets(s));
  }

  effectiveTargets(transition) {
    return this.named(transition.targets).flatMap((state) =>
      isHistory(state)
        ? (this.historyValue.get(state) ?? this.effectiveTargets(state.transitions[0]))
        : state,
    );
  }

  execute(block) {
    try {
      for (const action of block) {
        if (action.kind === 'raise') this.internalQueue.push(action.event);
        else if (action.kind === 'assign') this.data[action.location] = this.evaluate(action.expr);
        else this.logs.push([action.label, this.evaluate(action.expr)]);
      }
    } catch {
      this.internalQueue.push('error.execution');
    }
  }

  holds(cond) {
    try {
      return cond === undefined || this.evaluate(cond);
    } catch {
      this.internalQueue.push('error.execution');
      return false;
    }
  }

  evaluate(expr) {
    const isIn = (id) => [...this.configuration].some((state) => state.id === id);
    // oxlint-disable-next-line typescript/no-implied-eval -- the engine's own evaluator is the second opinion
    return new Function('In', ...Object.keys(this.data), `return ${expr}`)(isIn, ...Object.values(this.data));
  }
}

/** Whether these ids, and no others, can be active together (SCXML 3.11). */
export function isLegal(chart, ids) {
  const active = (state) => ids.includes(state.id);
  const legal = (state, isActive) => {
    const count = state.states.filter(active).length;
    const children = childStates(state).length;
    const wanted = !isActive ? 0 : state.kind === 'parallel' ? children : Math.min(1, children);
    return count === wanted && state.states.every((s) => !(isHistory(s) && active(s)) && legal(s, active(s)));
  };
  return new Set(ids).size === ids.length && legal(chart, true);
}

function matches(descriptors, event) {
  if (event === undefined) return descriptors.length === 0;
  const tokens = event.split('.');
  return descriptors.some((d) => d.split('.').every((token, at) => token === '*' || token === tokens[at]));
}

const isHistory = (state) => state.kind === 'history';
const childStates = (state) => state.states.filter((child) => !isHistory(child));
const isAtomic = (state) => childStates(state).length === 0;
const isCompound = (state) => state.kind === 'state' && !isAtomic(state);
const properAncestors = (state) => (state.parent ? [state.parent, ...properAncestors(state.parent)] : []);
const isDescendant = (state, ancestor) => properAncestors(state).includes(ancestor);
const inDocumentOrder = (states) => [...states].sort((a, b) => a.order - b.order);
