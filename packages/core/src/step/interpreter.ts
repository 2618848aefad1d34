import type { Microstep } from '../configuration/cache.js';
import type { SystemEvent } from '../datamodel/datamodel.js';
import type { ExternalEvent } from './input.js';
import type { InternalEvent, Macrostep } from './macrostep.js';
import { exitStates, selectMicrostep, takeMicrostep } from './microstep.js';
import { closeRequest, offerToInvocations, startInvocations } from './obligations.js';

/**
 * A guard that throws raises an error, after which it is tried again. This many such errors in a row, with no
 * transition between them, end the macrostep, long before the microstep limit would.
 */
const MAX_FRUITLESS_ERRORS = 100;

/** Takes the microstep of an external event. */
export function receive(run: Macrostep, external: ExternalEvent): void {
  const event: SystemEvent = {
    name: external.name,
    type: external.type ?? 'external',
    sendid: external.sendId,
    origin: external.origin,
    origintype: external.originType,
    invokeid: external.invokeId,
    data: external.data,
    correlationid: external.correlationId ?? external.answers,
    raw: external.raw,
  };
  run.event = event;
  run.answered = closeRequest(run, external.answers);
  const consumed = offerToInvocations(run, external);
  const microstep = selectMicrostep(run, external.name);
  if (microstep) take(run, microstep);
  else if (consumed) return;
  else if (run.machine.chart.unhandled === 'error') run.raiseUnhandled(event);
  else run.emit({ kind: 'unhandled' });
}

/** Takes eventless transitions and internal events until there are none, then starts invocations. */
export function settle(run: Macrostep): void {
  // Events past this point in the queue were raised by guards, since no other code has run.
  let raisedByContent = run.queue?.length ?? 0;
  while (run.session.status === 'running') {
    let microstep = selectMicrostep(run, undefined);
    if (!microstep) {
      const internal = run.queue?.[run.dequeued];
      if (internal) {
        if (++run.dequeued > raisedByContent + MAX_FRUITLESS_ERRORS) {
          throw run.endless(`cannot end, since a guard keeps failing ${internal.errorMessage}`);
        }
        microstep = selectInternal(run, internal);
        if (!microstep) continue;
      } else if (run.toInvoke) {
        startInvocations(run);
        if (run.dequeued === (run.queue?.length ?? 0)) return;
      } else return;
    }
    if (microstep) take(run, microstep);
    raisedByContent = run.queue?.length ?? 0;
  }
  finish(run);
}

/** Exits every active state, as a session does when it ends. */
export function halt(run: Macrostep): void {
  run.session.status = 'done';
  exitStates(run, run.configuration.states);
}

/** Reports the errors that are still queued when a session ends. */
export function reportQueuedErrors(run: Macrostep): void {
  for (const internal of run.queue?.slice(run.dequeued) ?? []) reportError(run, internal);
}

function take(run: Macrostep, microstep: Microstep): void {
  const { microsteps } = run.limits;
  if (++run.microsteps > microsteps) {
    throw run.endless(`took more than ${microsteps} microsteps; end the cycle, or raise limits.microsteps`);
  }
  takeMicrostep(run, microstep);
}

function selectInternal(run: Macrostep, internal: InternalEvent): Microstep | undefined {
  run.event = internal.event;
  run.answered = closeRequest(run, internal.event.correlationid);
  const microstep = selectMicrostep(run, internal.event.name);
  if (!microstep) reportError(run, internal);
  return microstep;
}

function reportError(run: Macrostep, { event, errorMessage }: InternalEvent): void {
  if (errorMessage !== undefined)
    run.emit({ kind: 'unhandled-error', name: event.name, message: errorMessage });
}

function finish(run: Macrostep): void {
  halt(run);
  const data = run.configuration.states[0]!.doneData?.(run);
  reportQueuedErrors(run);
  run.emit({ kind: 'done', data });
}
