import { LimitError } from '@vertep/core';
import type { Activation } from '../activation/activation.js';
import type { Receipt } from '../messaging/envelope.js';
import { type Mail, mailTask } from '../messaging/mail.js';

/** Takes mail out of the mailbox for good. Its sender hears when the pending write is committed. */
export function settle(activation: Activation, mail: Mail, receipt: Receipt): void {
  const write = activation.write();
  activation.mailbox.take(mail);
  write.addReceipt(mail, receipt);
  if (mail.stored || mail.parked) write.removeTask('mail', mail.message.messageId);
  markSent(activation, mail);
  activation.parts.committer.soon(activation);
}

/**
 * Settles mail that gets no turn: a duplicate, poison, or mail that no chart is there for.
 * @returns Whether it did.
 */
export function turnAway(activation: Activation, mail: Mail, noReceiver: string | undefined): boolean {
  const { message, known, report } = mail;
  const { messageId } = message;
  const { parts, state } = activation;
  if (isDuplicate(mail)) {
    const receipt: Receipt = { messageId, outcome: 'duplicate' };
    if (known?.as === 'entry') receipt.position = known.position;
    // The commit that seemed to fail had stored it, so its sender is hearing for the first time.
    if (mail.inDoubt)
      receipt.outcome = known?.as === 'entry' ? 'journaled' : known?.as === 'mail' ? 'queued' : 'dead-letter';
    if (mail.stored || mail.settles) settle(activation, mail, receipt);
    else dismiss(activation, mail, receipt);
    return true;
  }
  if (report) {
    if (state!.children?.get(report.path)?.run === report.run) return false;
    // The turn that ended the job may yet be taken back, and then the job must not be past this report.
    (activation.clean ? dismiss : settle)(activation, mail, { messageId, outcome: 'dead-letter' });
    return true;
  }
  const poison = mail.failedTurns >= parts.settings.maxAttempts;
  // A supervised child is restarted for it, which takes an entry.
  if (poison && state!.children?.get(message.child?.split('#')[0] ?? '')?.policy) return false;
  const reason = noReceiver ?? (poison ? 'poison' : undefined);
  if (reason === undefined) return false;
  // That a send went well, or is a dead letter already, is no loss to a chart that has gone.
  if (!(message.platform && !message.answers && (mail.settles?.letter || message.name === 'vt:reply'))) {
    activation.write().addDeadLetter({ message, reason, detail: mail.failure, time: parts.shell.now() });
  }
  settle(activation, mail, { messageId, outcome: 'dead-letter' });
  return true;
}

export function isDuplicate({ known, stored, parked }: Mail): boolean {
  return known !== undefined && !(known.as === 'mail' && (stored || parked));
}

/** Answers at once, since nothing needs writing. */
function dismiss(activation: Activation, mail: Mail, receipt: Receipt): void {
  activation.mailbox.take(mail);
  activation.mailbox.forget(mail);
  mail.acknowledge(receipt);
}

/** Sets deferred mail aside, and stores it so that its sender need not wait. */
export function park(activation: Activation, mail: Mail): void {
  const { mailbox, parts } = activation;
  const { message } = mail;
  const limit = parts.settings.limits.deferredMessages;
  mailbox.take(mail);
  if (mailbox.deferredCount >= limit && !mail.stored && !mail.report && !mail.settles) {
    mailbox.forget(mail);
    return mail.reject(
      new LimitError('deferredMessages', `${activation.address} already defers ${limit} messages.`),
    );
  }
  mailbox.defer(mail);
  if (mail.parked || mail.report) return;
  mail.parked = true;
  const write = activation.write();
  write.putTask(mailTask(message, mail.arrivedAtMs, null));
  write.defers = true;
  write.addReceipt(mail, { messageId: message.messageId, outcome: 'queued' });
  markSent(activation, mail);
  parts.committer.soon(activation);
}

function markSent(activation: Activation, { settles }: Mail): void {
  if (!settles) return;
  activation.write().removeTask('send', settles.sendId);
  if (settles.letter) activation.write().addDeadLetter(settles.letter);
}
