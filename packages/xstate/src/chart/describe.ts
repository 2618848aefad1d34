import {
  type Action,
  type Chart,
  ENGINE_ROOT,
  type Invoke,
  JOB_TYPE,
  type StateNode,
  type Transition,
  statesOf,
} from '@vertep/core';
import type { XNode, XTransition } from '../machine/internals.js';
import type { Prepared } from '../machine/prepare.js';
import { idOf, regionsOf } from '../machine/states.js';
import { actionLabels, guardLabel } from './labels.js';

const charts = new WeakMap<Prepared, Chart>();

/** The chart that describes a machine. The first call also fills in the machine's `places` and `indexes`. */
export function describe(machine: Prepared): Chart {
  if (!charts.has(machine)) charts.set(machine, chartOf(machine));
  return structuredClone(charts.get(machine)!);
}

function chartOf(machine: Prepared): Chart {
  const { root, id } = machine.logic;
  const described = new Map<Transition, XTransition>();
  const top = stateOf(machine, root, described);
  // A child's chart is found through an `<invoke>`, so a machine that is only ever spawned gets one on the root.
  for (const [src, source] of machine.sources) {
    if (source.kind !== 'machine' || machine.places.has(src)) continue;
    machine.places.set(src, { stateId: ENGINE_ROOT, index: top.invokes.length });
    top.invokes.push(invokeOf(machine, `(spawned ${src})`, src));
  }
  const isWrapped = needsRoot(root, top, described);
  const chart: Chart = {
    name: machine.name ? machine.name.slice(0, -1) : id,
    datamodel: 'functions',
    engine: 'XState',
    binding: 'early',
    initial: isWrapped ? [] : top.initial!.targets,
    unhandled: 'discard',
    data: [],
    scripts: [],
    states: isWrapped ? [top] : top.states,
  };
  Array.from(statesOf(chart), ({ transitions }) => transitions)
    .flat()
    .forEach((transition, index) => {
      const own = described.get(transition);
      if (own) machine.indexes.set(own, index);
    });
  return chart;
}

/** Whether a machine's root has more than a chart's root can. */
function needsRoot(root: XNode, top: StateNode, described: ReadonlyMap<Transition, XTransition>): boolean {
  return (
    !top.initial ||
    [top.initial.actions, top.onEntry, top.onExit, top.transitions, top.invokes].some(
      ({ length }) => length > 0,
    ) ||
    top.states.some(({ kind }) => kind === 'history') ||
    Array.from(described.values()).some(({ target }) => target?.includes(root))
  );
}

function stateOf(machine: Prepared, node: XNode, described: Map<Transition, XTransition>): StateNode {
  const id = idOf(node);
  const delays = new Map(node.after.map(({ eventType, delay }) => [eventType, delay!]));
  const own = (actions: XNode['entry']): Action[] =>
    actionLabels(actions.slice(0, actions.length - Object.keys(node.config.after ?? {}).length));
  const blocks = (...all: Action[][]): Action[][] => all.filter(({ length }) => length > 0);
  const state: StateNode = {
    kind: node.type === 'atomic' || node.type === 'compound' ? 'state' : node.type,
    id,
    defer: [],
    data: [],
    onEntry: blocks(own(node.entry), Array.from(delays, timerOf)),
    onExit: blocks(
      own(node.exit),
      Array.from(delays.keys(), (sendId) => ({ kind: 'cancel', sendId })),
    ),
    transitions: [...Array.from(node.transitions.values()).flat(), ...(node.always ?? [])].map((each) => {
      const transition = transitionOf(each);
      described.set(transition, each);
      return transition;
    }),
    invokes: node.invoke.map(({ id: invokeId, src }, index) => {
      if (!machine.places.has(src)) machine.places.set(src, { stateId: id, index });
      return invokeOf(machine, invokeId, src);
    }),
    requests: [],
    states: Object.values(node.states).map((child) => stateOf(machine, child, described)),
  };
  if (node.type === 'compound')
    state.initial = { targets: node.initial.target!.map(idOf), actions: actionLabels(node.initial.actions) };
  if (node.type !== 'history') return state;
  const transition: Transition = {
    events: [],
    targets: defaultsOf(machine, node),
    type: 'external',
    actions: [],
  };
  return { ...state, depth: node.history || 'shallow', transitions: [transition] };
}

function timerOf([event, delay]: [string, number | string]): Action {
  const when = typeof delay === 'number' ? { delay: `${delay}ms` } : { delayExpr: `value ${delay}` };
  return { kind: 'send', event, id: event, ...when, namelist: [], params: [] };
}

function transitionOf({ eventType, guard, target = [], reenter, actions }: XTransition): Transition {
  return {
    events: eventType ? [eventType] : [],
    ...(guard && { cond: guardLabel(guard) }),
    targets: target.map(idOf),
    type: reenter ? 'external' : 'internal',
    actions: actionLabels(actions),
  };
}

function invokeOf({ sources, name }: Prepared, id: string, src: string): Invoke {
  const source = sources.get(src);
  const runs = source?.kind === 'machine' ? { chart: describe(source) } : { type: JOB_TYPE + name + src };
  return { id, ...runs, namelist: [], autoforward: false, params: [] };
}

/** Where a history state leads the first time. A chart can show only the targets inside its parent. */
function defaultsOf({ logic }: Prepared, { parent, config }: XNode): string[] {
  const inside = nodesInside(parent!);
  const named = [config.target ?? []].flat().flatMap((target) => {
    const byId = target.startsWith('#') ? logic.idMap.get(target.slice(1)) : undefined;
    return inside.filter(
      (node) => node === byId || node.path.slice(parent!.path.length).join('.') === target,
    );
  });
  const usual = parent!.type === 'parallel' ? regionsOf(parent!) : parent!.initial.target!;
  return (named.length > 0 ? named : usual).map(idOf);
}

function nodesInside(node: XNode): XNode[] {
  return regionsOf(node).flatMap((child) => [child, ...nodesInside(child)]);
}
