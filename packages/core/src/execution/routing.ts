import { ActionError } from './action-error.js';
import { type Processor, SCXML_PROCESSOR } from './input.js';
import type { Run } from './run.js';

const ABSOLUTE_IRI = /^[a-zA-Z][a-zA-Z0-9+.-]*:[^\p{Cc} <>"{}|\\^`]*$/u;
const SESSION_PREFIX = '#_scxml_';

/** The value of `_ioprocessors`. */
export function describeProcessors(
  sessionId: string,
  processors: readonly Processor[] = [],
): Record<string, { location: string }> {
  const entries = processors.flatMap(({ types, location }) => {
    const entry = Object.freeze({
      location: location.replaceAll('{address}', encodeURIComponent(sessionId)),
    });
    return types.map((type) => [type, entry] as const);
  });
  const scxml = Object.freeze({ location: sessionId });
  return Object.freeze({ ...Object.fromEntries(entries), [SCXML_PROCESSOR]: scxml, scxml });
}

/** The full name of the Event I/O Processor that a `type` attribute asks for. */
export function processorNamed(run: Run, name: string | undefined): string {
  if (name === undefined || name === 'scxml' || name === SCXML_PROCESSOR) return SCXML_PROCESSOR;
  const processors = run.input.processors ?? [];
  const fullName = processors.find(({ types }) => types.includes(name))?.types[0];
  if (fullName !== undefined) return fullName;
  const offered = ['scxml', ...processors.map(({ types }) => types[0])].join(', ');
  throw new ActionError(
    'unknown-processor',
    `no Event I/O Processor has the type \`${name}\`; use one of ${offered}`,
  );
}

/** The target of a send effect. Throws if it is malformed, or names a session that is known not to exist. */
export function resolveTarget(run: Run, type: string, target: unknown): string | undefined {
  // What `_event.origin` gives when the event has no sender.
  if (target === undefined || target === null) throw unreachable('the target expression gave no address');
  if (typeof target !== 'string') {
    throw new ActionError('invalid-target', `a target must be a string, but its type is ${typeof target}`);
  }
  if (ABSOLUTE_IRI.test(target)) return target;
  if (type !== SCXML_PROCESSOR)
    throw new ActionError('invalid-target', `the target \`${target}\` must be an absolute IRI`);

  const { session } = run;
  if (target === '#_internal') return target;
  if (target === session.sessionId) return undefined;
  if (target === '#_parent') {
    if (session.invoked) return target;
    throw unreachable('there is no #_parent, since nothing invoked this session');
  }
  if (target.startsWith(SESSION_PREFIX)) {
    const sessionId = target.slice(SESSION_PREFIX.length);
    if (ABSOLUTE_IRI.test(sessionId)) return sessionId;
    if (sessionId === session.sessionId) return undefined;
    throw unreachable(`there is no session \`${sessionId}\`; a session id is an absolute IRI`);
  }
  if (target.startsWith('#_')) {
    if (session.invocations?.has(target.slice(2))) return target;
    throw unreachable(`no invocation \`${target.slice(2)}\` is running`);
  }
  throw new ActionError(
    'invalid-target',
    `the target \`${target}\` is malformed; use an absolute IRI, #_internal, #_parent or #_<invoke id>`,
  );
}

function unreachable(message: string): ActionError {
  return new ActionError('unreachable-target', message, 'error.communication');
}
