import { marked } from './custom-actions.js';
import type { XAction, XLogic, XMachine, XNode, XTransition } from './internals.js';
import { type JobKind, kindOf } from './logic-kind.js';
import { refusal } from './refusal.js';
import { nodesById } from './states.js';

/** A promise, a callback or an observable. `aliases` are the ids of the invokes that run it. */
export interface JobSource {
  kind: JobKind;
  name: string;
  aliases: string[];
  logic: XLogic;
}

/** What a child actor runs. */
export type Source = Prepared | JobSource | { kind: 'reducer'; logic: XLogic };

/** A machine, ready to be run durably. */
export interface Prepared {
  kind: 'machine';
  /** The names of the actors that lead to it from the root machine, each followed by a slash. */
  name: string;
  /** A copy of the machine, whose custom actions are marks. */
  logic: XMachine;
  /** Its states by their ids in the chart, and the other way round. */
  nodes: Map<string, XNode>;
  ids: Map<XNode, string>;
  /** The actors that it can start, by `src`, and the `src` of those that are given as logic. */
  sources: Map<string, Source>;
  srcOf: Map<XLogic, string>;
  /** The machine's own actions. */
  named: Record<string, XAction>;
  placed: Map<string, XAction>;
  /** Set with its chart: an `<invoke>` for each `src` that has one, and the index of each transition. */
  places: Map<string, { stateId: string; index: number }>;
  indexes: Map<XTransition, number>;
  /** The top-level fields of a new context, once they are known. */
  fields?: string[];
}

/** What the system of an actor hears of the transitions that it takes. */
export interface TransitionObserver {
  took(self: unknown, transition: XTransition): void;
}

/**
 * Reads a machine and those that it can start.
 * @param newer The machine of a later version, whose named functions it takes in place of its own.
 * @param outer The machines that lead to it.
 */
export function prepare(
  machine: XMachine,
  newer: XMachine | undefined,
  name: string = '',
  outer: readonly XMachine[] = [],
): Prepared {
  const logic = Object.assign(machine.provide(newer ? namedFunctionsOf(newer, machine) : {}), {
    preparedName: name,
  });
  const nodes = nodesById(logic.root);
  const { actions, actors } = logic.implementations;
  const prepared: Prepared = {
    kind: 'machine',
    name,
    logic,
    nodes,
    ids: new Map(Array.from(nodes, ([id, node]) => [node, id])),
    sources: new Map(),
    srcOf: new Map(),
    named: { ...actions },
    placed: new Map(),
    places: new Map(),
    indexes: new Map(),
  };
  const names = new Map<unknown, string>(Object.entries(actions).map(([key, action]) => [action, key]));

  function addSource(src: string, child: XLogic, at: string): void {
    const kind = kindOf(child, name + at);
    if (!prepared.srcOf.has(child)) prepared.srcOf.set(child, src);
    const namesake = newer?.implementations.actors[src];
    const heir = namesake && kindOf(namesake, name + at) === kind ? namesake : undefined;
    if (kind === 'reducer') prepared.sources.set(src, { kind, logic: heir ?? child });
    else if (kind !== 'machine')
      prepared.sources.set(src, { kind, name: name + src, aliases: [], logic: heir ?? child });
    else if ([...outer, machine].includes(child as XMachine))
      throw refusal(
        name + at,
        'a machine that starts itself has no finite chart; host it, and send to its actors',
      );
    else
      prepared.sources.set(
        src,
        prepare(child as XMachine, heir as XMachine, `${name}${src}/`, [...outer, machine]),
      );
  }

  function noteSpawn(action: XAction, at: string): void {
    const src = logicSpawnedBy(action);
    if (src && !prepared.srcOf.has(src)) addSource(at, src, at);
  }

  const markAll = (list: readonly XAction[], at: string): XAction[] =>
    list.map((action, index) => {
      const place = `${at}[${index}]`;
      noteSpawn(action, place);
      prepared.placed.set(place, action);
      return marked(action, names.has(action) ? { name: names.get(action)! } : { place }, names);
    });

  for (const [src, child] of Object.entries(actors)) if (child) addSource(src, child, `actors.${src}`);
  for (const [key, action] of Object.entries(actions)) {
    noteSpawn(action, `actions.${key}`);
    actions[key] = marked(action, { name: key }, names);
  }
  for (const [id, node] of nodes) {
    [node.config.invoke ?? []].flat().forEach(({ src: given }, index) => {
      const { src, id: invokeId } = node.invoke[index]!;
      if (typeof given !== 'string') addSource(src, given, `${id}.invoke[${index}]`);
      const source = prepared.sources.get(src);
      if (source && 'aliases' in source) source.aliases.push(name + invokeId);
    });
    node.entry = markAll(node.entry, `${id}.entry`);
    node.exit = markAll(node.exit, `${id}.exit`);
    node.initial.actions = markAll(node.initial.actions, `${id}.initial.actions`);
    for (const [event, transitions] of [...node.transitions, ['', node.always ?? []] as const]) {
      transitions.forEach((transition, index) => {
        const at = `${id}.${event ? `on.${event}` : 'always'}[${index}].actions`;
        transition.actions = [...markAll(transition.actions, at), ...tracer(transition)];
      });
    }
  }
  return prepared;
}

/** An action that spawns logic stays the older machine's, since that logic is part of its chart. */
function namedFunctionsOf({ implementations }: XMachine, older: XMachine): object {
  const { actions, guards, delays } = implementations;
  const isFree = ([key, action]: [string, XAction]): boolean =>
    !logicSpawnedBy(action) && !logicSpawnedBy(older.implementations.actions[key]);
  return { actions: Object.fromEntries(Object.entries(actions).filter(isFree)), guards, delays };
}

/** The logic of a `spawnChild`, unless that names it. */
function logicSpawnedBy(action: XAction | undefined): XLogic | undefined {
  return typeof action === 'function' && action.resolve && typeof action.src === 'object'
    ? action.src
    : undefined;
}

/** A machine and all that it can start, at any depth, by name. */
export function machinesIn(root: Prepared, found: Map<string, Prepared> = new Map()): Map<string, Prepared> {
  found.set(root.name, root);
  for (const source of root.sources.values()) if (source.kind === 'machine') machinesIn(source, found);
  return found;
}

/** Whether an action is one that `prepare` has added to a transition. */
export function isTracer(action: XAction): boolean {
  return typeof action === 'function' && action.type === TRACER;
}

const TRACER = 'vertep.took';

/** A built-in action that tells of its transition. A forbidden transition gets none, since `can` counts its actions. */
function tracer(transition: XTransition): XAction[] {
  if (!transition.target && transition.actions.length === 0) return [];
  const resolve = (scope: unknown, snapshot: unknown): [unknown] => {
    const { self, system } = scope as { self: unknown; system: Partial<TransitionObserver> };
    system.took?.(self, transition);
    return [snapshot];
  };
  return [Object.assign(() => {}, { type: TRACER, resolve })];
}
