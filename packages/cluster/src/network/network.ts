/** What a link reports. Neither is called before `attach` has returned. */
export interface LinkHandlers {
  frame(text: string): void;
  /** Called once, whichever end closed the link. */
  closed(reason: string): void;
}

/** A duplex, ordered connection that carries frames of text. */
export interface Link {
  /** Starts the flow of frames. */
  attach(handlers: LinkHandlers): void;
  /** Does nothing on a closed link. */
  send(text: string): void;
  /** Closes the link after what has been sent. */
  close(): void;
}

/** Accepts links until it is closed. */
export interface Listener {
  /** Where others can dial it. */
  address: string;
  close(): void;
}

/** All the network I/O of a cluster. */
export interface Network {
  listen(address: string, accept: (link: Link) => void): Promise<Listener>;
  /**
   * Settles in bounded time.
   * @throws LinkError, with the code `link-refused` if nothing listens there, or
   * ClusterError if what listens is no member.
   */
  dial(address: string): Promise<Link>;
}

/** The contents of three PEM files. Both ends of a link must have a certificate from `ca`. */
export interface TlsMaterial {
  cert: string | Buffer;
  key: string | Buffer;
  ca: string | Buffer;
}
