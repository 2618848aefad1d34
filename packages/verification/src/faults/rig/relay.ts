import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** A TCP relay on loopback. */
export interface Relay {
  port: number;
  close(): void;
}

const CHECK_INTERVAL_MS = 20;

/**
 * Relays connections to a port on loopback. While `isCut` says so, a connection carries nothing and reports
 * nothing, as when packets are dropped; afterwards what was sent arrives late. `opening` is its first bytes.
 */
export async function startRelay(targetPort: number, isCut: (opening: string) => boolean): Promise<Relay> {
  const sockets = new Set<Socket>();
  const backlogs = new Set<() => void>();
  const timer = setInterval(() => backlogs.forEach((flush) => flush()), CHECK_INTERVAL_MS);

  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: '127.0.0.1', port: targetPort, noDelay: true });
    let opening = '';
    const backlog: (() => void)[] = [];
    const flush = (): void => {
      if (isCut(opening)) return void backlogs.add(flush);
      backlogs.delete(flush);
      for (const step of backlog.splice(0)) step();
    };
    const pass = (step: () => void): void => {
      backlog.push(step);
      flush();
    };
    near.once('data', (chunk: Buffer) => (opening = chunk.toString('latin1', 0, 500)));
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      sockets.add(from);
      from.on('data', (chunk: Buffer) => pass(() => to.write(chunk)));
      // An error closes the socket, and that is what the other end must see.
      from.on('error', () => from.destroy());
      from.on('close', () => {
        sockets.delete(from);
        pass(() => to.destroySoon());
      });
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      clearInterval(timer);
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
