import type { Message } from '@vertep/store';
import type { TurnError } from './turn-error.js';

/** An event as callers write it. */
export type EventInput = string | { name: string; data?: unknown };

/** The settings of `ask`. */
export interface AskOptions {
  /** With the same id, a second call gets the first one's reply, and the event is applied once. */
  id?: string | undefined;
  /** 30,000 by default. */
  timeoutMs?: number | undefined;
}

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
  /** The errors that the chart's code raised in the turn, if any. */
  errors?: TurnError[];
}
