import { encodeValue } from '@vertep/core';
import { coveringNames } from '@vertep/link';
import type { Envelope } from '@vertep/runtime';
import * as v from 'valibot';
import { shaped } from '../common/shaped.js';
import { didOf } from '../common/did-url.js';
import { EVENT, PROBLEM_REPORT } from '../common/message-types.js';
import { DIDCOMM_PROCESSOR } from '../common/processor.js';
import { Refusal, printable } from '../common/refusal.js';
import { digestOf } from '../common/rows.js';
import type { Plaintext } from '../envelope/library.js';
import { isSeal, sealOf } from './seal.js';

// An event as a DIDComm message. Addresses in it are local to the party that owns them. The receiver puts the proved
// DID in front of the sender's, so that no party can name another's actor, or use up another's message id.

const SEALED_REQUEST = /^(.+\/request\/\d+(?:\.\d+)+(?:\.[\w-]+)?);([\w-]{22})$/;

const short = v.pipe(v.string(), v.maxLength(4096));
const address = v.pipe(short, v.regex(/^[^\s<>"{}|\\^`\p{Cc}]+$/u));
/** The parts of an event that say who waits for it. A refusal brings them back. */
const sender = {
  from: v.optional(address),
  sendId: v.optional(short),
  request: v.optional(address),
  seal: v.optional(short),
};
const event = v.object({
  id: v.pipe(v.string(), v.regex(/^[\w.~:-]{1,128}$/)),
  body: v.object({
    to: address,
    name: short,
    // It is text because the library would sort an object's keys.
    data: v.optional(v.string()),
    answers: v.optional(address),
    ...sender,
  }),
});
const report = v.object({
  pthid: short,
  body: v.object({ code: short, comment: v.optional(v.string(), ''), refused: v.object(sender) }),
});

/** A peer, and the secret that seals what it is given. */
interface Between {
  peer: string;
  secret: string;
}

/** The address within its party that a DID URL names. `_ioprocessors` gives it percent-encoded. */
export function localPartOf(url: string): string {
  const path = url.slice(didOf(url).length + 1);
  return path.includes(':') ? path : decodeURIComponent(path);
}

export function writeEvent({ to, message }: Envelope, { peer, secret }: Between): Plaintext {
  const { name, payload: data, origin: from = '', sendId, correlationId } = message;
  const id = digestOf(message.messageId);
  const request = correlationId && `${correlationId};${sealOf(secret, [peer, actorOf(from), correlationId])}`;
  const answers = message.answers && localPartOf(message.answers);
  const seal = sealOf(secret, [peer, id, from, sendId, request]);
  return { id, type: EVENT, body: { to: localPartOf(to), name, data, answers, from, sendId, request, seal } };
}

/** @throws Refusal, also for an answer to a request that was not made to this peer. */
export function readEvent(plaintext: Plaintext, { peer, secret }: Between): Envelope {
  const { id, body } = shaped('The message', event, plaintext);
  const origin = body.from === undefined ? peer : `${peer}/${body.from}`;
  const [, answers, seal = ''] = SEALED_REQUEST.exec(body.answers ?? body.to) ?? [];
  const to = body.answers === undefined ? (answers ?? body.to) : body.to;
  // What is sent to a request's address answers that request, whichever one the seal is for.
  const isForAnother = to !== answers && to.startsWith(`${actorOf(to)}/request/`);
  if (
    (answers ?? body.answers) !== undefined &&
    (isForAnother || !isSeal(seal, secret, [peer, actorOf(to), answers]))
  )
    throw new Refusal('forbidden', 'The message answers no request that was made to its sender.');
  const message = {
    messageId: `${peer}/message/${id}`,
    name: body.name,
    payload: body.data,
    origin,
    originType: DIDCOMM_PROCESSOR,
    verifiedSender: peer,
    sendId: body.sendId,
    correlationId: body.request && `${peer}/${body.request}`,
    answers,
  };
  return { to, message };
}

/** Tells the sender of an event that it was refused. Undefined if the event does not say whom to tell. */
export function writeReport(refused: Plaintext, { code, message }: Refusal): Plaintext | undefined {
  const parsed = v.safeParse(v.object(sender), refused.body);
  if (refused.type !== EVENT || !parsed.success) return undefined;
  const body = { code: `e.m.msg.${code}`, comment: message, refused: parsed.output };
  return {
    id: digestOf(`refusal ${refused.id}`),
    type: PROBLEM_REPORT,
    pthid: refused.id,
    ack: [refused.id],
    body,
  };
}

/** The `error.communication` for the actor whose event a peer has refused. @throws Refusal */
export function readReport(plaintext: Plaintext, { peer, secret }: Between): Envelope {
  const { pthid: id, body } = shaped('The problem report', report, plaintext);
  const { from = '', sendId, request, seal = '' } = body.refused;
  if (!isSeal(seal, secret, [peer, id, from, sendId, request]))
    throw new Refusal('forbidden', 'The problem report is about no message that its sender was sent.');
  const reason = printable(`The peer refused the message (${body.code.split('.').at(-1)}): ${body.comment}`);
  const message = {
    messageId: `${peer}/refusal/${id}`,
    name: 'error.communication',
    payload: encodeValue({ message: reason, code: 'undeliverable' }),
    originType: DIDCOMM_PROCESSOR,
    verifiedSender: peer,
    sendId,
    answers: SEALED_REQUEST.exec(request ?? '')?.[1],
  };
  return { to: from, message };
}

export function actorOf(address: string): string {
  return coveringNames(address)[0];
}
