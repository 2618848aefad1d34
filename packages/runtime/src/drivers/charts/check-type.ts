import {
  type Action,
  type Chart,
  ChartError,
  type Datamodel,
  type Diagnostic,
  type Limits,
  type StateNode,
  checkIsChart,
  compileWith,
  messageOf,
  statesOf,
  validate,
} from '@vertep/core';
import { ecmascript } from '@vertep/ecmascript';
import { isAbsoluteIri } from '../../common/address.js';
import { RegisterError } from '../../common/errors.js';
import { planner } from '../../actor/migration/planner.js';
import { engines } from '../../actor/turn/engines.js';
import { cron } from '../../actor/turn/reminders.js';

/**
 * Refuses a type or a chart that could not run as a virtual actor, and gives the warnings that are worth a log. It also
 * loads the modules that the chart's turns will need.
 */
export async function checkType(
  type: string,
  chart: Chart,
  types: readonly string[],
  limits: Limits,
  errors: Chart['errors'],
): Promise<Diagnostic[]> {
  if (!isAbsoluteIri(type) || type.endsWith('/') || type.includes('#')) {
    const wanted =
      'an absolute IRI with no `#` and no `/` at its end, such as https://example.org/charts/order';
    throw new RegisterError('invalid-type', `The chart type ${JSON.stringify(type)} must be ${wanted}.`);
  }
  const clash = types.find((other) => liesWithinActorOf(type, other) || liesWithinActorOf(other, type));
  if (clash)
    throw new RegisterError(
      'invalid-type',
      `The addresses of ${type} could be mistaken for those of ${clash}.`,
    );
  const warnings = requireValid('registerType', chart, limits, ecmascript);
  if ((errors ?? chart.errors) !== 'continue') requireParsed(chart, warnings);
  if (chart.engine) await engines.load();
  for (const state of chartsIn(chart).flatMap((each) => Array.from(statesOf(each)))) {
    checkInvokes(state, types);
    for (const action of actionsOf(state)) {
      if (action.kind === 'migrate') await planner.load();
      if (action.kind === 'reminder' && action.cron !== undefined)
        await checkCron(state.id, action.name, { cron: action.cron, timezone: action.timezone ?? 'UTC' });
    }
  }
  // A migration can put an actor in a state that no transition enters.
  return warnings.filter(({ code }) => code !== 'unreachable-state');
}

/** Throws a `ChartError` with all the errors of a chart, if it has any. Otherwise gives its warnings. */
export function requireValid(
  call: string,
  chart: Chart,
  limits: Limits,
  datamodel?: Datamodel,
): Diagnostic[] {
  checkIsChart(call, chart);
  const diagnostics = validate(chart, { limits, datamodel });
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new ChartError(errors);
  return diagnostics;
}

function requireParsed(chart: Chart, warnings: Diagnostic[]): void {
  const unparsed = warnings.filter(({ code }) => code === 'syntax-error');
  if (unparsed.length === 0) return;
  // On a host that forbids compiling, no code parses. This throws the error that names that cause.
  if (chart.datamodel === 'ecmascript') compileWith(chart, ecmascript);
  throw new ChartError(unparsed.map((warning) => ({ ...warning, severity: 'error' })));
}

function liesWithinActorOf(type: string, other: string): boolean {
  return (
    type.startsWith(`${other}/`) &&
    /^[^/]+\/(?:invoke|entry|request)(?:\/|$)/.test(type.slice(other.length + 1))
  );
}

/** A chart and those inside its invokes, at any depth. */
function chartsIn(chart: Chart): Chart[] {
  const invokes = Array.from(statesOf(chart)).flatMap((state) => state.invokes);
  return [chart, ...invokes.flatMap((invoke) => (invoke.chart ? chartsIn(invoke.chart) : []))];
}

function checkInvokes(state: StateNode, types: readonly string[]): void {
  for (const invoke of state.invokes) {
    const named = [invoke.src, invoke.type].find((iri) =>
      types.some((type) => iri === type || iri?.startsWith(`${type}/`)),
    );
    if (named === undefined) continue;
    throw new RegisterError(
      'invokes-virtual-actor',
      `State ${state.id} invokes ${named}, a virtual actor, whose lifetime no state owns. Use <send> or <vt:request>.`,
    );
  }
}

function actionsOf({ onEntry, onExit, initial, transitions }: StateNode): Action[] {
  const blocks = [
    ...onEntry,
    ...onExit,
    initial?.actions ?? [],
    ...transitions.map(({ actions }) => actions),
  ];
  return blocks.flat().flatMap(withNested);
}

function withNested(action: Action): Action[] {
  if (action.kind === 'foreach') return action.actions.flatMap(withNested);
  return action.kind === 'if'
    ? action.branches.flatMap(({ actions }) => actions.flatMap(withNested))
    : [action];
}

async function checkCron(
  stateId: string,
  name: string,
  schedule: { cron: string; timezone: string },
): Promise<void> {
  const { nextOccurrence } = await cron.load();
  try {
    nextOccurrence(schedule, 0);
  } catch (error) {
    throw new RegisterError(
      'invalid-cron',
      `The reminder ${name} in state ${stateId} cannot run: ${messageOf(error)}`,
    );
  }
}
