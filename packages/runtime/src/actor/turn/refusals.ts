import { SCXML_PROCESSOR, encodeValue } from '@vertep/core';
import type { Message, Task } from '@vertep/store';
import type { Unsent } from '../state/unsent.js';

// A terminated actor answers each request with an error: those that reach it, as they become dead letters, and those
// that it had taken, once its journal has been searched for them.

const REFUSAL = 'urn:vertep:refusal:';
const MARK = 'refuse/';

/** The task that stays in the wake index until the journal before a `terminate` entry has been searched. */
export function refusalMark(position: number, dueAtMs: number): Task {
  return { kind: 'work', id: MARK + String(position), dueAtMs, body: '{}' };
}

/** The position of the entry that left a refusal mark, or undefined for any other task. */
export function terminatedAt({ kind, id }: Pick<Task, 'kind' | 'id'>): number | undefined {
  return kind === 'work' && id.startsWith(MARK) ? Number(id.slice(MARK.length)) : undefined;
}

/** The send that tells the maker of a request that the actor is terminated or erased. Any other message gets none. */
export function refusalFor(
  actor: string,
  request: Message,
  sentAtMs: number,
  code: 'terminated' | 'erased' = 'terminated',
): Unsent | undefined {
  const { origin: to, originType, correlationId: answers } = request;
  if (to === undefined || answers === undefined) return undefined;
  if (to === actor || to.startsWith(`${actor}/invoke/`)) return undefined;
  const id = REFUSAL + request.messageId;
  const payload = encodeValue({ message: `${actor} was ${code}.`, code });
  const message = { messageId: id, name: 'error.communication', payload, origin: actor, answers };
  return { id, to, type: originType === SCXML_PROCESSOR ? undefined : originType, message, sentAtMs };
}

export function isRefusal({ messageId }: Message): boolean {
  return messageId.startsWith(REFUSAL);
}
