import { VertepError } from '@vertep/core';
import type { Message } from '@vertep/store';
import { dataOf } from '../reads/entry-view.js';
import type { Receipt } from '../../common/envelope.js';
import { unsentTask } from '../../actor/state/unsent.js';
import type { Drivers } from '../wiring/wire.js';
import { mailTask } from '../../activation/mail.js';
import { committerFor } from './same-actor.js';

type Ports = Pick<
  Drivers,
  'directory' | 'life' | 'locator' | 'mailStore' | 'residents' | 'shell' | 'storage' | 'work'
>;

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

export async function deadLetters(drivers: Ports, address: string): Promise<DeadLetter[]> {
  const { actor } = await drivers.directory.require(address);
  return (await drivers.storage.deadLetters(actor)).map(({ message, reason, detail, to, time }) => {
    const event = { name: message.name, data: dataOf(message.payload) };
    return { messageId: message.messageId, sender: message.origin, event, reason, detail, to, time };
  });
}

/**
 * Retires a dead letter and offers its message again, in one commit. The new id derives from the old, so two
 * who redrive it at once offer the same message.
 */
export async function redrive(drivers: Ports, address: string, messageId: string): Promise<Receipt> {
  const { storage, shell, life, residents } = drivers;
  if (drivers.life.isStopped) throw drivers.life.refusal();
  const { actor } = await drivers.directory.require(address);
  const commit = await committerFor(drivers, actor);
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
  await commit({ retireDeadLetters: [messageId], putTasks: [task] });

  if (task.kind === 'mail') drivers.mailStore.announce(actor, [task]);
  else if (life.isStarted && drivers.locator.locate(actor).kind === 'local') {
    // Only a load fills an outbox from the store.
    residents.find(actor)?.activation.load();
    residents.activate(actor);
  }
  return { messageId: message.messageId, outcome: 'queued' };
}
