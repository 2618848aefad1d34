import type { Content, Param, SendAction } from '../actions.js';
import type { Invoke, Request } from '../model.js';
import {
  atMostOne,
  checkDuration,
  checkExpressions,
  checkName,
  checkSource,
  exactlyOne,
  resolveStates,
  type Context,
} from './context.js';

interface Payload {
  namelist?: string[];
  params: Param[];
  content?: Content;
}

function checkPayloadParts(context: Context, payload: Payload): void {
  for (const name of payload.namelist ?? []) {
    checkName(context, [payload, 'namelist'], 'a name in `namelist`', name);
    checkSource(context, [payload, 'namelist'], 'location', name);
  }
  for (const param of payload.params) {
    exactlyOne(context, 'a param', param, 'expr', 'location');
    checkExpressions(context, param, 'expr');
    checkSource(context, [param, 'location'], 'location', param.location);
  }
  if (!payload.content) return;
  atMostOne(context, payload.content, 'expr', 'text');
  checkExpressions(context, payload.content, 'expr');
}

/** Checks the data of an event: named values or content, never both. */
export function checkPayload(context: Context, payload: Payload): void {
  checkPayloadParts(context, payload);
  if (payload.content && (payload.params.length > 0 || payload.namelist?.length)) {
    const message =
      '`content` cannot be used together with `param` or `namelist`; put all the data in one of them';
    context.report.error([payload.content], 'conflicting-attributes', message);
  }
}

/** Checks a `<send>`. Its target and type are left to run time, where the Recommendation puts their errors. */
export function checkSend(context: Context, send: SendAction): void {
  // Another Event I/O Processor may take the name of the event from the data.
  const needsEvent = !send.content && send.type === undefined && send.typeExpr === undefined;
  if (needsEvent) exactlyOne(context, 'a send', send, 'event', 'eventExpr');
  else atMostOne(context, send, 'event', 'eventExpr');
  atMostOne(context, send, 'target', 'targetExpr');
  atMostOne(context, send, 'type', 'typeExpr');
  atMostOne(context, send, 'id', 'idLocation');
  atMostOne(context, send, 'delay', 'delayExpr');
  checkName(context, [send, 'event'], 'an event name', send.event);
  checkDuration(context, send, 'delay');
  if (send.target === '#_internal' && (send.delay ?? send.delayExpr) !== undefined) {
    const message = 'a send to `#_internal` cannot be delayed; remove the target or the delay';
    context.report.error([send, 'target'], 'conflicting-attributes', message);
  }
  checkExpressions(context, send, 'eventExpr', 'targetExpr', 'typeExpr', 'delayExpr');
  checkSource(context, [send, 'idLocation'], 'location', send.idLocation);
  checkPayload(context, send);
}

/** Checks a `<vt:request>`. */
export function checkRequest(context: Context, request: Request): void {
  exactlyOne(context, 'a request', request, 'event', 'eventExpr');
  exactlyOne(context, 'a request', request, 'target', 'targetExpr');
  checkName(context, [request, 'event'], 'an event name', request.event);
  checkDuration(context, request, 'timeout');
  if (request.onTimeout !== undefined && request.timeout === undefined) {
    const message = 'this request never times out; give it a `timeout`';
    context.report.warning([request, 'onTimeout'], 'missing-timeout', message);
  }
  for (const field of ['reply', 'onTimeout', 'onError'] as const) {
    const id = request[field];
    if (id !== undefined) resolveStates(context, [request, field], [id]);
  }
  checkExpressions(context, request, 'eventExpr', 'targetExpr');
  checkPayload(context, request);
}

/** Checks an `<invoke>`, but for its `<finalize>` and its chart. */
export function checkInvoke(context: Context, invoke: Invoke): void {
  atMostOne(context, invoke, 'type', 'typeExpr');
  atMostOne(context, invoke, 'id', 'idLocation');
  // An actor kind that `type` names may need no source.
  if ((invoke.type ?? invoke.typeExpr ?? invoke.chart) === undefined) {
    exactlyOne(context, 'an invoke with no `type`', invoke, 'src', 'srcExpr', 'content');
  } else {
    atMostOne(context, invoke, 'src', 'srcExpr', 'chart', 'content');
  }
  checkName(context, [invoke, 'id'], 'the id of an invoke', invoke.id);
  checkExpressions(context, invoke, 'typeExpr', 'srcExpr');
  checkSource(context, [invoke, 'idLocation'], 'location', invoke.idLocation);
  checkPayloadParts(context, invoke);
  checkDuration(context, invoke, 'restartWindow');
  checkDuration(context, invoke, 'restartBackoff');
  const limit = invoke.restartLimit;
  if (limit !== undefined && !(Number.isSafeInteger(limit) && limit >= 0)) {
    const message = 'the restart limit must be a whole number, 0 or more';
    context.report.error([invoke, 'restartLimit'], 'invalid-value', message);
  }
}
