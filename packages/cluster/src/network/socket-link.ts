import type { Socket } from 'node:net';
import { HANDSHAKE_FRAMES, MAX_FRAME_BYTES } from '../protocol/frames.js';
import type { Link, LinkHandlers } from './network.js';

const HEADER_BYTES = 4;
/** Until a peer has proved itself, it cannot make a node buffer much. */
const MAX_HANDSHAKE_FRAME_BYTES = 16 * 1024;
/** More than a member ever sends without an answer, so a peer that leaves this much unread has stopped reading. */
const MOST_UNREAD_BYTES = 2 * MAX_FRAME_BYTES;
/** The first byte of a TLS handshake, which read as a length is over every limit. */
const TLS_HANDSHAKE = 0x16;
/** How long a closing link waits for the peer to take what was sent. */
const LINGER_MS = 1000;

/** Frames on a socket: a 32-bit big-endian length, then that many bytes of UTF-8. */
export class SocketLink implements Link {
  readonly #socket: Socket;
  #chunks: Buffer[] = [];
  #bufferedBytes = 0;
  #neededBytes = HEADER_BYTES;
  #framesReceived = 0;
  #reason = 'the connection was closed';

  constructor(socket: Socket) {
    this.#socket = socket.setNoDelay(true);
    socket.on('error', (error) => (this.#reason = error.message));
  }

  attach(handlers: LinkHandlers): void {
    if (this.#socket.closed) return queueMicrotask(() => handlers.closed(this.#reason));
    this.#socket.on('data', (chunk: Buffer) => this.#receive(chunk, handlers));
    this.#socket.once('close', () => handlers.closed(this.#reason));
  }

  send(text: string): void {
    const socket = this.#socket;
    if (!socket.writable) return;
    if (socket.writableLength > MOST_UNREAD_BYTES) return void socket.destroy(new Error('it does not read'));
    // The frames of one round of the event loop go out in one write.
    if (socket.writableCorked === 0) {
      socket.cork();
      setImmediate(() => socket.uncork());
    }
    const length = Buffer.byteLength(text);
    const frame = Buffer.allocUnsafe(HEADER_BYTES + length);
    frame.writeUInt32BE(length);
    frame.write(text, HEADER_BYTES);
    socket.write(frame);
  }

  close(): void {
    this.#socket.end();
    setTimeout(() => this.#socket.destroy(), LINGER_MS).unref();
  }

  #receive(chunk: Buffer, handlers: LinkHandlers): void {
    this.#chunks.push(chunk);
    this.#bufferedBytes += chunk.length;
    if (this.#bufferedBytes < this.#neededBytes) return;
    let rest = Buffer.concat(this.#chunks);
    for (;;) {
      const length = rest.length < HEADER_BYTES ? 0 : rest.readUInt32BE();
      if (length > (this.#framesReceived < HANDSHAKE_FRAMES ? MAX_HANDSHAKE_FRAME_BYTES : MAX_FRAME_BYTES)) {
        const isTls = this.#framesReceived === 0 && rest[0] === TLS_HANDSHAKE;
        const reason = isTls
          ? 'it uses TLS, and this node does not'
          : `a frame of ${length} bytes is over the limit`;
        return void this.#socket.destroy(new Error(reason));
      }
      this.#neededBytes = HEADER_BYTES + length;
      if (rest.length < this.#neededBytes) break;
      this.#framesReceived++;
      handlers.frame(rest.toString('utf8', HEADER_BYTES, this.#neededBytes));
      rest = rest.subarray(this.#neededBytes);
    }
    this.#chunks = [rest];
    this.#bufferedBytes = rest.length;
  }
}
