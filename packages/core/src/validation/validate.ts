import { isBlank } from '../chart/blank.js';
import type { Diagnostic } from '../chart/diagnostic.js';
import type { Chart, DataDeclaration, StateNode } from '../chart/model.js';
import type { Datamodel } from '../datamodel/datamodel.js';
import { type Limits, limitsOf } from '../limits.js';
import { checkActions } from './actions.js';
import { CodeCheck } from './code.js';
import { checkAwaitedInvoke, checkInvoke, checkPayload, checkRequest } from './communication.js';
import {
  atMostOne,
  checkDescriptors,
  checkExpressions,
  checkName,
  needsDatamodel,
  type Context,
} from './context.js';
import { checkReachability } from './reachability.js';
import { quote, Report, type Locate } from './report.js';
import { ShapeCheck } from './shape.js';
import { treeOf } from './state-tree.js';
import { checkHistoryCycles, checkStructure, checkTargets } from './structure.js';

/** What `validate` may be told besides the chart. */
export interface ValidateOptions {
  /** Finds where an object of the chart was written. `field` is a key of that object, such as `targets`. */
  locate?: Locate;
  /** Parses the chart's code, so that a syntax error or an undeclared name is a warning. */
  datamodel?: Datamodel;
  limits?: Partial<Limits>;
}

/** Codes of the errors after which reachable states would look unreachable. */
const BROKEN_LINKS = new Set(['unknown-state', 'duplicate-id', 'invalid-history']);

const SYSTEM_VARIABLES = new Set(['_event', '_sessionid', '_name', '_ioprocessors', '_x']);

/** Every error and warning in a chart and the charts it invokes, in file order. It never throws for a bad chart. */
export function validate(chart: Chart, options: ValidateOptions = {}): Diagnostic[] {
  const report = new Report(options.locate);
  const shape = new ShapeCheck(report, limitsOf(options.limits));
  // The outermost chart is not itself a level of nesting.
  shape.value(chart, { record: 'chart' }, [{}], -1);
  if (shape.walkable) checkChart(chart, report, options.datamodel);
  return report.diagnostics.sort((a, b) => a.line - b.line || a.column - b.column);
}

function checkChart(chart: Chart, report: Report, parser: Datamodel | undefined): void {
  // It only describes a machine, whose own library has checked it by other rules.
  if (chart.engine) return;
  const context: Context = { chart, tree: treeOf(chart), report, code: new CodeCheck(chart, report, parser) };
  const firstProblem = report.diagnostics.length;
  const variables = new Set<string>();
  if (chart.states.length === 0) report.error([chart], 'no-states', 'a chart needs at least one state');
  checkTargets(context, [chart, 'initial'], chart.initial);
  checkData(context, chart.data, variables);
  checkActions(context, chart.scripts);
  for (const state of context.tree.all) {
    report.stateId = state.node.id;
    checkStructure(context, state);
    checkData(context, state.node.data, variables);
    checkBehaviour(context, state.node);
  }
  report.stateId = undefined;
  context.code.checkNames();
  checkHistoryCycles(context);
  if (!report.diagnostics.slice(firstProblem).some(({ code }) => BROKEN_LINKS.has(code)))
    checkReachability(context);
  for (const { node } of context.tree.all) {
    report.invokers.push(node.id);
    for (const invoke of node.invokes) if (invoke.chart) checkChart(invoke.chart, report, parser);
    report.invokers.pop();
  }
}

function checkData(context: Context, declarations: DataDeclaration[], variables: Set<string>): void {
  for (const data of declarations) {
    needsDatamodel(context, data, 'data');
    checkName(context, [data, 'id'], 'the id of a variable', data.id);
    context.code.addOptional([data, 'id'], 'variable', data.id);
    atMostOne(context, data, 'expr', 'src', 'content');
    checkExpressions(context, data, 'expr');
    if (SYSTEM_VARIABLES.has(data.id)) {
      context.report.error(
        [data, 'id'],
        'invalid-name',
        `${quote(data.id)} is a system variable; choose another id`,
      );
    } else if (variables.has(data.id)) {
      const message = `${quote(data.id)} is declared twice, and all states share one variable; rename one`;
      context.report.warning([data, 'id'], 'duplicate-variable', message);
    }
    variables.add(data.id);
  }
}

function checkBehaviour(context: Context, node: StateNode): void {
  checkDescriptors(context, [node, 'defer'], node.defer);
  for (const block of [node.initial?.actions ?? [], ...node.onEntry, ...node.onExit])
    checkActions(context, block);
  for (const transition of node.transitions) {
    checkAwaitedInvoke(context, node, transition);
    checkDescriptors(context, [transition, 'events'], transition.events);
    context.code.addOptional([transition, 'cond'], 'condition', transition.cond);
    checkActions(context, transition.actions);
    if (node.kind === 'history') continue;
    checkTargets(context, [transition, 'targets'], transition.targets);
    if (transition.events.length + transition.targets.length > 0) continue;
    const message = 'a transition needs an `event`, a `cond` or a `target`; this one would be taken for ever';
    if (transition.cond === undefined) context.report.error([transition], 'missing-attribute', message);
    else if (isBlank(transition.cond)) context.report.warning([transition], 'endless-transition', message);
  }
  const invokeIds = new Set<string | undefined>();
  for (const invoke of node.invokes) {
    checkInvoke(context, invoke);
    checkActions(context, invoke.finalize ?? []);
    if (invoke.id !== undefined && invokeIds.has(invoke.id)) {
      context.report.error(
        [invoke, 'id'],
        'duplicate-id',
        `another invoke has the id ${quote(invoke.id)}; rename one`,
      );
    }
    invokeIds.add(invoke.id);
  }
  for (const request of node.requests) checkRequest(context, request);
  if (node.doneData) checkPayload(context, node.doneData);
}
