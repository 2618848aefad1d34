import { deferredDescriptors, matchesDescriptor } from '@vertep/core';
import type { Message } from '@vertep/store';
import { type ActorState, chartAt, chartsOf } from '../actor/state.js';

/** Whether an active state defers a message. The answer to a request is never deferred. */
export function isDeferred(
  state: ActorState,
  { name, child, answers }: Pick<Message, 'name' | 'child' | 'answers'>,
): boolean {
  const chart = answers === undefined ? chartAt(state, child) : undefined;
  if (chart?.session.status !== 'running') return false;
  const descriptors = deferredDescriptors(chart.machine, chart.session);
  return descriptors.some((descriptor) => matchesDescriptor(descriptor, name));
}

/** Whether any active state defers anything. */
export function isDeferring(state: ActorState): boolean {
  if (!state.children)
    return !!state.session && deferredDescriptors(state.version.machine, state.session).length > 0;
  return chartsOf(state).some(({ machine, session }) => deferredDescriptors(machine, session).length > 0);
}

/** A text that changes whenever the answers of `isDeferred` may. */
export function deferralStamp(state: ActorState): string {
  let stamp = '';
  for (const { path, machine, session } of chartsOf(state)) {
    const descriptors = session.status === 'running' ? deferredDescriptors(machine, session) : [];
    if (descriptors.length > 0)
      stamp += `${path} ${state.children?.get(path)?.startedAt} ${descriptors.join(' ')}\n`;
  }
  return stamp;
}
