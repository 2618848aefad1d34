import { type Chart, checkOptions, option } from '@vertep/core';
import { type ActorState, addressAt, chartAt } from '../../actor/state/state.js';
import type { Child } from '../../actor/state/child.js';
import { readActor } from './read.js';
import { type ActorView, viewOf } from './view.js';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'directory' | 'journals' | 'registry' | 'residents' | 'storage'>;

/** A chart, function or stream that an `<invoke>` of an active state runs. */
export interface Invocation {
  address: string;
  /** The address of the chart that invoked it. */
  parent: string;
  /** The `id` of the `<invoke>`, or the one that was generated for it. */
  invokeId: string;
  /** The state of the parent that holds the `<invoke>`. */
  stateId: string;
  /** The actor kind of a function or stream. Undefined for a chart. */
  type: string | undefined;
  /** It is `restarting` while it waits out the backoff of `vt:restart`. */
  status: 'running' | 'restarting';
  /** The position of the entry that last started it. */
  startedAt: number;
  /** How many items of a stream are journaled. */
  items: number;
  /** Set for a running chart. Children that run the same chart share one copy. */
  chart: Chart | undefined;
  /** Set for a running chart. */
  state: ActorView | undefined;
}

/** `Node.invocations`. */
export async function readInvocations(
  drivers: Ports,
  address: string,
  options: { at?: number | undefined } = {},
): Promise<Invocation[]> {
  checkOptions('invocations', options, { at: option.anything });
  return readActor(drivers, address, options.at, (state, path) => {
    const parent = chartAt(state, path);
    if (!parent) return [];
    const prefix = parent.path && `${parent.path}/`;
    const children = Array.from(state.children?.values() ?? []).filter((child) =>
      child.path.startsWith(prefix),
    );
    const charts = structuredClone(children.map((child) => child.chart?.machine.chart));
    return children.map((child, index) => invocationOf(state, child, charts[index]));
  });
}

function invocationOf(state: ActorState, child: Child, chart: Chart | undefined): Invocation {
  const { path, invokeId, stateId, source, startedAt, items } = child;
  return {
    address: addressAt(state, path),
    parent: addressAt(state, child.parent),
    invokeId,
    stateId,
    type: source.kind === 'job' ? source.type : undefined,
    status: child.run === undefined ? 'restarting' : 'running',
    startedAt,
    items,
    chart,
    state: chart && viewOf(state, path),
  };
}
