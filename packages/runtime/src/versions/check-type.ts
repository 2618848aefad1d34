import {
  type Action,
  type Chart,
  ChartError,
  type Limits,
  checkIsChart,
  messageOf,
  statesOf,
  validate,
} from '@vertep/core';
import { isAbsoluteIri } from '../address.js';
import { RegisterError } from '../errors.js';
import { nextOccurrence } from '../timers/reminders.js';

/** Refuses a type or a chart that could not run as a virtual actor. */
export function checkType(type: string, chart: Chart, types: readonly string[], limits: Limits): void {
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
  requireValid('registerType', chart, limits);
  checkChart(chart, types);
}

/** Throws a `ChartError` with all the errors of a chart, if it has any. */
export function requireValid(call: string, chart: Chart, limits: Limits): void {
  checkIsChart(call, chart);
  const errors = validate(chart, { limits }).filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new ChartError(errors);
}

function liesWithinActorOf(type: string, other: string): boolean {
  return (
    type.startsWith(`${other}/`) &&
    /^[^/]+\/(?:invoke|entry|request)(?:\/|$)/.test(type.slice(other.length + 1))
  );
}

function checkChart(chart: Chart, types: readonly string[]): void {
  for (const state of statesOf(chart)) {
    for (const invoke of state.invokes) {
      const named = [invoke.src, invoke.type].find((iri) =>
        types.some((type) => iri === type || iri?.startsWith(`${type}/`)),
      );
      if (named !== undefined) {
        throw new RegisterError(
          'invokes-virtual-actor',
          `State ${state.id} invokes ${named}, a virtual actor, whose lifetime no state owns. Use <send> or <vt:request>.`,
        );
      }
      if (invoke.chart) checkChart(invoke.chart, types);
    }
    const blocks = [
      ...state.onEntry,
      ...state.onExit,
      state.initial?.actions ?? [],
      ...state.transitions.map(({ actions }) => actions),
    ];
    for (const block of blocks) checkSchedules(state.id, block);
  }
}

function checkSchedules(stateId: string, actions: readonly Action[]): void {
  for (const action of actions) {
    if (action.kind === 'foreach') checkSchedules(stateId, action.actions);
    if (action.kind === 'if') for (const branch of action.branches) checkSchedules(stateId, branch.actions);
    if (action.kind !== 'reminder' || action.cron === undefined) continue;
    try {
      nextOccurrence({ cron: action.cron, timezone: action.timezone ?? 'UTC' }, 0);
    } catch (error) {
      throw new RegisterError(
        'invalid-cron',
        `The reminder ${action.name} in state ${stateId} cannot run: ${messageOf(error)}`,
      );
    }
  }
}
