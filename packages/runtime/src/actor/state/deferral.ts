import { deferredDescriptors, matchesDescriptor, matchesExactly, statesOf } from '@vertep/core';
import type { Message } from '@vertep/store';
import { type ActorState, chartAt, chartsOf } from './state.js';
import type { ChartVersion } from './chart-version.js';

/** Whether a message must wait: the actor is paused, or an active state defers it. No state defers an answer. */
export function isDeferred(
  state: ActorState,
  { name, child, answers }: Pick<Message, 'name' | 'child' | 'answers'>,
): boolean {
  if (state.paused) return true;
  const chart = answers === undefined ? chartAt(state, child) : undefined;
  if (chart?.session.status !== 'running') return false;
  const descriptors = deferredDescriptors(chart.machine, chart.session);
  return descriptors.some((descriptor) =>
    matchesDescriptor(descriptor, name, matchesExactly(chart.machine.chart)),
  );
}

/** Whether any message would have to wait. */
export function isDeferring(state: ActorState): boolean {
  if (state.paused) return true;
  if (!state.children)
    return !!state.session && deferredDescriptors(state.version.machine, state.session).length > 0;
  return chartsOf(state).some(({ machine, session }) => deferredDescriptors(machine, session).length > 0);
}

/** A text that changes whenever the answers of `isDeferred` may. */
export function deferralStamp(state: ActorState): string {
  if (state.paused) return 'paused';
  let stamp = '';
  for (const { path, machine, session } of chartsOf(state)) {
    const descriptors = session.status === 'running' ? deferredDescriptors(machine, session) : [];
    if (descriptors.length > 0)
      stamp += `${path} ${state.children?.get(path)?.startedAt} ${descriptors.join(' ')}\n`;
  }
  return stamp;
}

const deferrable = new WeakMap<ChartVersion, string[]>();

/** All that the states of a chart defer. */
export function deferrableBy(version: ChartVersion): readonly string[] {
  let descriptors = deferrable.get(version);
  if (!descriptors) {
    descriptors = [...new Set(Array.from(statesOf(version.machine.chart), ({ defer }) => defer).flat())];
    deferrable.set(version, descriptors);
  }
  return descriptors;
}

/** Whether any state of a chart defers an event. */
export function mayDefer(version: ChartVersion, name: string): boolean {
  return deferrableBy(version).some((descriptor) => matchesDescriptor(descriptor, name));
}
