import type { Microstep } from '../configuration/cache.js';
import type { SystemEvent } from '../datamodel/datamodel.js';
import type { ExternalEvent } from '../execution/input.js';
import { describeFailure } from './failure.js';
import type { InternalEvent, Macrostep } from './macrostep.js';
import { exitStates, selectMicrostep, takeMicrostep } from './microstep.js';
import { closeRequest, offerToInvocations, startInvocations } from './obligations.js';

/**
 * A guard that throws raises an error, after which it is tried again. If it throws something new each time, this many
 * errors with no transition between them end the macrostep, long before the microstep limit would.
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
  // A chart may keep `_event` whole, so a field on every event would change the replay of stored journals.
  if (external.verifiedSender !== undefined) event.verifiedsender = external.verifiedSender;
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
  let guardErrors = 0;
  // The errors of guards that were offered since the last transition, and led to none.
  let fruitless: Set<string> | undefined;
  while (run.session.status === 'running') {
    let microstep = selectMicrostep(run, undefined);
    if (!microstep) {
      const internal = nextInternal(run, fruitless);
      if (internal) {
        const guardError = internal.failure?.inGuard ? describeFailure(internal.failure) : undefined;
        if (run.dequeued > raisedByContent && ++guardErrors > MAX_FRUITLESS_ERRORS) {
          throw run.endless(`cannot end, since a guard keeps failing ${guardError}`);
        }
        microstep = selectInternal(run, internal);
        if (!microstep) {
          if (guardError !== undefined && run.rules.guardsFailOnce) (fruitless ??= new Set()).add(guardError);
          continue;
        }
      } else if (run.toInvoke) {
        startInvocations(run);
        if (run.dequeued === (run.queue?.length ?? 0)) return;
      } else return;
    }
    if (microstep) take(run, microstep);
    raisedByContent = run.queue?.length ?? 0;
    guardErrors = 0;
    fruitless = undefined;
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
  for (const { failure } of run.queue?.slice(run.dequeued) ?? []) if (failure) run.report(failure, false);
}

function take(run: Macrostep, microstep: Microstep): void {
  const { microsteps } = run.limits;
  if (++run.microsteps > microsteps) {
    throw run.endless(`took more than ${microsteps} microsteps; end the cycle, or raise limits.microsteps`);
  }
  takeMicrostep(run, microstep);
}

/** Dequeues an event. A guard's error that has just led nowhere is skipped, since it would go round for ever. */
function nextInternal(run: Macrostep, fruitless: Set<string> | undefined): InternalEvent | undefined {
  for (let next = run.queue?.[run.dequeued]; next; next = run.queue?.[run.dequeued]) {
    run.dequeued++;
    if (!next.failure?.inGuard || !fruitless?.has(describeFailure(next.failure))) return next;
  }
  return undefined;
}

function selectInternal(run: Macrostep, internal: InternalEvent): Microstep | undefined {
  run.event = internal.event;
  run.ended = undefined;
  run.answered = closeRequest(run, internal.event.correlationid);
  const microstep = selectMicrostep(run, internal.event.name);
  if (internal.failure) run.report(internal.failure, microstep !== undefined);
  return microstep;
}

function finish(run: Macrostep): void {
  halt(run);
  const data = run.configuration.states[0]!.doneData?.(run);
  reportQueuedErrors(run);
  run.emit({ kind: 'done', data });
}
