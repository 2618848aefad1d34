import type { Ask } from '../datamodel/functions.js';
import type { SendEffect } from '../execution/effects.js';
import type { StepInput } from '../execution/input.js';
import { processorNamed, resolveTarget } from '../execution/routing.js';
import type { Run } from '../execution/run.js';

/** Does what an action asked for. It throws as the same element of a chart would. */
export function carryOut(run: Run, ask: Ask): void {
  switch (ask[0]) {
    case 'raise':
      return run.raise(ask[1], 'internal', run.copy(ask[2]));
    case 'cancel':
      return run.emit({ kind: 'cancel', sendId: ask[1] });
    case 'log':
      return run.log(ask[1], ask[2]);
    case 'reply':
      return reply(run, ask[1]);
    case 'send':
      return send(run, ask);
  }
}

function send(run: Run, [, to, event, data, delayMs, sendId, processor]: Extract<Ask, { 0: 'send' }>): void {
  const effect = effectOf(run, processorNamed(run, processor), to, event, data);
  effect.sendId = sendId;
  effect.delayMs = Math.max(0, delayMs);
  // A delay that has run out is recorded as a negative one.
  if (delayMs < 0 && sendId !== undefined) effect.dueNow = true;
  if (effect.target !== '#_internal' || delayMs > 0) run.emit(effect);
  else run.raise(event, 'internal', effect.data, sendId);
}

/** Answers the event that began the macrostep. If nobody sent that, nobody waits for an answer. */
function reply(run: Run, data: unknown): void {
  const { event } = run.input as Partial<StepInput>;
  if (typeof event !== 'object' || event.origin === undefined) return;
  run.emit(effectOf(run, processorNamed(run, event.originType), event.origin, 'vt:reply', data));
}

function effectOf(run: Run, type: string, to: string, event: string, data: unknown): SendEffect {
  return {
    kind: 'send',
    event,
    data: run.copy(data),
    fromContent: true,
    delayMs: 0,
    target: resolveTarget(run, type, to),
    type,
    sendId: undefined,
    request: undefined,
  };
}
