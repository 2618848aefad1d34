import type { StateNode } from '../chart/model.js';
import { checkName, resolveStates, type Context } from './context.js';
import { quote, type Subject } from './report.js';
import { conflictAmong, isInside, type Placed } from './state-tree.js';

const ACTIVE_PARTS = ['defer', 'data', 'invokes', 'requests', 'states'] as const;

/** The fields that each kind of state must leave absent or empty. */
const FORBIDDEN: Record<StateNode['kind'], readonly (keyof StateNode)[]> = {
  state: ['depth', 'doneData'],
  parallel: ['depth', 'doneData', 'initial'],
  final: ['depth', 'initial', 'transitions', ...ACTIVE_PARTS],
  history: ['doneData', 'initial', 'onEntry', 'onExit', ...ACTIVE_PARTS],
};

/** Checks that the ids name states that can be active together, and gives those states. */
export function checkTargets(context: Context, at: Subject, ids: string[]): Placed[] {
  const targets = resolveStates(context, at, ids);
  const conflict = targets.length > 1 && conflictAmong(targets);
  if (conflict) {
    const names = conflict.map(({ node }) => quote(node.id)).join(' and ');
    const message = `${names} cannot be targets together; each must be in its own region of a parallel state`;
    context.report.error(at, 'conflicting-targets', message);
  }
  return targets;
}

/** Checks a state's id, its place in the tree and its default entry. */
export function checkStructure(context: Context, state: Placed): void {
  const { node, parent } = state;
  const { report, tree } = context;
  checkName(context, [node, 'id'], 'the id of a state', node.id);
  if (tree.byId.get(node.id) !== state) {
    report.error([node, 'id'], 'duplicate-id', `another state has the id ${quote(node.id)}; rename one`);
  }
  for (const field of Object.hasOwn(FORBIDDEN, node.kind) ? FORBIDDEN[node.kind] : []) {
    const value = node[field];
    if (Array.isArray(value) ? value.length === 0 : value === undefined) continue;
    const kind = node.kind === 'state' ? 'plain' : node.kind;
    report.error([node, field], 'misplaced-element', `a ${kind} state cannot have \`${field}\`; remove it`);
  }
  if (node.kind === 'final' && parent?.node.kind === 'parallel') {
    const message = 'a final state cannot be a region of a parallel state; put it inside a region';
    report.error([node], 'misplaced-element', message);
  }
  if (node.kind === 'history') checkHistory(context, state);
  if (node.kind === 'state' && node.initial)
    checkDefaultTargets(context, node.initial, state, 'initial state');
}

function checkDefaultTargets(
  context: Context,
  entry: { targets: string[] },
  within: Placed,
  role: string,
): Placed[] {
  const at: Subject = [entry, 'targets'];
  if (entry.targets.length === 0)
    context.report.error(at, 'missing-attribute', `the ${role} needs a \`target\``);
  return checkTargets(context, at, entry.targets).filter((target) => {
    if (isInside(target, within)) return true;
    const message = `the ${role} ${quote(target.node.id)} must be inside ${quote(within.node.id)}`;
    context.report.error(at, 'target-outside-state', message);
    return false;
  });
}

function checkHistory(context: Context, { node, parent }: Placed): void {
  const { report } = context;
  if (!parent) {
    return report.error(
      [node],
      'misplaced-element',
      'a history state must be inside the state that it remembers',
    );
  }
  const [transition, extra] = node.transitions;
  if (!transition || extra) {
    const message = 'a history state needs exactly one transition, to the state to enter the first time';
    return report.error([extra ?? node], 'invalid-history', message);
  }
  if (transition.events.length > 0 || transition.cond !== undefined) {
    report.error(
      [transition],
      'invalid-history',
      'the transition of a history state cannot have `event` or `cond`',
    );
  }
  for (const target of checkDefaultTargets(context, transition, parent, 'history default')) {
    if (target.parent !== parent && node.depth !== 'deep') {
      const message = `the default of a shallow history should be a child of ${quote(parent.node.id)}; did you mean a \`deep\` one?`;
      report.warning([transition, 'targets'], 'deep-history-default', message);
    }
  }
}

/** Reports history defaults that lead back to themselves, and so to no state. */
export function checkHistoryCycles({ tree, report }: Context): void {
  const firstWalk = new Map<Placed, Placed>();
  for (const origin of tree.all) {
    let state: Placed | undefined = origin;
    while (state?.node.kind === 'history' && !firstWalk.has(state)) {
      firstWalk.set(state, origin);
      // Only a sibling can lead back, and a sibling history is legal only as the sole target.
      const target: string | undefined = state.node.transitions[0]?.targets[0];
      state = target === undefined ? undefined : tree.byId.get(target);
    }
    if (state && firstWalk.get(state) === origin) {
      const message = `the default of the history state ${quote(state.node.id)} leads back to it; target a real state`;
      report.error([state.node], 'invalid-history', message);
    }
  }
}
