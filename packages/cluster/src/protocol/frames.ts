import type { Envelope, Receipt } from '@vertep/runtime';
import * as v from 'valibot';

/** Rises with any change that an older node would misread. */
export const PROTOCOL_VERSION = 2;

/** The most bytes in a frame. A peer that sends more loses its link. */
export const MAX_FRAME_BYTES = 64 * 1024 * 1024;

/** How many frames each end sends in the handshake: a hello and a proof. */
export const HANDSHAKE_FRAMES = 2;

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
    verifiedSender: maybeText,
    sendId: maybeText,
    correlationId: maybeText,
    answers: maybeText,
    invokeId: maybeText,
    child: maybeText,
    platform: v.optional(v.literal(true)),
    unchecked: v.optional(v.literal(true)),
    raw: maybeText,
  }),
});

const receipt: v.GenericSchema<Receipt> = v.object({
  messageId: text,
  outcome: v.picklist(['journaled', 'duplicate', 'queued', 'dead-letter']),
  position: v.optional(count),
  configuration: v.optional(v.array(text)),
  errors: v.optional(v.array(v.object({ message: text, state: maybeText, handled: v.boolean() }))),
});

const failure = v.object({ name: text, code: text, message: text, limit: maybeText });
const outcome = v.object({ receipt: v.optional(receipt), failure: v.optional(failure) });

const emitted = v.object({
  actor: text,
  emission: v.union([v.object({ job: text, attempt: count, payload: text }), v.literal('lost')]),
});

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
  // What jobs on the member `from` emitted. The items of each of its queues are numbered, and these start at `first`.
  v.object({ type: v.literal('emitted'), from: label, queue: count, first: count, items: v.array(emitted) }),
]);

const rumour = v.object({
  ...identity,
  status: v.picklist(['joining', 'healthy', 'suspicious', 'failed', 'removed']),
  // Raised by the member itself, to come back from `failed`.
  incarnation: count,
  // Raised by the member itself at each heartbeat. A higher one, by whatever route, is a sign of life.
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
  // Jobs of these workers, or with null of any, have been added or cancelled: look now, rather than at the next poll.
  v.object({ type: v.literal('jobs'), workers: v.array(v.nullable(text)) }),
  // The actors whose emissions the sender wants.
  v.object({
    type: v.literal('listening'),
    change: v.picklist(['add', 'remove', 'only']),
    actors: v.array(text),
  }),
  v.object({
    type: v.literal('hello'),
    protocol: count,
    store: label,
    member: v.object(identity),
    // Protocol 1 has none, and its hello must be read far enough to say why it is refused.
    challenge: v.optional(label),
  }),
  // Shows that the sender can read the store.
  v.object({ type: v.literal('proof'), proof: v.pipe(text, v.regex(/^[\da-f]{64}$/)) }),
  v.object({ type: v.literal('refuse'), reason: v.pipe(text, v.regex(/^[^\p{Cc}]*$/u)) }),
]);

/** All that members say to each other. No frame carries a chart, or any other code. */
export type Frame = v.InferOutput<typeof frame>;
/** The first frame from each end of a link. */
export type Hello = Extract<Frame, { type: 'hello' }>;
/** A change to the actors whose emissions a member wants. */
export type Listening = Extract<Frame, { type: 'listening' }>;
/** What a job emitted, or word that some of an actor's emissions were lost. */
export type Emitted = v.InferOutput<typeof emitted>;
/** What one member tells another about a third, or about itself. */
export type Rumour = v.InferOutput<typeof rumour>;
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
