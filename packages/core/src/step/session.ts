import { internalsOf, type Machine } from '../compile/machine.js';
import { legalConfiguration } from '../configuration/legality.js';
import type { Session } from '../execution/session.js';
import { copyData } from './deep-copy.js';

/** A session that shares nothing changeable with the original. */
export function copySession(session: Session): Session {
  return {
    sessionId: session.sessionId,
    status: session.status,
    configuration: session.configuration,
    data: copyData(session.data),
    invoked: session.invoked,
    history: session.history && new Map(session.history),
    bound: session.bound && new Set(session.bound),
    invocations: session.invocations && new Map(session.invocations),
    requests: session.requests && new Map(session.requests),
    invokeCount: session.invokeCount,
  };
}

/** Every active state, in document order. */
export function activeStates(machine: Machine, session: Session): readonly string[] {
  return internalsOf(machine).configurations.of(session.configuration).ids;
}

/** Puts a session in these atomic states, and runs no code. Throws unless they are a legal configuration. */
export function moveSession(machine: Machine, session: Session, atomicIds: readonly string[]): void {
  session.configuration = internalsOf(machine).configurations.of(atomicIds).atomicIds;
}

/** The event descriptors that the active states defer. It is the same array until they change. */
export function deferredDescriptors(machine: Machine, session: Session): readonly string[] {
  return internalsOf(machine).configurations.of(session.configuration).deferred;
}

/** Whether the session still waits for the answer to a request. */
export function isRequestOpen(session: Session, correlationId: string): boolean {
  return session.requests?.has(correlationId) ?? false;
}

/** Atomic states with their ancestors, in document order. Throws unless they are a legal configuration. */
export function completeConfiguration(machine: Machine, atomicIds: readonly string[]): string[] {
  return legalConfiguration(internalsOf(machine).byId, atomicIds).map((state) => state.id);
}
