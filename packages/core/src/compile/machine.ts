import { checkIsChart } from '../chart/check-chart.js';
import type { Chart, StateNode, Transition } from '../chart/model.js';
import { ConfigurationCache } from '../configuration/cache.js';
import { type CompiledTransition, isHistory, type State } from '../configuration/state.js';
import type { ChartCode, Datamodel } from '../datamodel/datamodel.js';
import { matchesExactly } from '../datamodel/functions.js';
import { NULL_CODE } from '../datamodel/null.js';
import { VertepError } from '../errors.js';
import type { Run } from '../execution/run.js';
import { compileBlocks, compileGuard } from './actions.js';
import type { Site } from './attributes.js';
import { compileBinding, compileInitialization } from './data.js';
import { compileInvoke, whenEnded } from './invoke.js';
import { compileDoneData } from './payload.js';
import { compileRequest, requestTransitions } from './request.js';
import { buildTree, resolveTargets, type StateTree } from './tree.js';

/** A compiled chart, which any number of sessions share. */
export interface Machine {
  readonly chart: Chart;
}

/** What a `Machine` is inside this package. */
export interface CompiledMachine extends Machine {
  readonly code: ChartCode;
  readonly root: State;
  readonly byId: ReadonlyMap<string, State>;
  readonly configurations: ConfigurationCache;
  /** Declares and binds the data of a new session, and runs the top-level scripts. */
  readonly initialize: (run: Run, overrides: Record<string, unknown> | undefined) => void;
}

/** Opens a machine. Only `compileWith` makes one. */
export function internalsOf(machine: Machine): CompiledMachine {
  return machine as CompiledMachine;
}

/**
 * Compiles a valid chart, in time linear in its size. The null datamodel is built in; any other must be given.
 * Charts that this one invokes are compiled by whoever hosts them.
 */
export function compileWith(chart: Chart, datamodel?: Pick<Datamodel, 'name' | 'forChart'>): Machine {
  checkIsChart('compile', chart);
  const code = codeFor(chart, datamodel);
  const tree = buildTree(chart);
  for (const [state, node] of tree.nodes) {
    const site: Site = { code, stateId: state.id };
    if (isHistory(state)) state.defaultContent = compileBlocks(site, [node.transitions[0]?.actions ?? []]);
    else compileState(site, tree, state, node, matchesExactly(chart));
    if (chart.binding === 'late' && node.data.length > 0) state.bindLate = compileBinding(site, node.data);
  }
  const machine: CompiledMachine = {
    chart,
    code,
    root: tree.root,
    byId: tree.byId,
    configurations: new ConfigurationCache(tree.byId),
    initialize: compileInitialization(code, chart, tree),
  };
  return machine;
}

function codeFor(chart: Chart, datamodel: Pick<Datamodel, 'name' | 'forChart'> | undefined): ChartCode {
  if (datamodel?.name === chart.datamodel) return datamodel.forChart(chart);
  if (chart.datamodel === 'null') return NULL_CODE;
  throw new VertepError(
    'missing-datamodel',
    `the chart needs the \`${chart.datamodel}\` datamodel; pass it to compileWith, or call compile`,
  );
}

function compileState(site: Site, tree: StateTree, state: State, node: StateNode, exact: boolean): void {
  state.defaultContent = compileBlocks(site, [node.initial?.actions ?? []]);
  state.onEntry = compileBlocks(site, node.onEntry);
  state.onExit = compileBlocks(site, node.onExit);
  state.invokes = node.invokes.map((invoke, index) => compileInvoke(site, state.id, invoke, index));
  state.requests = node.requests.map((request, index) => compileRequest(site, state.id, request, index));
  state.doneData = node.doneData && compileDoneData(site, node.doneData);
  state.transitions = [
    ...node.requests.flatMap((request, index) => requestTransitions(tree, state, request, index)),
    ...node.transitions.map((transition, index) =>
      compileTransition(site, tree, state, transition, index, exact),
    ),
  ];
}

function compileTransition(
  site: Site,
  tree: StateTree,
  source: State,
  transition: Transition,
  index: number,
  exact: boolean,
): CompiledTransition {
  const guard = transition.cond === undefined ? undefined : compileGuard(site, transition.cond);
  return {
    source,
    index,
    events: transition.events,
    // The event that ends an invocation has the invocation's id in its name.
    exact: exact && transition.invoke === undefined,
    guard: transition.invoke === undefined ? guard : whenEnded(source.id, transition.invoke, guard),
    targets: resolveTargets(tree, transition.targets),
    internal: transition.type === 'internal',
    content: compileBlocks(site, [transition.actions]),
  };
}
