import type { Entry, JournalStart, Message } from '@vertep/store';
import { isAnswer } from './sends.js';

/** The requests that were open where a journal begins, as `noteRequests` has them. */
export function openRequestsIn(start: JournalStart | undefined): Map<string, Message> {
  const requests = start ? (JSON.parse(start.note) as Message[]) : [];
  return new Map(requests.map((request) => [request.correlationId!, request]));
}

/** Keeps up, over an actor's entries in order, the requests that it has taken and not answered, by correlation id. */
export function noteRequests(open: Map<string, Message>, { input, sends }: Entry): void {
  if (input?.correlationId !== undefined) {
    const { messageId, name, origin, originType, correlationId } = input;
    if (!sends.some((send) => send.to === origin && isAnswer(send.name)))
      open.set(correlationId, { messageId, name, origin, originType, correlationId });
  }
  for (const { to, name } of sends) if (isAnswer(name)) open.delete(to);
}
