import { VertepError, isPlain, storedInstanceOf } from '@vertep/core';
import type { Fields, XMachineSnapshot } from '../machine/internals.js';

/** The key by which XState marks a stored actor ref, with the value 1. It marks errors and snapshots here too. */
export const MARK = 'xstate$$type';

/** The session id of the root actor. Its children count on from it. */
export const ROOT = 'x:0';

/** An actor ref, as it is stored. The root's id is its address, which is left out, since a fork has another. */
export interface StoredRef {
  id?: string;
  sessionId: string;
}

/** The plain object that stands for an actor ref, an error, a machine's snapshot or an instance. Else, the object itself. */
export function plainly(value: object): object {
  if (Array.isArray(value)) return value;
  if (isPlain(value))
    return '_nodes' in value && 'machine' in value ? ofSnapshot(value as XMachineSnapshot) : value;
  const instance = storedInstanceOf(value);
  if (instance) return instance;
  if (value instanceof Error) {
    const { name, message, cause } = value;
    return Object.assign({ [MARK]: 'error', name, message }, value, cause !== undefined && { cause });
  }
  return 'sessionId' in value && 'send' in value ? { [MARK]: 1, ...storedRef(value) } : value;
}

/** @throws VertepError if the actor is not one of a durable actor's own. */
export function storedRef(ref: object): StoredRef {
  const { id, sessionId, system } = ref as StoredRef & { system?: { isDurable?: true } };
  if (system?.isDurable) return sessionId === ROOT ? { sessionId } : { id, sessionId };
  throw new VertepError(
    'not-durable',
    `the actor \`${id}\` was not started by this machine, so it would not survive a restart; invoke or spawn it`,
  );
}

function ofSnapshot({ machine, value, context, status, output, error }: XMachineSnapshot): Fields {
  return { [MARK]: 'snapshot', machine: machine.preparedName, value, context, status, output, error };
}
