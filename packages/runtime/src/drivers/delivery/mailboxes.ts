/** Where the messages of an actor wait for their turn. */
export interface Mailboxes {
  /** Whether a message is written to the actor's storage on arrival. */
  readonly stored: boolean;
}

/** Messages wait in memory, and a send resolves with its turn. Only deferred messages are stored. */
export class MemoryMailboxes implements Mailboxes {
  readonly stored: boolean = false;
}

/** Messages wait in the actor's storage and outlive the process. A send resolves as `queued`, before its turn. */
export class StoreMailboxes implements Mailboxes {
  readonly stored: boolean = true;
}
