import { type Ask, type Change, type Scope, encodeTree } from '@vertep/core';

/** A replica's variables. Updates are base64 text, which every transport carries as it is. */
export interface ReplicaData {
  /** The whole document as it once was, and then each update since. */
  log: string[];
  /** The newest update, so that a watcher need not copy the log. In an object, it stays out of the store's indexes. */
  latest: { update?: string };
  peers: Map<string, Peer>;
  /** The actors that are told of changes. */
  subscribers: Set<string>;
}

/** Another replica of the document. */
export interface Peer {
  /** The transport that reaches it. Without one, the node's resolvers choose. */
  via: string | undefined;
  /** What has been sent to it since the two compared contents. Undefined while a comparison waits for its answer. */
  sentBytes: number | undefined;
  /** What has arrived of an update that comes in pieces. */
  pieces: string[];
}

/**
 * What one turn changes and sends, which the entry records and the step then carries out. So `data` stays as it was
 * during the turn. A typed chart finds its changes by comparing, which would cost as much as the log is long.
 */
export class Turn {
  readonly scope: Scope;
  readonly data: Readonly<ReplicaData>;
  readonly #outcome: (Change | Ask)[] = [];

  constructor(scope: Scope) {
    this.scope = scope;
    this.data = scope.data as unknown as ReplicaData;
  }

  record(item: Change | Ask): void {
    this.#outcome.push(item);
  }

  send(to: string, name: string, data: unknown, via?: string): void {
    this.record(['send', to, name, data, 0, undefined, via]);
  }

  get encoded(): string {
    return encodeTree(this.#outcome);
  }
}
