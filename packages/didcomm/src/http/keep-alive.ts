import type { WebSocket } from 'ws';

const PING_MS = 15_000;

/** Pings an open socket, and drops it if nothing at all comes back before the next ping. */
export function keepAlive(socket: WebSocket): void {
  let isSilent = false;
  const heard = (): void => void (isSilent = false);
  const timer = setInterval(() => {
    if (isSilent) return socket.terminate();
    isSilent = true;
    socket.ping();
  }, PING_MS).unref();
  socket.on('pong', heard).on('ping', heard).on('message', heard);
  socket.on('close', () => clearInterval(timer));
}
