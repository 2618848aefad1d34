import { checkOptions, option } from '@vertep/core';
import type { Task } from '@vertep/store';
import { unsentOf } from '../../actor/state/unsent.js';
import { wholeLimit } from '../../common/checks.js';
import { readActor } from './read.js';
import { dataOf } from './entry-view.js';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'directory' | 'journals' | 'registry' | 'residents' | 'storage'>;

/** An armed timer. */
export interface PendingTimer {
  address: string;
  /** The message id that it will fire under. */
  messageId: string;
  /** The name of its event. */
  event: string;
  sendId: string | undefined;
  dueAtMs: number;
}

/** A send that its receiver does not hold yet. */
export interface UnsentMessage {
  messageId: string;
  to: string;
  event: { name: string; data: unknown };
  sentAtMs: number;
}

export async function pendingTimers(
  drivers: Ports,
  options: { limit?: number | undefined } = {},
): Promise<PendingTimer[]> {
  checkOptions('pendingTimers', options, { limit: option.atLeast(0) });
  const tasks = await drivers.storage.due({
    kind: 'timer',
    untilMs: Number.MAX_SAFE_INTEGER,
    limit: wholeLimit(options.limit ?? 1000),
  });
  return tasks.flatMap((task) => (task.kind === 'timer' ? [timerOf(task.actor, task)] : []));
}

export async function timersOf(drivers: Ports, address: string): Promise<PendingTimer[]> {
  const { actor } = await drivers.directory.require(address);
  let tasks = await drivers.storage.tasks(actor, 'timer');
  // While an actor is paused, only its state knows when they are due.
  if (tasks.some(({ dueAtMs }) => dueAtMs === null)) {
    tasks = await readActor(drivers, actor, undefined, ({ agenda }) =>
      tasks.flatMap((task) => {
        const item = agenda?.get(task.id);
        return item ? { ...task, dueAtMs: item.dueAtMs } : [];
      }),
    );
  }
  return tasks.map((task) => timerOf(actor, task)).sort((a, b) => a.dueAtMs - b.dueAtMs);
}

function timerOf(address: string, { id, dueAtMs, body }: Task): PendingTimer {
  const { name, sendId } = JSON.parse(body) as { name: string; sendId?: string };
  return { address, messageId: `${address}/entry/${id}`, event: name, sendId, dueAtMs: dueAtMs! };
}

export async function unsentOfActor(drivers: Ports, address: string): Promise<UnsentMessage[]> {
  const { actor } = await drivers.directory.require(address);
  return unsentOf(actor, await drivers.storage.tasks(actor, 'send')).map(({ to, message, sentAtMs }) => {
    return {
      messageId: message.messageId,
      to,
      event: { name: message.name, data: dataOf(message.payload) },
      sentAtMs,
    };
  });
}
