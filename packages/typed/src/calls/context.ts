import { type Ask, type Scope, VertepError, copyValue, encodeTree, withInstances } from '@vertep/core';
import { located } from './changes.js';

type Fields = Record<string, unknown>;
type EventInput = string | { name: string; data?: unknown };

/** What every function gets. */
export function contextOf(scope: Scope, data: Fields): Fields {
  const { event } = scope;
  return {
    data,
    event: {
      name: event?.name ?? 'vt:start',
      data: payloadOf(scope),
      origin: event?.origin,
      verifiedSender: event?.verifiedsender,
      invokeId: event?.invokeid,
    },
    now: scope.time,
    self: scope.sessionId,
    matches: (id: string) => scope.isIn(id),
  };
}

/** Each call gets a copy, so what it does to the payload reaches no other call. */
function payloadOf({ event }: Scope): unknown {
  return typeof event?.data === 'object' ? withInstances(copyValue(event.data)) : event?.data;
}

/** What an action asks for, encoded as it asks, since a draft in a payload is dead afterwards. */
export class Asks {
  readonly texts: string[] = [];
  readonly #name: string;
  #isOpen = true;

  /** Adds `send` and the rest to an action's context. */
  constructor(context: Fields, name: string) {
    this.#name = name;
    context.send = (to: string, event: EventInput, options?: { delayMs?: number; id?: string }): void => {
      const { delayMs, id } = options ?? {};
      this.#check(typeof to === 'string', 'send takes an address first');
      this.#check(id === undefined || (typeof id === 'string' && id !== ''), '`id` of send must be a string');
      this.#check(
        delayMs === undefined || (Number.isFinite(delayMs) && delayMs <= Number.MAX_SAFE_INTEGER),
        '`delayMs` of send must be a number of milliseconds',
      );
      const delay = delayMs === undefined ? 0 : delayMs > 0 ? delayMs : -1;
      this.#add('send', to, ...this.#partsOf('send', event), delay, ...(id === undefined ? [] : [id]));
    };
    context.raise = (event: EventInput): void => this.#add('raise', ...this.#partsOf('raise', event));
    context.cancel = (id: string): void => {
      this.#check(typeof id === 'string', 'cancel takes the id of a send');
      this.#add('cancel', id);
    };
    context.reply = (data: unknown): void => this.#add('reply', data);
    context.log = (...values: unknown[]): void => {
      const label = values.length > 1 && typeof values[0] === 'string' ? values.shift() : undefined;
      this.#add('log', label, loggable(values.length > 1 ? values : values[0]));
    };
  }

  close(): void {
    this.#isOpen = false;
  }

  #partsOf(call: string, event: EventInput): [string, unknown] {
    const name: unknown = typeof event === 'string' ? event : event?.name;
    this.#check(
      typeof name === 'string' && /^\S+$/.test(name),
      `${call} takes an event: a name, or { name, data }`,
    );
    return [name as string, typeof event === 'string' ? undefined : event.data];
  }

  #add(kind: Ask[0], ...parts: unknown[]): void {
    this.#check(this.#isOpen, `${kind} was called after it had returned; do what takes time in a job`);
    try {
      this.texts.push(`["${kind}",${parts.map(encodeTree).join()}]`);
    } catch (error) {
      throw located(error, `${kind}'s payload`);
    }
  }

  #check(holds: boolean, problem: string): void {
    if (!holds) throw new VertepError('invalid-argument', `in ${this.#name}, ${problem}`);
  }
}

/** Logging an error, or anything else that cannot be stored, must not fail a turn. */
function loggable(value: unknown): unknown {
  try {
    encodeTree(value);
    return value;
  } catch {
    return String(value);
  }
}
