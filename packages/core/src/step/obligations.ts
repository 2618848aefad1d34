import { byDocumentOrder } from '../configuration/state.js';
import type { ExternalEvent } from '../execution/input.js';
import type { Declaration } from '../execution/session.js';
import { deepCopy } from './deep-copy.js';
import type { Macrostep } from './macrostep.js';

/** The ids of running invocations, or of open requests, by the state that declares them. */
export function groupByState(declarations: Map<string, Declaration> | undefined): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const [id, { stateId }] of declarations ?? []) {
    const group = groups.get(stateId);
    if (group) group.push(id);
    else groups.set(stateId, [id]);
  }
  return groups;
}

/** Closes a request, and says which it was. Does nothing if it is not open. */
export function closeRequest(run: Macrostep, correlationId: string | undefined): Declaration | undefined {
  if (correlationId === undefined) return undefined;
  const request = run.session.requests?.get(correlationId);
  if (request) {
    run.session.requests?.delete(correlationId);
    if (!run.unsentRequests?.has(correlationId)) run.emit({ kind: 'close-request', correlationId });
  }
  return request;
}

/** Starts the invocations of the states that this macrostep entered and stayed in. */
export function startInvocations(run: Macrostep): void {
  const states = [...(run.toInvoke ?? [])].sort(byDocumentOrder);
  run.toInvoke = undefined;
  for (const state of states) for (const invoke of state.invokes) invoke.start(run);
}

/** Forwards an external event, and runs the `<finalize>` of the child it came from. Says whether it did either. */
export function offerToInvocations(run: Macrostep, event: ExternalEvent): boolean {
  const { invocations } = run.session;
  if (!invocations) return false;
  const invokeAt = ({ stateId, index }: Declaration) => run.machine.byId.get(stateId)!.invokes[index]!;
  const sender = event.invokeId === undefined ? undefined : invocations.get(event.invokeId);
  if (sender && endsInvocation(event)) {
    invocations.delete(event.invokeId!);
    run.ended = sender;
  }

  // Forwarding comes first, so that children get the event as it was before `<finalize>` could change it.
  let forwarded = false;
  for (const [invokeId, declaration] of invocations) {
    if (!invokeAt(declaration).autoforward) continue;
    run.emit({ kind: 'forward', invokeId, event: { ...event, data: deepCopy(event.data) } });
    forwarded = true;
  }
  const finalize = sender && invokeAt(sender).finalize;
  finalize?.(run);
  return forwarded || finalize !== undefined;
}

/** Whether an event from a child says that it is done, or the host says that it has failed for good. */
function endsInvocation({ name, type, invokeId }: ExternalEvent): boolean {
  return name === `done.invoke.${invokeId}` || (type === 'platform' && name === 'error.execution');
}
