import type { Content, Param, SendAction } from '../chart/actions.js';
import { parseDuration } from '../chart/duration.js';
import type { Invoke, Request, StateNode, Transition } from '../chart/model.js';
import {
  atMostOne,
  checkDuration,
  checkExpressions,
  checkName,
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
    context.code.add([payload, 'namelist'], 'location', name);
  }
  for (const param of payload.params) {
    exactlyOne(context, 'a param', param, 'expr', 'location');
    checkExpressions(context, param, 'expr');
    context.code.add([param, 'location'], 'location', param.location);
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
  context.code.addOptional([send, 'idLocation'], 'location', send.idLocation);
  checkPayload(context, send);
}

/** Checks a `<vt:request>`. */
export function checkRequest(context: Context, request: Request): void {
  exactlyOne(context, 'a request', request, 'event', 'eventExpr');
  exactlyOne(context, 'a request', request, 'target', 'targetExpr');
  checkName(context, [request, 'event'], 'an event name', request.event);
  checkDuration(context, request, 'timeout');
  atMostOne(context, request, 'timeout', 'timeoutExpr');
  if (request.onTimeout !== undefined && (request.timeout ?? request.timeoutExpr) === undefined) {
    const message = 'this request never times out; give it a `timeout`';
    context.report.warning([request, 'onTimeout'], 'missing-timeout', message);
  }
  for (const field of ['reply', 'onTimeout', 'onError'] as const) {
    const id = request[field];
    if (id !== undefined) resolveStates(context, [request, field], [id]);
  }
  checkExpressions(context, request, 'eventExpr', 'targetExpr', 'timeoutExpr');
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
  checkExpressions(context, invoke, 'typeExpr', 'srcExpr', 'timeoutExpr');
  context.code.addOptional([invoke, 'idLocation'], 'location', invoke.idLocation);
  checkPayloadParts(context, invoke);
  checkDuration(context, invoke, 'restartWindow');
  checkDuration(context, invoke, 'restartBackoff');
  const limit = invoke.restartLimit;
  if (limit !== undefined && !(Number.isSafeInteger(limit) && limit >= 0)) {
    const message = 'the restart limit must be a whole number, 0 or more';
    context.report.error([invoke, 'restartLimit'], 'invalid-value', message);
  }
  checkAttempts(context, invoke);
}

function checkAttempts(context: Context, invoke: Invoke): void {
  const { retry, timeout } = invoke;
  checkDuration(context, invoke, 'timeout');
  atMostOne(context, invoke, 'timeout', 'timeoutExpr');
  if (timeout !== undefined && parseDuration(timeout) === 0) {
    context.report.error([invoke, 'timeout'], 'invalid-value', 'the timeout must be longer than 0');
  }
  if (
    (retry ?? timeout ?? invoke.timeoutExpr) !== undefined &&
    (invoke.chart || (invoke.type ?? invoke.typeExpr) === undefined)
  ) {
    const message =
      '`retry` and `timeout` are for an invoked function; for a chart, use `restart` and a timer';
    context.report.error([invoke, retry ? 'retry' : 'timeout'], 'conflicting-attributes', message);
  }
  for (const field of ['maxAttempts', 'backoffMs', 'maxBackoffMs'] as const) {
    const [value, least] = [retry?.[field], field === 'maxAttempts' ? 1 : 0];
    if (value === undefined || (Number.isSafeInteger(value) && value >= least)) continue;
    const message = `\`${field}\` must be a whole number, ${least} or more`;
    context.report.error([retry!, field], 'invalid-value', message);
  }
}

/** Checks that a transition which waits for the end of an invocation names one of its own state. */
export function checkAwaitedInvoke(context: Context, state: StateNode, transition: Transition): void {
  if (transition.invoke === undefined) return;
  if (!state.invokes[transition.invoke]) {
    const message = `\`invoke\` counts this state's invocations from 0, and it has ${state.invokes.length}`;
    context.report.error([transition, 'invoke'], 'invalid-value', message);
  } else if (transition.events.length === 0) {
    const message = 'a transition with `invoke` needs the event `done.invoke` or `error.execution`';
    context.report.error([transition, 'invoke'], 'missing-attribute', message);
  }
}
