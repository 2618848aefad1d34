import { decodeValue } from '@vertep/core';
import { coveringNames } from '@vertep/link';
import type { Node } from '@vertep/runtime';
import type { StoredMail } from '@vertep/store';

/** A message that the store holds for an actor, which has not had its turn. */
export interface WaitingMessage {
  messageId: string;
  sender: string | undefined;
  event: { name: string; data: unknown };
  /** The path of the invoked chart that it is for. */
  child: string | undefined;
  arrivedAtMs: number;
  deferred: boolean;
}

/** A page of an actor's stored mailbox, oldest first. An actor and the charts that it invokes share one. */
export async function storedMailOf(
  node: Node,
  address: string,
  offset: number,
  limit: number,
): Promise<WaitingMessage[]> {
  // This refuses whatever is not an actor, which would otherwise look like an empty mailbox.
  await node.journal(address, { limit: 0 });
  const own = await node.storage.tasks(address, 'mail');
  const [root] = coveringNames(address);
  const tasks = own.length > 0 || root === address ? own : await node.storage.tasks(root, 'mail');
  return tasks.slice(offset, offset + limit).map(({ body, dueAtMs }) => {
    const { message, arrivedAtMs } = JSON.parse(body) as StoredMail;
    const { messageId, origin: sender, name, payload, child } = message;
    const event = { name, data: payload === undefined ? undefined : decodeValue(payload) };
    return { messageId, sender, event, child, arrivedAtMs, deferred: dueAtMs === null };
  });
}
