import type { Activation } from '../activation/activation.js';
import type { ActorState } from '../actor/state.js';
import { isDeferred } from '../messaging/deferral.js';
import type { Mail } from '../messaging/mail.js';
import type { AgendaItem } from '../timers/agenda.js';
import { awaitsOwnSend, ownSendBefore } from './own-sends.js';
import { isDuplicate, park } from './settle.js';

/** The next input of an actor: its mail and its agenda in one order, by arrival and due time. */
export function receive(activation: Activation): Mail | AgendaItem | undefined {
  const state = activation.state!;
  const mail = nextMail(activation, state);
  if (!activation.state || activation.parts.committer.exhausted) return undefined;
  const item = state.agenda && nextItem(activation, state);
  const earlier = mail && ownSendBefore(activation, mail);
  // Stored mail that the activation lacks may hold a send that is earlier still.
  if (earlier) return isSynced(activation, state, mail) ? earlier : undefined;
  if (item && (!mail || item.dueAtMs <= mail.arrivedAtMs || item.action.kind === 'migrate')) {
    if (!item.delayed || item.dueAtMs <= activation.firesUntilMs) return item;
    // Another process may have stored mail before the timer was due. The wake loop looks, then lets it fire.
    if (mail || state.agenda!.hasUndelayed) activation.parts.wake.hurry(activation);
    return undefined;
  }
  return mail?.checked && isSynced(activation, state, mail) ? mail : undefined;
}

/** Whether no stored mail that the activation lacks could be older than this. If some could, it looks. */
function isSynced(activation: Activation, state: ActorState, mail: Mail): boolean {
  if (mail.arrival <= activation.syncedArrivals || mail.report) return true;
  const { message } = mail;
  const announced = mail.stored && !mail.parked;
  if (!announced && !message.child && !activation.parts.registry.mayDefer(state, message.name)) return true;
  activation.mailSync.look();
  return false;
}

function nextMail(activation: Activation, state: ActorState): Mail | undefined {
  for (;;) {
    const mail = activation.mailbox.peek(state);
    if (!mail?.checked || isDuplicate(mail)) return mail;
    if (!state.session && startsAlone(activation, mail)) activation.startAlone(mail);
    if (!activation.state) return undefined;
    if (!isDeferred(state, mail.message)) return mail;
    if (mail.stored && !mail.parked && !isSynced(activation, state, mail)) return mail;
    park(activation, mail);
  }
}

/** The first entry usually holds the start and a message. If the chart may defer that message, it starts alone. */
function startsAlone({ parts, state }: Activation, { message, failedTurns }: Mail): boolean {
  return (
    !message.child &&
    failedTurns < parts.settings.maxAttempts &&
    parts.registry.mayDefer(state!, message.name)
  );
}

function nextItem(activation: Activation, state: ActorState): AgendaItem | undefined {
  const nowMs = Math.max(activation.parts.shell.now(), state.time);
  const first = state.agenda!.firstDue(state, nowMs);
  // What the actor sent to itself through another processor comes before what it sent to itself afterwards.
  return first && !first.delayed && awaitsOwnSend(activation, first) ? undefined : first;
}
