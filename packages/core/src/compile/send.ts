import type { SendAction } from '../chart/actions.js';
import { ActionError } from '../step/action-error.js';
import type { SendEffect } from '../step/effects.js';
import { SCXML_PROCESSOR } from '../step/input.js';
import type { Macrostep } from '../step/macrostep.js';
import { processorNamed, resolveTarget } from '../step/routing.js';
import { compileAttribute, compileDuration, compileText, type Site } from './attributes.js';
import { compilePayload } from './payload.js';
import type { Executable } from './state.js';

/** What `<send>` and `<vt:request>` have in common. */
export type Message = Omit<SendAction, 'kind' | 'id' | 'idLocation'>;

/** Evaluates a message and checks where it goes. */
export function compileMessage(site: Site, message: Message): (run: Macrostep) => SendEffect {
  const eventName = compileText(site, 'event', message.event, message.eventExpr);
  const typeName = compileText(site, 'type', message.type, message.typeExpr);
  const target = compileAttribute(site, message.target, message.targetExpr);
  const delay = compileDuration(site, 'delay', message.delay, message.delayExpr);
  const payload = compilePayload(site, message);
  return (run) => {
    const type = processorNamed(run, typeName(run));
    const event = eventName(run) ?? '';
    if (type === SCXML_PROCESSOR && event === '') throw new ActionError('the message needs an event name');
    if (type !== SCXML_PROCESSOR && !target) {
      throw new ActionError(`a message of type ${type} needs a target`, 'error.communication');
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
  const message = compileMessage(site, action);
  const storeId = action.idLocation === undefined ? undefined : site.code.location(action.idLocation);
  return (run) => {
    const sendId = action.id ?? (storeId && run.nextSendId());
    try {
      storeId?.(run, sendId);
      const effect = message(run);
      effect.sendId = sendId;
      if (effect.target !== '#_internal' || effect.delayMs > 0) run.emit(effect);
      else run.raise(effect.event, 'internal', effect.data, sendId);
    } catch (thrown) {
      // The block catches the error and raises the event, which must carry this id.
      run.failedSendId = sendId;
      throw thrown;
    }
  };
}
