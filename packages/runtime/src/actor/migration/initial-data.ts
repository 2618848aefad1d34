import {
  type Chart,
  type ChartFunctions,
  LimitError,
  type StateNode,
  ValueError,
  copyValue,
  start,
} from '@vertep/core';
import { machineOf } from '../state/chart-version.js';
import type { ActorState } from '../state/state.js';

/** The variables of a session. */
export type Data = Record<string, unknown>;

/**
 * The variables that a chart would start an actor with now. It starts a chart that has only the top-level data and
 * scripts and these declarations, so that no action runs.
 * @param given Values for the top-level `<data>`, as a spawn gives them.
 */
export function initialData(
  state: ActorState,
  chart: Chart,
  declarations: StateNode['data'],
  given: Data = {},
  functions?: ChartFunctions,
): Data {
  // An engine adds what its actor lacks at the next turn.
  if (chart.engine) return {};
  const empty = {
    defer: [],
    onEntry: [],
    onExit: [],
    transitions: [],
    invokes: [],
    requests: [],
    states: [],
  };
  const machine = machineOf({
    ...chart,
    binding: 'early',
    initial: [],
    states: [{ ...empty, kind: 'state', id: 'data', data: declarations }],
  });
  const ids = chart.data.map(({ id }) => id).filter((id) => Object.hasOwn(given, id) && isPayload(given[id]));
  const { session, effects } = start(machine, {
    functions,
    sessionId: state.address,
    time: state.time,
    seed: `${state.address}/entry/${state.position + 1}`,
    data: Object.fromEntries(ids.map((id) => [id, given[id]])),
    limits: { ...state.surroundings.limits, payloadBytes: Infinity, payloadNesting: Infinity },
  });
  const failure = chart.datamodel === 'functions' && effects.find((effect) => effect.kind === 'error');
  if (failure) throw new Error(`the new chart's data could not be made: ${failure.message}`);
  return session.data;
}

function isPayload(value: unknown): boolean {
  try {
    copyValue([value]);
    return true;
  } catch (error) {
    if (error instanceof ValueError || error instanceof LimitError) return false;
    throw error;
  }
}
