import { type AgendaItem, isItemDeferred } from '../actor/state/agenda.js';
import type { ActorState } from '../actor/state/state.js';
import type { Unsent } from '../actor/state/unsent.js';
import type { Context } from './context.js';
import type { Mail } from './mail.js';

// What an actor sends to itself goes on its agenda, unless it takes a transport. The two ways keep one order.

const SEND_ID = /(?:^|\/entry\/)(\d+)\/send\/(\d+)[^/]*$/;

/** If this is mail from the actor itself, the first item that it sent itself before. */
export function ownSendBefore(state: ActorState, { message }: Mail): AgendaItem | undefined {
  if (message.origin !== state.address || !state.agenda?.undelayed) return undefined;
  return state.agenda
    .toArray()
    .find(
      (item) =>
        !item.delayed &&
        item.action.kind === 'deliver' &&
        sentBefore(item.id, message.messageId) &&
        !isItemDeferred(state, item),
    );
}

/** Whether both ids are of an actor's sends, and the first is of the earlier one. */
export function sentBefore(id: string, otherId: string): boolean {
  const [, position, index] = SEND_ID.exec(id) ?? [];
  const [, otherPosition, otherIndex] = SEND_ID.exec(otherId) ?? [];
  return position === otherPosition
    ? Number(index) < Number(otherIndex)
    : Number(position) < Number(otherPosition);
}

export function leadsBackTo(address: string, { toSelf, to, type }: Unsent, context: Context): boolean {
  try {
    return toSelf === true || context.destinationOf(to, type).address === address;
  } catch {
    // The outbox meets the same error, and tells the chart.
    return false;
  }
}
