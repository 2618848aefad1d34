import type { SendAction } from '../chart/actions.js';
import { isBlank } from '../chart/blank.js';
import { ActionError } from '../execution/action-error.js';
import type { SendEffect } from '../execution/effects.js';
import { SCXML_PROCESSOR } from '../execution/input.js';
import { processorNamed, resolveTarget } from '../execution/routing.js';
import type { Executable, Run } from '../execution/run.js';
import { compileAttribute, compileDuration, compileText, type Site, withoutBlanks } from './attributes.js';
import { compilePayload } from './payload.js';

/** What `<send>` and `<vt:request>` have in common. */
export type Message = Omit<SendAction, 'kind' | 'id' | 'idLocation'>;

/** Evaluates a message and checks where it goes. */
export function compileMessage(site: Site, message: Message): (run: Run) => SendEffect {
  const optional = ['target', 'targetExpr', 'type', 'typeExpr', 'delayExpr'] as const;
  return withoutBlanks(message, optional, (filled) => compileFilledMessage(site, filled));
}

function compileFilledMessage(site: Site, message: Message): (run: Run) => SendEffect {
  const eventName = compileText(site, 'event', message.event, message.eventExpr);
  const typeName = compileText(site, 'type', message.type, message.typeExpr);
  const target = compileAttribute(site, message.target, message.targetExpr);
  const delay = compileDuration(site, 'delay', message.delay, message.delayExpr);
  const payload = compilePayload(site, message);
  return (run) => {
    const type = processorNamed(run, typeName(run));
    const event = eventName(run) ?? '';
    if (type === SCXML_PROCESSOR && event === '')
      throw new ActionError('missing-event', 'the message needs an event name');
    if (type !== SCXML_PROCESSOR && !target) {
      throw new ActionError(
        'missing-target',
        `a message of type ${type} needs a target`,
        'error.communication',
      );
    }
    return {
      kind: 'send',
      event,
      data: payload(run),
      fromContent: message.content !== undefined,
      delayMs: delay(run) ?? 0,
      target: target && resolveTarget(run, type, target(run)),
      type,
      sendId: undefined,
      request: undefined,
    };
  };
}

/** A `<send>`. */
export function compileSend(site: Site, action: SendAction): Executable {
  return withoutBlanks(action, ['id', 'idLocation'], (filled) => compileFilledSend(site, filled));
}

function compileFilledSend(site: Site, action: SendAction): Executable {
  const message = compileMessage(site, action);
  const storeId = action.idLocation === undefined ? undefined : site.code.location(action.idLocation);
  const delay = action.delay ?? action.delayExpr;
  const isTimer = (action.id ?? action.idLocation) !== undefined && delay !== undefined && !isBlank(delay);
  return (run) => {
    const sendId = action.id ?? (storeId && run.nextSendId());
    try {
      storeId?.(run, sendId);
      const effect = message(run);
      effect.sendId = sendId;
      if (isTimer && effect.delayMs === 0 && run.rules.pastDelays) effect.dueNow = true;
      if (effect.target !== '#_internal' || effect.delayMs > 0) run.emit(effect);
      else run.raise(effect.event, 'internal', effect.data, sendId);
    } catch (thrown) {
      // The block catches the error and raises the event, which must carry this id.
      run.failedSendId = sendId;
      throw thrown;
    }
  };
}
