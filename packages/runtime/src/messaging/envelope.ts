import type { Message } from '@vertep/store';

/** An event as callers write it. */
export type EventInput = string | { name: string; data?: unknown };

/** A message on its way. It is plain JSON data. */
export interface Envelope {
  to: string;
  message: Message;
  /** Set if the payload came from `<content>`, rather than from `namelist` and `<param>`. */
  fromContent?: true | undefined;
}

/** Says that the receiver holds a message durably. */
export interface Receipt {
  messageId: string;
  /** `queued` means that it waits in a stored mailbox. */
  outcome: 'journaled' | 'duplicate' | 'queued' | 'dead-letter';
  /** The entry that holds the message. */
  position?: number;
  /** The active atomic states after that entry. */
  configuration?: string[];
}
