import type { Task } from '@vertep/store';
import { MovedError } from '../errors.js';
import { syncJobs } from '../invocation/jobs.js';
import { Mail } from '../messaging/mail.js';
import { unsentOf } from '../messaging/unsent.js';
import type { Activation } from './activation.js';
import { rebuild } from './replay.js';

/** Activates an actor from the store: one snapshot, the entries after it, its stored mail and its outbox. */
export async function load(activation: Activation): Promise<void> {
  const { parts, address, generation, arrivals } = activation;
  const location = parts.activations.locate(address);
  if (location.kind !== 'local' && !activation.guest)
    return parts.activations.drop(activation, new MovedError(address));
  activation.fencing = location.kind === 'local' ? location.fencing : undefined;
  try {
    const stored = await parts.activations.read(address);
    if (parts.placement && !activation.guest) await parts.placement.confirm?.(address, stored.tasks);
    const state = await rebuild(parts, address, stored, stored.head);
    if (stored.head === 0 && !activation.guest) await parts.registry.requireLatestFor(address);
    if (activation.generation !== generation) return;
    activation.loaded(state, arrivals);
    activation.entriesSinceSnapshot = stored.head - (stored.snapshot?.position ?? 0);
    if (!activation.guest) {
      fillMailbox(activation, stored.tasks);
      activation.post(unsentOf(address, stored.tasks));
      syncJobs(activation);
    }
  } catch (error) {
    if (activation.generation === generation) activation.storageFailed(error);
    return;
  }
  if (activation.mailStale) await refreshMail(activation);
  activation.pump();
}

/** Stored mail goes first, in the store's order. Mail in memory keeps its senders and its count of attempts. */
function fillMailbox(activation: Activation, tasks: readonly Task[]): void {
  const { mailbox, parts } = activation;
  const held = new Map(mailbox.drain([]).map((mail) => [mail.message.messageId, mail]));
  const add = (mail: Mail): void => {
    mailbox.add(mail);
    if (!mail.checked) parts.deduplicator.check(activation, mail);
  };
  for (const task of tasks) {
    if (task.kind !== 'mail') continue;
    held.get(task.id)?.foundStored(task);
    const mail = held.get(task.id) ?? Mail.fromTask(task);
    held.delete(task.id);
    mail.checked = false;
    if (!mail.settles)
      mail.acknowledge({ messageId: task.id, outcome: mail.inDoubt ? 'queued' : 'duplicate' });
    add(mail);
  }
  for (const mail of held.values()) {
    // An id that was looked up for an earlier state must be looked up again.
    if (activation.generation > 1) mail.checked = false;
    mail.stored = mail.parked = false;
    add(mail);
  }
}

/** Takes in the mail that others have stored since the actor was loaded. No turn runs meanwhile. */
export async function refreshMail(activation: Activation): Promise<void> {
  const { parts, mailbox, generation } = activation;
  activation.mailStale = true;
  if (!activation.state) return;
  let tasks: Task[];
  try {
    tasks = await parts.storage.tasks(activation.address, 'mail');
  } catch (error) {
    if (activation.generation === generation) activation.storageFailed(error);
    return;
  }
  if (activation.generation !== generation) return;
  const found: Mail[] = [];
  const waiting = new Set(mailbox.waiting());
  for (const task of tasks) {
    const held = mailbox.find(task.id);
    if (!held) found.push(Mail.fromTask(task));
    else if (waiting.has(held)) {
      // Its sender gave up waiting and stored it, perhaps with later messages behind it.
      held.foundStored(task);
      found.push(held);
    }
  }
  mailbox.addAhead(found);
  for (const mail of found) if (!mail.checked) parts.deduplicator.check(activation, mail);
  activation.mailStale = false;
  activation.pump();
}
