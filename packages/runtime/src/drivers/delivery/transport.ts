import type { Envelope } from '../../common/envelope.js';

/** An SCXML Event I/O Processor: it carries the sends that `<send type>` or a resolver gives it. */
export interface Transport {
  /** The names that `<send type>` may use. The first is the full name. */
  readonly types: readonly string[];
  /** Where an actor is reached through this transport. `{address}` stands for its percent-encoded address. */
  readonly location?: string | undefined;
  /** Set if `deliver` may wait for a peer to come back. `runUntilIdle` then does not wait for it. */
  readonly waitsForPeer?: boolean | undefined;
  /**
   * Resolves once the receiver holds the message durably. A rejection is retried with backoff, under the same
   * message id, and later sends to that receiver wait. An `UndeliverableError` is final.
   */
  deliver(envelope: Envelope, options: { signal: AbortSignal }): Promise<unknown>;
}

/** Where a resolver sends an address. */
export interface Route {
  /** The address to deliver to. By default, the one that was asked for. */
  address?: string | undefined;
  /** A name of the transport to use. By default, the local one. */
  transport?: string | undefined;
}

/** Resolves the addresses of one IRI scheme. The answer must depend on the address alone. */
export interface Resolver {
  /** Undefined leaves the address to the node's own actors and workers. */
  resolve(address: string): Route | undefined;
}
