import type { Request } from '../chart/model.js';
import { matchesDescriptor } from '../configuration/descriptor.js';
import type { CompiledTransition, State } from '../configuration/state.js';
import { ActionError } from '../execution/action-error.js';
import type { Executable } from '../execution/run.js';
import { compileDuration, type Site } from './attributes.js';
import { compileMessage } from './send.js';
import { resolveTargets, type StateTree } from './tree.js';

/** The half of a `<vt:request>` that runs on entry: it opens the request and sends it. */
export function compileRequest(site: Site, stateId: string, request: Request, index: number): Executable {
  const message = compileMessage(site, request);
  const timeout = compileDuration(site, 'timeout', request.timeout, request.timeoutExpr);
  return (run) => {
    const correlationId = run.nextCorrelationId();
    (run.session.requests ??= new Map()).set(correlationId, { stateId, index });
    try {
      const effect = message(run);
      if (effect.target === '#_internal') {
        throw new ActionError('invalid-target', 'a request to #_internal can get no reply; use <raise>');
      }
      effect.request = { correlationId, timeoutMs: timeout(run) };
      run.emit(effect);
    } catch (thrown) {
      // The error event answers the request, so that it goes to `onerror`.
      (run.unsentRequests ??= new Set()).add(correlationId);
      run.fail(thrown, stateId, correlationId);
    }
  };
}

/** The other half: transitions that only the answer to this very request enables. */
export function requestTransitions(
  tree: StateTree,
  source: State,
  request: Request,
  index: number,
): CompiledTransition[] {
  const on = (event: string, target: string | undefined, except?: string): CompiledTransition[] => {
    if (target === undefined) return [];
    const guard: CompiledTransition['guard'] = ({ answered, event: answer }) =>
      answered?.stateId === source.id &&
      answered.index === index &&
      (except === undefined || !matchesDescriptor(except, answer!.name));
    const targets = resolveTargets(tree, [target]);
    // Internal, so that a move to a child state does not enter the source again and repeat the request.
    return [{ source, events: [event], guard, targets, internal: true, content: undefined }];
  };
  return [
    ...on('vt:reply', request.reply),
    ...on('error.timeout', request.onTimeout),
    ...on('error', request.onError, 'error.timeout'),
  ];
}
