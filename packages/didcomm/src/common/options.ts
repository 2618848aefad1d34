import type { Logger } from '@vertep/runtime';

/** The settings of `createIdentity`. */
export interface IdentityOptions {
  /** Where others reach this party: a URL, or the DID of its relay. */
  endpoint: string;
  /** `peer` by default, and `web` if there is a `domain`. A `did:key` names no endpoint, so peers must be told it. */
  method?: 'peer' | 'key' | 'web' | undefined;
  /** Where the document of a `did:web` is published, such as `example.com`. By default, the endpoint's host. */
  domain?: string | undefined;
}

/** The public part of an identity. */
export interface Identity {
  /** The DID to give to a new peer. */
  did: string;
  endpoint: string;
  /** How many keys it decrypts with: the newest, and the old ones that are not retired. */
  keys: number;
  /** Its DID document. */
  document: object;
}

/**
 * What a peer may send: for each chart type or actor, event names, prefixes such as `order.*`, or `*`. With `{}` it may
 * only be sent to, and answer requests.
 */
export type PeerGrant = Record<string, readonly string[]>;

/** Resolves DIDs of further methods. A `Resolver` of the package `did-resolver` fits. */
export interface DidResolver {
  resolve(did: string): Promise<{ didDocument: object | null }>;
}

/** The settings that a node and a relay share. */
export interface EndpointOptions {
  /** The path of the file that `createIdentity` wrote. */
  identity: string;
  /** The size of one encrypted message. 4 MiB by default, and at most 16 MiB. */
  maxMessageBytes?: number | undefined;
  /** How many messages one IP address may post a second, 1,000 by default. One that is refused counts as 20. */
  ratePerSecond?: number | undefined;
  /** Takes a caller's IP address from the end of `X-Forwarded-For`. Set it only if a proxy adds that to every request. */
  behindProxy?: boolean | undefined;
  /** Hears of refusals and faults. `console` by default. */
  logger?: Logger | undefined;
}

/** The settings of `federate`. */
export interface FederationOptions extends EndpointOptions {
  /** The DIDs that this node exchanges messages with, and what each may send. */
  peers: Record<string, PeerGrant>;
  /** Where to take messages. The host is 127.0.0.1 by default. A node behind a relay needs no port. */
  listen?: { host?: string | undefined; port: number } | undefined;
  /** By DID, a URL or a relay to use in place of what its document says. */
  endpoints?: Record<string, string> | undefined;
  /** Asked for peers that are no `did:peer:2`, `did:key` or `did:web`. */
  resolver?: DidResolver | undefined;
}

/** A node's link to its peers. */
export interface Federation extends AsyncDisposable {
  /** The node's DID. Its actors are at `${did}/${address}`. */
  readonly did: string;
  /** Where it listens, if it does. */
  readonly url: string | undefined;
  /** Stops sending and receiving. What is unsent stays in its outbox. The node stays open. */
  close(): Promise<void>;
}

/** The settings of `serveRelay`. */
export interface RelayOptions extends EndpointOptions {
  /** The DIDs that it holds messages for. */
  clients: readonly string[];
  /** The host is 127.0.0.1 by default. */
  listen: { host?: string | undefined; port: number };
  /** How many messages it holds for one client. 100,000 by default. */
  maxMessages?: number | undefined;
  /** How many bytes it holds for one client. 256 MiB by default. */
  maxBytes?: number | undefined;
  /** Deletes a message that has waited so long, such as `'30d'`, and its sender is not told. By default, it keeps each. */
  expireAfter?: string | undefined;
}

/** A running relay. */
export interface Relay extends AsyncDisposable {
  /** What its clients give as their `endpoint`. */
  readonly did: string;
  /** Where it listens. */
  readonly url: string;
  /** Resolves once it has stopped: with `replaced` if another relay has started on its store. */
  readonly closed: Promise<'closed' | 'replaced'>;
  /** Stops it. The store stays open. */
  close(): Promise<void>;
}
