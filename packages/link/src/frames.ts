import { VertepError } from '@vertep/core';
import type { Envelope } from '@vertep/runtime';
import type { Message } from '@vertep/store';

/** Rises with any change that an older peer would misread. */
export const LINK_PROTOCOL = 1;

/** What the server sets for both ends of a link. */
export interface LinkTerms {
  /** The most that one frame may hold, and also the most that one end's unanswered sends may hold together. */
  maxFrameBytes: number;
  heartbeatMs: number;
}

/** A frame of the handshake. */
export type Greeting =
  | { type: 'hello'; protocol: number; credential?: string | undefined }
  | ({ type: 'welcome'; protocol: number } & LinkTerms)
  | { type: 'refuse'; reason: string };

/** The fields of a message that travel. The rest are the receiving runtime's to set. */
type WireMessage = Pick<
  Message,
  'messageId' | 'name' | 'payload' | 'sendId' | 'correlationId' | 'answers'
> & {
  origin: string;
};

/** All that the two ends say to each other. No frame carries a chart, or any other code. */
export type Frame =
  | Greeting
  | ({ type: 'send'; id: number; to: string } & WireMessage)
  | { type: 'ack'; id: number }
  | { type: 'nack'; id: number; reason: string; retry: boolean }
  | { type: 'ping' }
  | { type: 'pong' };

type Check = (value: unknown) => boolean;

/** Room for an address whose key is at its limit and three times as long once it is encoded. */
const LONGEST_NAME = 8192;

const text: Check = (value) => typeof value === 'string';
const name: Check = (value) => typeof value === 'string' && value.length <= LONGEST_NAME;
const positive: Check = (value) => Number.isSafeInteger(value) && (value as number) > 0;
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);

const FIELDS: Record<Frame['type'], Record<string, Check>> = {
  hello: { protocol: positive, credential: optional(name) },
  welcome: { protocol: positive, maxFrameBytes: positive, heartbeatMs: positive },
  refuse: { reason: text },
  send: {
    id: positive,
    to: name,
    origin: name,
    messageId: name,
    name,
    payload: optional(text),
    sendId: optional(name),
    correlationId: optional(name),
    answers: optional(name),
  },
  ack: { id: positive },
  nack: { id: positive, reason: text, retry: (value) => typeof value === 'boolean' },
  ping: {},
  pong: {},
};

/** Reads a frame, and keeps only the fields that its type has. @throws if it is malformed. */
export function parseFrame(json: string): Frame {
  const given = JSON.parse(json) as Record<string, unknown> | null;
  const type = given?.type;
  if (typeof type !== 'string' || !Object.hasOwn(FIELDS, type)) throw malformed('has no known `type`');
  const frame: Record<string, unknown> = { type };
  for (const [field, check] of Object.entries(FIELDS[type as Frame['type']])) {
    if (!check(given![field])) throw malformed(`of type ${type} has no valid \`${field}\``);
    frame[field] = given![field];
  }
  return frame as Frame;
}

/** The frame that carries an envelope. @throws if the peer would call it malformed. */
export function sendFrame(id: number, { to, message }: Envelope): string {
  const frame: Record<string, unknown> = { type: 'send' };
  const given: Record<string, unknown> = { ...message, id, to };
  for (const [field, check] of Object.entries(FIELDS.send)) {
    if (!check(given[field])) throw malformed(`cannot hold this \`${field}\``);
    frame[field] = given[field];
  }
  return JSON.stringify(frame);
}

function malformed(problem: string): VertepError {
  return new VertepError('malformed-frame', `A frame ${problem}.`);
}
