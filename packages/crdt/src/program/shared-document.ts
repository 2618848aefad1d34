/** A `Y.Doc`. It is described by its shape, so that programs without Yjs compile. */
export interface YDoc {
  readonly clientID: number;
  readonly guid: string;
  destroy(): void;
}

/** The settings of `hostDocuments`. */
export interface DocumentOptions {
  /** Keeps at least this many of each journal's newest entries, and removes older ones. By default, all are kept. */
  retain?: { entries: number } | undefined;
}

/** The documents of one type. */
export interface SharedDocuments {
  readonly type: string;
  /** A document that nobody has edited is empty. */
  get(key: string): SharedDocument;
}

/** This store's replica of one document. */
export interface SharedDocument {
  readonly address: string;
  /** Merges the replica into `doc`. From then on, edits to either reach the other. */
  bind(doc: YDoc, options?: BindOptions): Promise<DocumentBinding>;
  /** Merges the replica into `doc` once, and gives `doc`. With `at`, it is the replica as it was after that entry. */
  read<Doc extends YDoc>(doc: Doc, options?: { at?: number | undefined }): Promise<Doc>;
  /**
   * Stores one Yjs update, and resolves once it is durable. It rejects if the update is malformed, or builds on
   * edits that the replica lacks.
   * @returns The position of its entry, unless it waits in a stored mailbox.
   */
  apply(update: Uint8Array): Promise<number | undefined>;
  /**
   * Makes another replica a peer, which must in turn connect to this one. It lasts until `disconnect`, across restarts.
   * `via` names a transport, as `<send type>` does. Calling it again has the two compare their contents.
   */
  connect(peer: string, options?: { via?: string | undefined }): Promise<void>;
  /** Sends nothing more to a peer, and takes nothing more from it. */
  disconnect(peer: string): Promise<void>;
}

/** The settings of `SharedDocument.bind`. */
export interface BindOptions {
  /** Hears that edits could not be stored, or the replica could not be followed. By default, `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
}

/** Keeps a `Y.Doc` and a replica equal. */
export interface DocumentBinding extends AsyncDisposable {
  /** Resolves once the edits made so far are durable. If it rejects, they stay in the `Y.Doc` for the next try. */
  saved(): Promise<void>;
  /** Ends the binding, and stores the edits made so far. Close it before its node. */
  close(): Promise<void>;
}
