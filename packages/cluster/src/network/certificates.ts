import { X509Certificate } from 'node:crypto';
import { duplexPair } from 'node:stream';
import tls, { type SecureContextOptions } from 'node:tls';
import { messageOf } from '@vertep/core';
import { ClusterError } from '../common/errors.js';
import type { TlsMaterial } from './network.js';

/** The settings for both ends of a link. @throws ClusterError if a peer with the same CA would refuse them. */
export async function checkCertificates({ cert, key, ca }: TlsMaterial): Promise<SecureContextOptions> {
  const options: SecureContextOptions = { cert, key, ca, minVersion: 'TLSv1.3' };
  try {
    // Without a CA of our own, every public one would be trusted.
    if (!cert?.length || !key?.length || !ca?.length) throw new Error('one is missing');
    tls.createSecureContext(options);
    // A secure context passes over a CA that it cannot read.
    new X509Certificate(ca);
  } catch (cause) {
    const message = `TLS needs a certificate, its key and the CA's certificate, as PEM: ${messageOf(cause)}.`;
    throw new ClusterError('invalid-tls', message, { cause });
  }
  const reason = await tryHandshake(options);
  if (reason === undefined) return options;
  throw new ClusterError(
    'invalid-tls',
    `Peers would refuse this node's certificate (${reason}). It must come from the CA given, be in date, and serve for both clients and servers.`,
  );
}

/** A handshake in memory applies just the checks that a peer will. Gives why it failed, if it did. */
function tryHandshake(options: SecureContextOptions): Promise<string | undefined> {
  const [near, far] = duplexPair();
  return new Promise<string | undefined>((resolve) => {
    tls
      .createServer({ ...options, requestCert: true, rejectUnauthorized: false }, (socket) =>
        resolve(socket.authorized ? undefined : String(socket.authorizationError)),
      )
      .on('tlsClientError', (error) => resolve(error.message))
      .emit('connection', far);
    tls
      .connect({ ...options, socket: near, checkServerIdentity: () => undefined })
      .on('error', (error: Error) => resolve(error.message));
  }).finally(() => {
    near.destroy();
    far.destroy();
  });
}
