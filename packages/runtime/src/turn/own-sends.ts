import type { Activation } from '../activation/activation.js';
import type { Mail } from '../messaging/mail.js';
import type { Unsent } from '../messaging/unsent.js';
import { type AgendaItem, isItemDeferred } from '../timers/agenda.js';

// What an actor sends to itself goes on its agenda, unless it takes a transport. The two ways keep one order.

const SEND_ID = /(?:^|\/entry\/)(\d+)\/send\/(\d+)$/;

/** Whether an item must wait for something that the actor sent to itself before, through a transport. */
export function awaitsOwnSend(activation: Activation, item: AgendaItem): boolean {
  const { outbox, mailbox, pending, inFlight } = activation;
  const isEarlier = (unsent: Unsent): boolean =>
    sentBefore(unsent.id, item.id) && leadsHome(activation, unsent);
  const underWay = outbox?.sendToSelf;
  if (underWay && sentBefore(underWay.id, item.id)) return true;
  if (pending?.unsent?.some(isEarlier) || inFlight?.unsent?.some(isEarlier)) return true;
  for (const { message } of mailbox.ownSends ?? []) if (sentBefore(message.messageId, item.id)) return true;
  return false;
}

/** If this is mail from the actor itself, the first item that it sent itself before. */
export function ownSendBefore({ address, state }: Activation, { message }: Mail): AgendaItem | undefined {
  if (message.origin !== address || !state!.agenda?.hasUndelayed) return undefined;
  return state!.agenda
    .toArray()
    .find(
      (item) =>
        !item.delayed &&
        item.action.kind === 'deliver' &&
        sentBefore(item.id, message.messageId) &&
        !isItemDeferred(state!, item),
    );
}

function sentBefore(id: string, otherId: string): boolean {
  const [, position, index] = SEND_ID.exec(id) ?? [];
  const [, otherPosition, otherIndex] = SEND_ID.exec(otherId) ?? [];
  return (
    (Number(position) - Number(otherPosition) ||
      (position === otherPosition ? Number(index) - Number(otherIndex) : 0)) < 0
  );
}

function leadsHome({ parts, address }: Activation, { toSelf, to, type }: Unsent): boolean {
  try {
    return toSelf === true || parts.directory.route(to, type).address === address;
  } catch {
    // The outbox meets the same error, and tells the chart.
    return false;
  }
}
