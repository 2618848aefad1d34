import type { Socket } from 'node:net';
import { HANDSHAKE_FRAMES, MAX_FRAME_BYTES } from '../protocol/frames.js';
import type { Link, LinkHandlers } from './network.js';

const HEADER_BYTES = 4;
/** Until a peer has proved itself, it cannot make a node buffer much. */
const MAX_HANDSHAKE_FRAME_BYTES = 16 * 1024;
/** More than a member ever sends without an answer, so a peer that leaves this much unread has stopped reading. */
const MOST_UNREAD_BYTES = 2 * MAX_FRAME_BYTES;
/** Frames with so many characters do not wait for more. */
const FULL_WRITE_LENGTH = 1024 * 1024;
/** The first byte of a TLS handshake, which read as a length is over every limit. */
const TLS_HANDSHAKE = 0x16;
/** How long a closing link waits for the peer to take what was sent. */
const LINGER_MS = 1000;

/** Frames on a socket: a 32-bit big-endian length, then that many bytes of UTF-8. */
export class SocketLink implements Link {
  readonly #socket: Socket;
  readonly #unsent: string[] = [];
  #unsentLength = 0;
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

  /** The frames of one round of the event loop go out in one write. */
  send(text: string): void {
    if (!this.#socket.writable) return;
    if (this.#unsent.push(text) === 1) setImmediate(() => this.#flush());
    if ((this.#unsentLength += text.length) >= FULL_WRITE_LENGTH) this.#flush();
  }

  close(): void {
    this.#flush();
    this.#socket.end();
    setTimeout(() => this.#socket.destroy(), LINGER_MS).unref();
  }

  #flush(): void {
    const socket = this.#socket;
    const texts = this.#unsent.splice(0);
    this.#unsentLength = 0;
    if (texts.length === 0 || !socket.writable) return;
    if (socket.writableLength > MOST_UNREAD_BYTES) return void socket.destroy(new Error('it does not read'));
    const bytes = Buffer.allocUnsafe(
      texts.reduce((sum, text) => sum + HEADER_BYTES + Buffer.byteLength(text), 0),
    );
    let at = 0;
    for (const text of texts) {
      const length = bytes.write(text, at + HEADER_BYTES);
      at = bytes.writeUInt32BE(length, at) + length;
    }
    socket.write(bytes);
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
