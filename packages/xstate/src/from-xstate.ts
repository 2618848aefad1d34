import {
  type ChartFunction,
  attachedCode,
  checkOptions,
  hasMethods,
  invalidArgument,
  option,
} from '@vertep/core';
import { describe } from './chart/describe.js';
import { type XStateJobOptions, engineOf } from './engine.js';
import type { XMachine } from './machine/internals.js';
import { prepare } from './machine/prepare.js';
import type { XStateChart, XStateMachine } from './types.js';

/** The settings of `fromXState`. */
export interface XStateOptions {
  /** By the actor's name in `setup`, or the `id` of an `invoke`. Inside a child machine, as `child/name`. */
  jobs?: Record<string, XStateJobOptions> | undefined;
}

/**
 * Makes a chart of an XState 5 machine, for `registerType` or `host`. It calls none of the machine's functions.
 *
 * @example
 * await node.host('urn:shop:order', fromXState(machine, { jobs: { charge: { retry: { maxAttempts: 5 } } } }));
 * @throws ChartError for a part of the machine that cannot be durable.
 */
export function fromXState<Machine extends XStateMachine>(
  machine: Machine,
  options: XStateOptions = {},
): XStateChart<Machine> {
  if (!hasMethods(machine, 'provide', 'resolveState', 'restoreSnapshot'))
    throw invalidArgument('fromXState takes a machine of XState 5, as createMachine gives it.');
  checkOptions('fromXState', options, { jobs: option.recordOf(option.anything) });
  const inner = machine as unknown as XMachine;
  const root = prepare(inner, undefined);
  const chart = describe(root);
  const engine = engineOf(inner, root, options.jobs ?? {});
  const functions = Object.assign(new Map<string, ChartFunction>(), { engine });
  attachedCode.set(chart, { functions, jobs: new Map(), events: undefined });
  return chart;
}
