import type { StandardSchemaV1 } from '@standard-schema/spec';
import { checkOptions, decodeValue, encodeValue, messageOf } from '@vertep/core';
import type { Message } from '@vertep/store';
import { AddressError, AskFailedError, InvalidEventError } from '../errors.js';
import type { Parts } from '../parts.js';
import { atLeast } from '../settings.js';
import { addressed, deliver, deliverTo } from './delivery.js';
import { type ActorTarget, checkLength } from './directory.js';
import type { Envelope, EventInput, Receipt } from './envelope.js';

/** The ids of sends, timers and results all have this in them. */
const RUNTIME_ID = /\/entry\/\d+\/|^urn:vertep:/;
const SEND_OPTIONS = ['id'];
const EVENT_NAME = /^[^\s\p{Cc}\p{Cs}]+$/u;

/** Checks an event and encodes its payload, after which the caller's object no longer matters. */
export function messageOfEvent({ settings }: Parts, event: EventInput, messageId: string): Message {
  const name = typeof event === 'string' ? event : event?.name;
  if (typeof name !== 'string' || !EVENT_NAME.test(name)) {
    const shown = typeof name === 'string' ? JSON.stringify(name.slice(0, 80)) : typeof name;
    throw new InvalidEventError(
      `An event is 'name' or { name, data }, with no spaces in the name. The name here is ${shown}.`,
    );
  }
  checkLength('event name', name, settings.limits.keyBytes);
  if (typeof event === 'string') return { messageId, name, payload: undefined };
  for (const key in event) {
    if (key !== 'name' && key !== 'data')
      throw new InvalidEventError(`The event ${name} has \`${key}\`. Put its payload in \`data\`.`);
  }
  return {
    messageId,
    name,
    payload: event.data === undefined ? undefined : encodeValue(event.data, settings.limits),
  };
}

/** `Node.send`. */
export function send(
  parts: Parts,
  to: string,
  event: EventInput,
  options: { id?: string | undefined } | undefined,
): Promise<Receipt> {
  try {
    checkOptions('send', options, SEND_OPTIONS);
    const id = options?.id;
    if (id !== undefined) checkId(parts, id);
    return sendMessage(parts, to, messageOfEvent(parts, event, id ?? parts.newId()), id === undefined);
  } catch (error) {
    return Promise.reject(error);
  }
}

/** `Node.ask`. */
export async function ask(
  parts: Parts,
  to: string,
  event: EventInput,
  options: { timeoutMs?: number | undefined } | undefined,
): Promise<unknown> {
  checkOptions('ask', options, ['timeoutMs']);
  const timeoutMs = options?.timeoutMs ?? 30_000;
  const message = messageOfEvent(parts, event, parts.newId());
  atLeast(0, 'timeoutMs', timeoutMs);
  const pool = parts.directory.workers.get(to);
  return parts.asks.ask(to, message, timeoutMs, async (request) => {
    if (!pool) return sendMessage(parts, to, request, true);
    const reply = await pool.run(request, parts.stopping.signal).catch((cause: unknown) => {
      throw new AskFailedError(to, `error.execution: ${messageOf(cause)}`, { cause });
    });
    const payload = encodeValue(reply);
    return deliver(parts, {
      to: request.origin!,
      message: { messageId: request.messageId, name: 'vt:reply', payload },
    });
  });
}

/** `Node.receive`. */
export async function receiveFromTransport(parts: Parts, envelope: Envelope): Promise<Receipt> {
  if (!envelope?.message) throw new InvalidEventError('An envelope is { to, message }.');
  const { to, message } = envelope;
  const { keyBytes } = parts.settings.limits;
  const { messageId, name, payload, origin, originType, sendId, correlationId, answers, raw } = message;
  const fields = [origin, originType, sendId, correlationId, answers, raw, payload];
  if (
    typeof messageId !== 'string' ||
    messageId === '' ||
    fields.some((field) => field !== undefined && typeof field !== 'string')
  ) {
    throw new InvalidEventError('A message needs a messageId, and each of its fields must be text.');
  }
  // The id of a send holds the sender's address, whose key may be three times as long once it is encoded.
  checkLength('message id', messageId, 4 * keyBytes);
  const checked = messageOfEvent(
    parts,
    { name, data: payload === undefined ? undefined : decodeValue(payload) },
    messageId,
  );
  return sendMessage(
    parts,
    to,
    { ...checked, origin, originType, sendId, correlationId, answers, raw },
    false,
  );
}

function checkId(parts: Parts, id: string): void {
  if (typeof id !== 'string' || id === '')
    throw new InvalidEventError('A message id must be a string that is not empty.');
  checkLength('message id', id, parts.settings.limits.keyBytes);
  if (RUNTIME_ID.test(id))
    throw new InvalidEventError(`The message id ${id} has a form that is kept for the runtime's own ids.`);
}

function sendMessage(parts: Parts, to: string, message: Message, fresh: boolean): Promise<Receipt> {
  if (parts.status !== 'started') throw parts.refusal();
  const route = typeof to === 'string' ? parts.directory.route(to, undefined) : undefined;
  if (route?.type !== undefined || parts.directory.workers.has(route?.address ?? to)) {
    throw new AddressError(
      'not-durable',
      `Only an actor's outbox makes a send to ${to} durable. Send it from a chart, or use ask for a worker.`,
    );
  }
  const target = route && parts.directory.parse(route.address);
  if (target) return validateAndDeliver(parts, target, message, fresh);
  return parts.directory
    .require(route?.address ?? to)
    .then((found) => validateAndDeliver(parts, found, message, fresh));
}

function validateAndDeliver(
  parts: Parts,
  target: ActorTarget,
  message: Message,
  fresh: boolean,
): Promise<Receipt> {
  parts.probe?.sending(target.actor, message.messageId);
  const schema =
    target.child || target.answers ? undefined : parts.registry.schemaOf(target.type, message.name);
  const checked = schema ? validated(parts, schema, target, message) : addressed(target, message);
  const { validating } = parts;
  const ahead = validating.size > 0 ? validating.get(target.actor) : undefined;
  if (!ahead && !(checked instanceof Promise)) return deliverTo(parts, target, checked, fresh);

  // A validator that takes its time holds back later sends to its actor, which would otherwise overtake this one.
  const turn: Promise<{ receipt: Promise<Receipt> }> = Promise.allSettled([checked, ahead]).then(([own]) => {
    if (validating.get(target.actor) === turn) validating.delete(target.actor);
    if (own.status === 'rejected') throw own.reason;
    // Wrapped, so that the next send waits for the mailbox and not for the commit.
    return { receipt: deliverTo(parts, target, own.value, fresh) };
  });
  validating.set(target.actor, turn);
  return turn.then(({ receipt }) => receipt);
}

/** The message, with the payload that its validator gives. */
function validated(
  parts: Parts,
  schema: StandardSchemaV1,
  target: ActorTarget,
  message: Message,
): Message | Promise<Message> {
  const accept = (result: StandardSchemaV1.Result<unknown>): Message => {
    if (result.issues)
      throw new InvalidEventError(
        `The event ${message.name} for ${target.actor} is refused. ${describe(result.issues)}`,
      );
    const payload = result.value === undefined ? undefined : encodeValue(result.value, parts.settings.limits);
    return { ...message, payload };
  };
  const result = schema['~standard'].validate(
    message.payload === undefined ? undefined : decodeValue(message.payload),
  );
  return result instanceof Promise ? result.then(accept) : accept(result);
}

function describe(issues: readonly StandardSchemaV1.Issue[]): string {
  const keyOf = (step: PropertyKey | StandardSchemaV1.PathSegment): string =>
    String(typeof step === 'object' ? step.key : step);
  return issues
    .map(({ path = [], message }) => `${['data', ...path.map(keyOf)].join('.')}: ${message}`)
    .join('; ');
}
