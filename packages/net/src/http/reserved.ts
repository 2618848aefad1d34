import type { EventInput, Node } from '@vertep/runtime';
import { HttpError } from './errors.js';

const RESERVED_NAME = /^(?:(?:done|error)(?:\.|$)|vt:)/;
const REQUEST_ADDRESS = /\/request\/\d+(?:\.\d+)+(?:\.[\w-]+)?$/;

/**
 * Refuses what only the runtime or another actor may send. `Node.send` trusts its caller with these, and
 * itself refuses the message ids that the runtime uses. It gives a promise only if it must ask the store.
 */
export function checkOutsideSend(node: Node, to: string, event: EventInput): Promise<void> | undefined {
  const name = typeof event === 'string' ? event : event.name;
  if (RESERVED_NAME.test(name)) {
    throw new HttpError(
      400,
      'reserved-event',
      `Only the runtime sends done.*, error.* and vt:* events. Give ${name.slice(0, 80)} another name.`,
    );
  }
  return REQUEST_ADDRESS.test(to) ? checkIsActor(node, to) : undefined;
}

async function checkIsActor(node: Node, to: string): Promise<void> {
  // A chart type may itself end in /request, and have a key like 1.0.
  const type = to.slice(0, to.lastIndexOf('/'));
  if ((await node.storage.versions()).some((version) => version.type === type)) return;
  throw new HttpError(
    400,
    'reserved-address',
    'That address belongs to a request, which only its receiver may answer. Send to the actor instead.',
  );
}
