import type { Message } from '@vertep/store';

/** What checks an event from outside. It gives the message to send on. */
export interface EventCheck {
  check(actor: string, message: Message): Message | Promise<Message>;
}

/** Stands in on a node that lacks a typed chart's schemas. The node that takes the turn then checks the event. */
export const LATER: EventCheck = { check: (_, message) => ({ ...message, unchecked: true }) };

/** A message, less the mark that `LATER` gave it. */
export function withoutMark(marked: Message): Message {
  const { unchecked: _, ...message } = marked;
  return message;
}
