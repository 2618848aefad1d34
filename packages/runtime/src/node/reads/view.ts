import { ValueError, activeStates, copyInSteps, withInstances } from '@vertep/core';
import type { ActorStatus } from '@vertep/store';
import { type ActorState, chartAt, statusOf } from '../../actor/state/state.js';
import { finish } from '../../actor/state/steps.js';

/** A copy of an actor's state after one entry. */
export interface ActorView {
  /** The active atomic states, in document order; the final state, once done. */
  configuration: string[];
  /** The active states with their ancestors. */
  states: string[];
  /** Its variables. One that holds something that cannot be copied, such as a function, is left out. */
  data: Record<string, unknown>;
  /** What an XState machine gave when it was done. */
  output?: unknown;
  position: number;
  version: string;
  status: 'new' | 'erased' | ActorStatus;
}

/** All that can be shown of an erased actor. */
export function erasedView(): ActorView {
  return { configuration: [], states: [], data: {}, position: 0, version: '', status: 'erased' };
}

/** The view of the root chart or of an invoked one. A child that is not running is `new`. */
export function viewOf(state: ActorState, path?: string, select?: readonly string[]): ActorView {
  return finish(viewInSteps(state, path, select));
}

/** `viewOf`, with pauses. The state must not change until it has returned. */
export function* viewInSteps(
  state: ActorState,
  path?: string,
  select?: readonly string[],
): Generator<void, ActorView> {
  const { position } = state;
  const version = state.version.iri;
  const chart = chartAt(state, path);
  if (!chart) return { configuration: [], states: [], data: {}, position, version, status: 'new' };
  const { machine, session } = chart;
  const configuration = [...session.configuration];
  const data = yield* copyData(session.data, select);
  if (machine.chart.datamodel === 'functions') withInstances(data);
  const output = session.engine?.output;
  return {
    configuration,
    states: [...activeStates(machine, session)],
    data,
    ...(output !== undefined && { output: withInstances(yield* copyInSteps(output)) }),
    position,
    version,
    status: path && !state.paused ? session.status : statusOf(state),
  };
}

function* copyData(
  data: Record<string, unknown>,
  select: readonly string[] | undefined,
): Generator<void, Record<string, unknown>> {
  const copies: [string, unknown][] = [];
  for (const name of select?.filter((each) => Object.hasOwn(data, each)) ?? Object.keys(data)) {
    try {
      copies.push([name, yield* copyInSteps(data[name])]);
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
    }
  }
  return Object.fromEntries(copies);
}
