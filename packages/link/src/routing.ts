import { RegisterError, type Resolver } from '@vertep/runtime';

/** The full name of the WebSocket Event I/O Processor, as `_event.origintype` has it. */
export const WEBSOCKET_PROCESSOR = 'https://w3id.org/vertep/vt#WebSocketEventProcessor';

const INSIDE_ACTOR =
  /\/(?:request\/\d+(?:\.\d+)+(?:\.[\w-]+)?|invoke\/[^/#]+(?:\/invoke\/[^/#]+)*(?:#\d+)?)$/;

/**
 * The names that cover an address: its actor (for a child or a request, the actor that holds it), and that
 * actor's type with a closing slash. No key is empty, so the second is never an actor's address.
 */
export function coveringNames(address: string): [actor: string, everyOfType: string] {
  const actor = address.replace(INSIDE_ACTOR, '');
  return [actor, actor.slice(0, actor.lastIndexOf('/') + 1)];
}

/** A resolver that routes the actors of these chart types to the WebSocket processor. */
export function websocketResolver(types: readonly string[]): Resolver {
  if (!Array.isArray(types) || !types.every((type: string) => URL.canParse(type))) {
    throw new RegisterError('invalid-resolver', 'websocketResolver takes an array of chart types, as IRIs.');
  }
  const remote = new Set(types.map((type) => `${type}/`));
  return {
    resolve: (address) =>
      remote.has(coveringNames(address)[1]) ? { transport: WEBSOCKET_PROCESSOR } : undefined,
  };
}
