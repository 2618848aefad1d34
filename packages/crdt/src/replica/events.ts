import { fromBase64, toBase64 } from '@vertep/core';
import * as v from 'valibot';
import * as Y from 'yjs';

/** An update travels in pieces of this length, which every transport takes at its default limits. */
export const PIECE_LENGTH: number = 128 << 10;
const MOST_PIECES = 256;

/** The kinds of shared type that `read` can give as JSON. */
export type Kind = 'text' | 'map' | 'array' | 'xml';

/** What replicas send each other. `from` is the sender's address, for a transport that carries no origin. */
export type Sync = { from?: string | undefined } & (
  | { kind: 'hello' | 'welcome'; vector: string }
  | { kind: 'update'; text: string; piece: number; pieces: number }
);

/** The payload of each event that a replica takes. */
export interface Payloads {
  edit: string;
  connect: { peer: string; via?: string | undefined };
  disconnect: { peer: string };
  subscribe: unknown;
  unsubscribe: unknown;
  read: Record<string, Kind>;
  sync: Sync;
}

/** Whether text is the base64 of something that `decode` takes. */
export function isEncoded(text: string, decode: (bytes: Uint8Array) => unknown): boolean {
  try {
    decode(fromBase64(text));
    return true;
  } catch {
    return false;
  }
}

const peer = v.pipe(v.string(), v.url('A peer is the address of another replica'));
const from = v.optional(v.string());
const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MOST_PIECES));

/** Checks each event's payload. */
export const SCHEMAS: { [Name in keyof Payloads]: v.GenericSchema<unknown, Payloads[Name]> } = {
  edit: v.pipe(
    v.union([v.string(), v.instance(Uint8Array)], 'An update is a Uint8Array, or its base64'),
    v.transform((update) => (typeof update === 'string' ? update : toBase64(update))),
    v.check(
      (text) => isEncoded(text, Y.decodeUpdate),
      'This is not a Yjs update in the encoding of version 1',
    ),
  ),
  connect: v.strictObject({ peer, via: v.optional(v.string()) }),
  disconnect: v.strictObject({ peer }),
  subscribe: v.unknown(),
  unsubscribe: v.unknown(),
  read: v.record(v.string(), v.picklist(['text', 'map', 'array', 'xml'])),
  sync: v.variant('kind', [
    v.object({
      kind: v.picklist(['hello', 'welcome']),
      from,
      vector: v.pipe(
        v.string(),
        v.check((text) => isEncoded(text, Y.decodeStateVector), 'This is not a Yjs state vector'),
      ),
    }),
    v.object({
      kind: v.literal('update'),
      from,
      text: v.pipe(v.string(), v.maxLength(PIECE_LENGTH)),
      piece: count,
      pieces: count,
    }),
  ]),
};
