import { VertepError } from '@vertep/core';
import type { Message } from '@vertep/store';
import { dataOf } from '../history/view.js';
import type { Parts } from '../parts.js';
import type { Receipt } from './envelope.js';
import { mailTask } from './mail.js';
import { unsentTask } from './unsent.js';

/** A message that an actor could not handle, or could not deliver. */
export interface DeadLetter {
  messageId: string;
  sender: string | undefined;
  event: { name: string; data: unknown };
  /** `unhandled`, `terminated`, `late-reply`, `poison` or `undeliverable`. */
  reason: string;
  /** The error behind `poison` or `undeliverable`. */
  detail: string | undefined;
  /** For `undeliverable`, where it should have gone. */
  to: string | undefined;
  time: number;
}

export async function deadLetters(parts: Parts, address: string): Promise<DeadLetter[]> {
  const { actor } = await parts.directory.require(address);
  return (await parts.storage.deadLetters(actor)).map(({ message, reason, detail, to, time }) => {
    const event = { name: message.name, data: dataOf(message.payload) };
    return { messageId: message.messageId, sender: message.origin, event, reason, detail, to, time };
  });
}

/**
 * Retires a dead letter and offers its message again, in one commit. The new id derives from the old, so two
 * who redrive it at once offer the same message.
 */
export async function redrive(parts: Parts, address: string, messageId: string): Promise<Receipt> {
  const { storage, shell, activations } = parts;
  if (parts.stopped) throw parts.refusal();
  const { actor } = await parts.directory.require(address);
  const [letter] = await storage.deadLetters(actor, String(messageId));
  if (!letter)
    throw new VertepError(
      'no-such-dead-letter',
      `${actor} has no dead letter ${messageId}. It may have been redriven.`,
    );
  const message: Message = { ...letter.message, messageId: `urn:vertep:redrive:${messageId}` };
  const nowMs = Math.floor(shell.now());
  const task =
    letter.to === undefined
      ? mailTask(message, nowMs, nowMs)
      : unsentTask({
          id: message.messageId,
          to: letter.to,
          type: message.originType,
          message,
          sentAtMs: nowMs,
        });
  const [refusal] = await parts.work.track(
    storage.commit([{ actor, retireDeadLetters: [messageId], putTasks: [task] }]),
  );
  if (refusal) throw refusal;

  if (parts.status === 'started' && activations.locate(actor).kind === 'local') {
    const activation = activations.activate(actor);
    const { generation } = activation;
    // Any load that begins from now on finds the message, so redrives that come together share one.
    await activation.loading;
    if (activation.generation === generation) activation.reload(0);
  }
  return { messageId: message.messageId, outcome: 'queued' };
}
