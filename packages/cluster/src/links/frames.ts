import type { Envelope, Receipt } from '@vertep/runtime';
import * as v from 'valibot';

/** Rises with any change that an older node would misread. */
export const PROTOCOL_VERSION = 1;

const text = v.string();
const maybeText = v.optional(text);
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const label = v.pipe(text, v.regex(/^[^\p{Cc}]{1,300}$/u));
const identity = { id: label, name: label, address: v.nullable(label) };

const envelope: v.GenericSchema<Envelope> = v.object({
  to: text,
  fromContent: v.optional(v.literal(true)),
  message: v.object({
    messageId: text,
    name: text,
    payload: maybeText,
    origin: maybeText,
    originType: maybeText,
    sendId: maybeText,
    correlationId: maybeText,
    answers: maybeText,
    invokeId: maybeText,
    child: maybeText,
    platform: v.optional(v.literal(true)),
    raw: maybeText,
  }),
});

const receipt: v.GenericSchema<Receipt> = v.object({
  messageId: text,
  outcome: v.picklist(['journaled', 'duplicate', 'queued', 'dead-letter']),
  position: v.optional(count),
  configuration: v.optional(v.array(text)),
});

const failure = v.object({ name: text, code: text, message: text, limit: maybeText });
const outcome = v.object({ receipt: v.optional(receipt), failure: v.optional(failure) });

const request = v.variant('type', [
  // With `afterStoredMail`, the sender has used stored mailboxes since its last delivery, and that mail goes first.
  v.object({ type: v.literal('deliver'), envelopes: v.array(envelope), afterStoredMail: v.boolean() }),
  v.object({
    type: v.literal('spawn'),
    actor: text,
    payload: maybeText,
    resume: v.boolean(),
    spawner: maybeText,
  }),
  v.object({ type: v.literal('adopt'), actor: text, ability: text }),
]);

const rumour = v.object({
  ...identity,
  status: v.picklist(['joining', 'healthy', 'suspicious', 'failed', 'removed']),
  incarnation: count,
  beat: count,
});

const frame = v.variant('type', [
  v.object({ type: v.literal('call'), id: count, request }),
  v.object({ type: v.literal('result'), id: count, outcomes: v.array(outcome) }),
  v.object({ type: v.literal('gossip'), rumours: v.array(rumour) }),
  // Answers gossip, and so shows that the link works both ways.
  v.object({ type: v.literal('heard') }),
  // The leases or the member table have changed: look now, rather than at the next heartbeat.
  v.object({ type: v.literal('changed') }),
  // This node has written to one of the receiver's actors, which may now have something to do.
  v.object({ type: v.literal('wake') }),
  // With `isJoining`, the sender has just written itself into the member table, and asks to be looked up there.
  v.object({
    type: v.literal('hello'),
    protocol: count,
    store: label,
    member: v.object(identity),
    isJoining: v.optional(v.boolean()),
  }),
  v.object({ type: v.literal('refuse'), reason: v.pipe(text, v.regex(/^[^\p{Cc}]*$/u)) }),
]);

/** All that members say to each other. No frame carries a chart, or any other code. */
export type Frame = v.InferOutput<typeof frame>;
/** What one member can ask of another. */
export type Request = v.InferOutput<typeof request>;
/** How one part of a request went. */
export type Outcome = v.InferOutput<typeof outcome>;
/** An error, as it travels. */
export type Failure = v.InferOutput<typeof failure>;

/** Reads a frame. @throws if it is malformed. */
export function parseFrame(json: string): Frame {
  return v.parse(frame, JSON.parse(json), {
    abortEarly: true,
    message: 'it is not a frame of this protocol',
  });
}
