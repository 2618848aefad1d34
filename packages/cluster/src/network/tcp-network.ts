import { once } from 'node:events';
import net from 'node:net';
import { hostname } from 'node:os';
import type { SecureContextOptions, TLSSocket } from 'node:tls';
import { messageOf } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import { ClusterError, LinkError } from '../common/errors.js';
import type { Link, Listener, Network, TlsMaterial } from './network.js';
import { SocketLink } from './socket-link.js';

/** How links are secured. With neither, they stay on loopback. */
export interface Security {
  tls?: TlsMaterial | undefined;
  plaintext?: boolean | undefined;
}

const CONNECT_TIMEOUT_MS = 3000;
/** A seed whose certificate is only out of date counts as down, so that nodes with renewed ones can still join. */
const OUT_OF_DATE = ['CERT_HAS_EXPIRED', 'CERT_NOT_YET_VALID'];

/** Links over TCP, with mutual TLS if it is given certificates. */
export class TcpNetwork implements Network {
  readonly #tls: SecureContextOptions | undefined;
  readonly #mayLeaveLoopback: boolean;
  readonly #logger: Logger;

  private constructor(tls: SecureContextOptions | undefined, mayLeaveLoopback: boolean, logger: Logger) {
    this.#tls = tls;
    this.#mayLeaveLoopback = mayLeaveLoopback;
    this.#logger = logger;
  }

  /** @throws ClusterError if the certificates cannot be used. */
  static async create({ tls, plaintext = false }: Security, logger: Logger): Promise<TcpNetwork> {
    if (plaintext || !tls) {
      logger.warn('Cluster links are plaintext: whoever can watch this network can read their messages.');
      return new TcpNetwork(undefined, plaintext, logger);
    }
    const { checkCertificates } = await import('./certificates.js');
    return new TcpNetwork(await checkCertificates(tls), true, logger);
  }

  /** Splits an address that this network may use. @throws ClusterError for any other. */
  endpoint(address: string): { host: string; port: number } {
    const [, bracketed, plain, digits] = /^(?:\[([\da-f:.]+)\]|([\w.-]+)):(\d{1,5})$/i.exec(address) ?? [];
    const host = bracketed ?? plain;
    if (host === undefined || Number(digits) > 65_535) {
      throw new ClusterError('invalid-argument', `${address} is not HOST:PORT, such as 127.0.0.1:9000.`);
    }
    const isLoopback =
      host === 'localhost' || host === '::1' || (net.isIPv4(host) && host.startsWith('127.'));
    if (!isLoopback && !this.#mayLeaveLoopback) {
      throw new ClusterError(
        'plaintext-refused',
        `${address} is not on loopback. Give the node TLS certificates, or allow plaintext (--plaintext).`,
      );
    }
    return { host, port: Number(digits) };
  }

  async listen(address: string, accept: (link: Link) => void): Promise<Listener> {
    const { host, port } = this.endpoint(address);
    const server = await this.#createServer((socket) => accept(new SocketLink(socket)));
    try {
      await once(server.listen(port, host), 'listening');
    } catch (cause) {
      throw new ClusterError('cannot-listen', `Cannot listen on ${address}: ${messageOf(cause)}.`, { cause });
    }
    server.on('error', (error) => this.#logger.error(`The cluster's listener failed: ${error.message}`));
    const shown = host === '0.0.0.0' || host === '::' ? hostname() : net.isIPv6(host) ? `[${host}]` : host;
    return { address: `${shown}:${(server.address() as net.AddressInfo).port}`, close: () => server.close() };
  }

  async dial(address: string): Promise<Link> {
    const endpoint = this.endpoint(address);
    // The CA vouches for membership. Names are not compared, as members move between addresses.
    const socket = this.#tls
      ? (await import('node:tls')).connect({
          ...endpoint,
          ...this.#tls,
          checkServerIdentity: () => undefined,
        })
      : net.connect(endpoint);
    const link = new SocketLink(socket);
    const timer = setTimeout(() => socket.destroy(new Error('no answer')), CONNECT_TIMEOUT_MS);
    try {
      await once(socket, this.#tls ? 'secureConnect' : 'connect');
      return link;
    } catch (cause) {
      const distrust = (socket as Partial<TLSSocket>).authorizationError;
      if (distrust && !OUT_OF_DATE.includes(String(distrust))) {
        const message = `${address} has a certificate that this node's CA does not vouch for (${messageOf(cause)}). Give all nodes certificates from one CA.`;
        throw new ClusterError('peer-refused', message, { cause });
      }
      const code = (cause as NodeJS.ErrnoException).code === 'ECONNREFUSED' ? 'link-refused' : 'link-failed';
      throw new LinkError(code, `Cannot reach ${address}: ${reasonOf(cause)}`, { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  async #createServer(accept: (socket: net.Socket) => void): Promise<net.Server> {
    if (!this.#tls) return net.createServer(accept);
    const demands = { requestCert: true, rejectUnauthorized: true, handshakeTimeout: CONNECT_TIMEOUT_MS };
    const server = (await import('node:tls')).createServer({ ...this.#tls, ...demands }, accept);
    return server.on('tlsClientError', (error, socket) => {
      const reason = String(socket.authorizationError ?? reasonOf(error));
      this.#logger.warn(`A TLS handshake with a peer that dialled this node failed: ${reason}`);
      socket.destroy();
    });
  }
}

/** OpenSSL's own message has a thread id and a source file in it. */
function reasonOf(error: unknown): string {
  const { code, reason } = error as { code?: string; reason?: string };
  return code === 'ERR_SSL_WRONG_VERSION_NUMBER' ? 'it does not use TLS' : (reason ?? messageOf(error));
}
