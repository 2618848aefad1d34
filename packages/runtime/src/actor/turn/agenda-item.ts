import type { Message } from '@vertep/store';
import type { AgendaItem } from '../state/agenda.js';
import type { ActorState } from '../state/state.js';

/** The item that a message was made from, if it was. */
export function agendaItemOf(
  { agenda, address }: ActorState,
  { messageId }: Message,
): AgendaItem | undefined {
  const prefix = agenda && `${address}/entry/`;
  return prefix && messageId.startsWith(prefix) ? agenda.get(messageId.slice(prefix.length)) : undefined;
}
