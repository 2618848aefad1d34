import { internalsOf, type Machine } from '../compile/machine.js';
import { legalConfiguration } from '../configuration/legality.js';
import { copyData } from './deep-copy.js';

/** An `<invoke>` or `<vt:request>`: the state that declares it, and its index among those of its kind. */
export interface Declaration {
  readonly stateId: string;
  readonly index: number;
}

/** One run of a chart, between macrosteps. Collections are absent until used, which keeps a session small. */
export interface Session {
  readonly sessionId: string;
  status: 'running' | 'done';
  /** The active atomic states, in document order. It is a new array only when the active states change. */
  configuration: readonly string[];
  /** The chart's variables. */
  data: Record<string, unknown>;
  /** Whether another session invoked this one. */
  readonly invoked: boolean;
  /** What each history state recorded. */
  history: Map<string, readonly string[]> | undefined;
  /** Under late binding, the states whose data is bound. */
  bound: Set<string> | undefined;
  /** Running invocations, by invoke id. */
  invocations: Map<string, Declaration> | undefined;
  /** Open requests, by correlation id. */
  requests: Map<string, Declaration> | undefined;
  /** How many invoke ids the session has made up. */
  invokeCount: number;
}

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
