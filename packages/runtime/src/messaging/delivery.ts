import type { Message } from '@vertep/store';
import { schemeOf } from '../address.js';
import { MovedError } from '../errors.js';
import type { Parts } from '../parts.js';
import { cannotHave } from '../turn/deduplication.js';
import { isAskAddress } from './asks.js';
import type { ActorTarget } from './directory.js';
import type { Envelope, Receipt } from './envelope.js';
import { Mail } from './mail.js';

/** After this many moves, a message is left in the stored mailbox for whoever ends up with the actor. */
const MOST_MOVES = 3;

/**
 * What may spare a message's first delivery the look-up of its id: `true` if this process has just made the id up at
 * random, or the count of the commit that has just stored the send.
 */
export type Novelty = boolean | number;

/** Delivers to an actor, wherever it is placed, or to an `ask`. Resolves once the message is durable. */
export function deliver(parts: Parts, envelope: Envelope, novelty: Novelty = false): Promise<Receipt> {
  if (isAskAddress(envelope.to)) return parts.asks.answer(envelope);
  return withTarget(parts, envelope, (target, message) => deliverTo(parts, target, message, novelty));
}

/** Calls back with an envelope's receiver: at once if its type is known, which keeps messages in order. */
export function withTarget<Result>(
  parts: Parts,
  { to, message }: Envelope,
  use: (target: ActorTarget, message: Message) => Promise<Result>,
): Promise<Result> {
  const call = (target: ActorTarget): Promise<Result> => use(target, addressed(target, message));
  const target = parts.directory.parse(to);
  return target ? call(target) : parts.directory.require(to).then(call);
}

/** A message with what its address says of the child or the request that it is for. */
export function addressed({ child, answers }: ActorTarget, message: Message): Message {
  return child === undefined && answers === undefined
    ? message
    : { ...message, child, answers: answers ?? message.answers };
}

/** Delivers to an actor, wherever it is placed. */
export function deliverTo(
  parts: Parts,
  target: ActorTarget,
  message: Message,
  novelty: Novelty,
  moves: number = 0,
): Promise<Receipt> {
  if (parts.status !== 'started') return Promise.reject(parts.refusal());
  const { actor } = target;
  const { mailboxes, mailboxesForScheme } = parts.settings;
  const location = parts.activations.locateForMail(actor);
  if (location.kind === 'hold' || moves > MOST_MOVES) return parts.storedMail.enqueue(actor, message);
  if (
    location.kind === 'local' &&
    ((parts.hasSchemeMailboxes && mailboxesForScheme[schemeOf(actor)]) || mailboxes).stored
  ) {
    return parts.storedMail.enqueue(actor, message);
  }
  const again = (error: unknown): Promise<Receipt> =>
    error instanceof MovedError ? deliverTo(parts, target, message, false, moves + 1) : Promise.reject(error);
  if (location.kind === 'remote') return location.deliver({ to: actor, message }).catch(again);
  return new Promise((resolve) => {
    const mail = new Mail(message, parts.shell.now());
    const activation = parts.activations.activate(actor);
    mail.checked = typeof novelty === 'number' ? cannotHave(activation, novelty) : novelty;
    mail.sender = { resolve, reject: (error) => resolve(again(error)) };
    activation.accept(mail);
  });
}

/** Delivers only if the actor is placed here. Moving on is left to whoever forwarded the message. */
export function deliverHere(parts: Parts, envelope: Envelope): Promise<Receipt> {
  if (isAskAddress(envelope.to)) return parts.asks.answer(envelope);
  return withTarget(parts, envelope, ({ actor }, message) => {
    return new Promise((resolve, reject) => {
      if (parts.status !== 'started' || parts.activations.locate(actor).kind !== 'local')
        throw new MovedError(actor);
      const mail = new Mail(message, parts.shell.now());
      mail.sender = { resolve, reject };
      parts.activations.activate(actor).accept(mail);
    });
  });
}
