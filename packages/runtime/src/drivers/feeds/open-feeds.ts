/** A subscription that runs on this node. */
export interface OpenFeed {
  /** Says that the store may have more for it. Unless `atOnce`, it may wait a little for a larger batch. */
  look(atOnce: boolean): void;
  close(drainMs: number): Promise<void>;
}

/** The subscriptions that run on a node, by name. Their code loads with the first, so this is all that the rest knows. */
export class OpenFeeds extends Map<string, OpenFeed> {
  look(atOnce: boolean): void {
    if (this.size > 0) for (const feed of this.values()) feed.look(atOnce);
  }

  async close(drainMs: number): Promise<void> {
    await Promise.all(Array.from(this.values(), (feed) => feed.close(drainMs)));
  }
}
