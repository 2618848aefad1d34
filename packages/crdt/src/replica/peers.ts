import { VertepError, fromBase64, toBase64 } from '@vertep/core';
import * as Y from 'yjs';
import { Content, type Merged } from './content.js';
import { PIECE_LENGTH, type Sync, isEncoded } from './events.js';
import type { Turn } from './turn.js';

// Two replicas compare contents: one sends `hello` with its state vector, and the other answers `welcome` with its own.
// Each then sends what the other lacks, and from there on every update that is new to it. Sends keep their order, so
// an update arrives after those that it builds on. If one does not, because a store was restored, they compare again.

/** What may be sent to a peer before the two compare again, which bounds the outbox while that peer is away. */
const WINDOW_BYTES = 1 << 20;
/** What a message counts for, besides its update. */
const MESSAGE_BYTES = 1024;
/** The most that one turn passes on, to all peers together. */
const TURN_BYTES = 8 << 20;

/** Makes a replica a peer, or compares contents with one that is. */
export function connect(turn: Turn, address: string, via: string | undefined): void {
  if (address === turn.scope.sessionId && via === undefined)
    throw new VertepError('invalid-peer', 'A replica cannot be its own peer.');
  const pieces = turn.data.peers.get(address)?.pieces ?? [];
  turn.record(['=', { via, sentBytes: undefined, pieces }, 'peers', address]);
  post(turn, address, via, { kind: 'hello', vector: vectorOf(turn) });
}

/** Tells peers and subscribers of a change. `source` is the peer that it came from, if any. */
export function announce(turn: Turn, { update, names, isAmended }: Merged, source?: string): void {
  const { peers, subscribers, log } = turn.data;
  // Comparing costs as much as the document is large, so a larger one does it less often.
  const window = Math.max(WINDOW_BYTES, log[0]?.length ?? 0);
  const isSmall = update.length * peers.size <= TURN_BYTES;
  let vector: string | undefined;
  for (const [address, { via, sentBytes }] of peers) {
    if (sentBytes === undefined || (address === source && !isAmended)) continue;
    const total = sentBytes + update.length + MESSAGE_BYTES;
    const fits = isSmall && total <= window;
    setSentBytes(turn, address, fits ? total : undefined);
    if (fits) postUpdate(turn, address, update);
    else post(turn, address, via, { kind: 'hello', vector: (vector ??= vectorOf(turn)) });
  }
  for (const subscriber of subscribers) turn.send(subscriber, 'changed', { names });
}

/** Handles what another replica has sent. */
export function receive(turn: Turn, message: Sync): void {
  const address = turn.scope.event!.origin ?? message.from;
  if (address === undefined)
    throw new VertepError(
      'unknown-peer',
      'The message names no sender. Over Basic HTTP, its node needs `url`.',
    );
  const peer = turn.data.peers.get(address);
  if (!peer) {
    // One of two peers always connects first. The other's `hello` is yet to come.
    if (message.kind === 'hello')
      turn.record(['log', undefined, `${address} waits for this replica to connect to it.`]);
  } else if (message.kind === 'update') receivePiece(turn, address, message);
  else {
    if (message.kind === 'hello') post(turn, address, peer.via, { kind: 'welcome', vector: vectorOf(turn) });
    const lacking = Y.encodeStateAsUpdate(Content.of(turn).doc, fromBase64(message.vector));
    if (!isEmpty(lacking)) postUpdate(turn, address, toBase64(lacking));
    setSentBytes(turn, address, 0);
  }
}

function receivePiece(
  turn: Turn,
  address: string,
  { text, piece, pieces }: Extract<Sync, { kind: 'update' }>,
): void {
  const held = turn.data.peers.get(address)!.pieces;
  if (piece === held.length && piece + 1 < pieces)
    return turn.record(['~', [piece, 0, [text]], 'peers', address, 'pieces']);
  if (held.length > 0) turn.record(['=', [], 'peers', address, 'pieces']);
  if (piece !== held.length) compareAgain(turn, address);
  else receiveUpdate(turn, address, held.join('') + text);
}

function receiveUpdate(turn: Turn, address: string, text: string): void {
  if (!isEncoded(text, Y.decodeUpdate))
    throw new VertepError('invalid-update', `What ${address} sent is not a Yjs update.`);
  const [content, update] = [Content.of(turn), fromBase64(text)];
  if (content.hasGapBefore(update)) return compareAgain(turn, address);
  const merged = content.merge(turn, update, 'peer');
  if (merged) announce(turn, merged, address);
}

function compareAgain(turn: Turn, address: string): void {
  const { via, sentBytes } = turn.data.peers.get(address)!;
  if (sentBytes === undefined) return;
  setSentBytes(turn, address, undefined);
  post(turn, address, via, { kind: 'hello', vector: vectorOf(turn) });
}

function postUpdate(turn: Turn, address: string, update: string): void {
  const { via } = turn.data.peers.get(address)!;
  const pieces = Math.ceil(update.length / PIECE_LENGTH);
  for (let piece = 0; piece < pieces; piece++) {
    const text = update.slice(piece * PIECE_LENGTH, (piece + 1) * PIECE_LENGTH);
    post(turn, address, via, { kind: 'update', text, piece, pieces });
  }
}

function post(turn: Turn, address: string, via: string | undefined, message: Sync): void {
  const from = via === undefined ? undefined : turn.scope.ioProcessors()[via]?.location;
  turn.send(address, 'sync', from !== undefined && URL.canParse(from) ? { ...message, from } : message, via);
}

function setSentBytes(turn: Turn, address: string, bytes: number | undefined): void {
  turn.record(['=', bytes, 'peers', address, 'sentBytes']);
}

function vectorOf(turn: Turn): string {
  return toBase64(Y.encodeStateVector(Content.of(turn).doc));
}

/** An update with no edits and no deletions is two zeros. */
function isEmpty(update: Uint8Array): boolean {
  return update.length === 2;
}
