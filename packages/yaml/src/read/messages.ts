import type { Content, Param, Request, SendAction } from '@vertep/core';
import type { Tree } from '../tree/tree.js';
import type { Reading } from '../tree/reading.js';
import { expressionOf, type Fields, fieldsOf, inlineOf, namedValues, textOf, wordsOf } from './values.js';

type Message = Pick<SendAction, keyof SendAction & keyof Request>;

/** Reads the data of an event. */
export function readPayload(
  reading: Reading,
  fields: Fields<'doneData'>,
): { params: Param[]; content?: Content } {
  const params = namedValues(reading, fields.params, 'param').map(({ key, name, fields: param }) => {
    const [expr, location] = [expressionOf(reading, param.expr), textOf(reading, param.location)];
    return reading.made<Param>({ name, expr, location }, key.at, param);
  });
  const written = fields.contentExpr ?? fields.content;
  if (!written) return { params };
  const content = {
    expr: expressionOf(reading, fields.contentExpr),
    text: inlineOf(reading, fields.content),
  };
  return { params, content: reading.made(content, written.at) };
}

function readMessage(reading: Reading, fields: Fields<'send'> | Fields<'request'>): Message {
  return {
    event: textOf(reading, fields.event),
    eventExpr: expressionOf(reading, fields.eventExpr),
    target: textOf(reading, fields.target),
    targetExpr: expressionOf(reading, fields.targetExpr),
    type: textOf(reading, fields.type),
    namelist: wordsOf(reading, fields.namelist),
    ...readPayload(reading, fields),
  };
}

/** Reads a send. Its short form is the name of the event. */
export function readSend(reading: Reading, tree: Tree): SendAction {
  const fields: Fields<'send'> = tree.kind === 'scalar' ? { event: tree } : fieldsOf(reading, tree, 'send');
  const send: SendAction = {
    kind: 'send',
    ...readMessage(reading, fields),
    typeExpr: expressionOf(reading, fields.typeExpr),
    id: textOf(reading, fields.id),
    idLocation: textOf(reading, fields.idLocation),
    delay: textOf(reading, fields.delay),
    delayExpr: expressionOf(reading, fields.delayExpr),
  };
  return reading.made(send, tree.at, fields);
}

/** Reads a request. */
export function readRequest(reading: Reading, tree: Tree): Request {
  const fields = fieldsOf(reading, tree, 'request');
  const request: Request = {
    ...readMessage(reading, fields),
    timeout: textOf(reading, fields.timeout),
    timeoutExpr: expressionOf(reading, fields.timeoutExpr),
    reply: textOf(reading, fields.reply),
    onTimeout: textOf(reading, fields.onTimeout),
    onError: textOf(reading, fields.onError),
  };
  return reading.made(request, tree.at, fields);
}
