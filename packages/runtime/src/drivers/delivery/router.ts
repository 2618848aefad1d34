import type { Message } from '@vertep/store';
import { Mail, type Waiter } from '../../activation/mail.js';
import type { CommitNumber } from '../../common/commit-number.js';
import type { Envelope, Receipt } from '../../common/envelope.js';
import { MovedError } from '../../common/errors.js';
import type { Shell } from '../../shell/shell.js';
import type { Life } from '../life.js';
import type { Location } from '../placement.js';
import type { Resident } from '../residents/resident.js';
import type { Residents } from '../residents/residents.js';
import { type Asks, isAskAddress } from './asks.js';
import type { ActorTarget, Directory } from './directory.js';
import type { MailStore } from './mail-store.js';

/** After this many moves, a message is left in the store for whoever ends up with the actor. */
const MOST_MOVES = 3;

/**
 * Why no copy of a message can have been delivered before: this process has just made its id up at random, or it is
 * a send that the commit with this number has just stored. It is 0 for any other message.
 */
export type FirstDelivery = 'new-id' | CommitNumber;

interface Ports {
  shell: Shell;
  life: Life;
  directory: Directory;
  residents: Pick<Residents, 'find' | 'activate'>;
  mailStore: MailStore;
  asks: Asks;
  locate(actor: string): Location;
  /** Whether an actor's mail is stored on arrival. */
  storesMail(actor: string): boolean;
  /** Drops a resident whose actor another process has erased, and says whether it did. */
  dropIfErased(resident: Resident): Promise<boolean>;
}

/** Takes a message to its actor: into its inbox here, to the node that runs it, or into the store. */
export class Router {
  readonly #ports: Ports;
  /** By actor: how many messages that moved too often are on their way to the store, and the later ones that wait for that. */
  readonly #storing = new Map<string, { count: number; behind: (() => void)[] }>();

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** Delivers to an actor, wherever it is placed, or to an `ask`. Resolves once the message is durable. */
  deliver(envelope: Envelope): Promise<Receipt> {
    if (isAskAddress(envelope.to)) return this.#ports.asks.answer(envelope);
    return this.#withTarget(envelope, (actor, message) => this.deliverTo(actor, message, 0));
  }

  /** Messages that are given to it one after the other, with no wait between, keep their order. */
  deliverTo(actor: string, message: Message, first: FirstDelivery, moves: number = 0): Promise<Receipt> {
    const { life, residents, mailStore } = this.#ports;
    if (!life.isStarted) return Promise.reject(life.refusal());
    if (moves > MOST_MOVES) return this.#leaveInStore(actor, message);
    const storing = this.#storing.size > 0 && this.#storing.get(actor);
    if (storing) return this.#deliverAfter(storing.behind, actor, message);
    // While an actor is on its way out, new mail joins the mail that it holds, and all of it moves on in order.
    const location = residents.find(actor) ? undefined : this.#ports.locate(actor);
    const isHere = !location || location.kind === 'local';
    if (location?.kind === 'hold' || (isHere && this.#ports.storesMail(actor)))
      return mailStore.put(actor, message);
    const again = (error: unknown): Promise<Receipt> =>
      error instanceof MovedError ? this.deliverTo(actor, message, 0, moves + 1) : Promise.reject(error);
    if (location?.kind === 'remote') return location.deliver({ to: actor, message }).catch(again);
    return new Promise((resolve) =>
      this.#offer(actor, message, first, { resolve, reject: (error) => resolve(again(error)) }),
    );
  }

  /** Delivers only if the actor is placed here. Moving on is left to whoever forwarded the message. */
  deliverHere(envelope: Envelope): Promise<Receipt> {
    if (isAskAddress(envelope.to)) return this.#ports.asks.answer(envelope);
    return this.#withTarget(envelope, (actor, message) => {
      return new Promise((resolve, reject) => {
        if (!this.#ports.life.isStarted || this.#ports.locate(actor).kind !== 'local')
          throw new MovedError(actor);
        this.#offer(actor, message, 0, { resolve, reject });
      });
    });
  }

  /** Puts a message in the store, where its actor's owner will find it. */
  store(envelope: Envelope): Promise<Receipt> {
    return this.#withTarget(envelope, (actor, message) => this.#ports.mailStore.put(actor, message));
  }

  async #leaveInStore(actor: string, message: Message): Promise<Receipt> {
    const storing = this.#storing.get(actor) ?? { count: 0, behind: [] };
    this.#storing.set(actor, storing);
    storing.count++;
    try {
      return await this.#ports.mailStore.put(actor, message);
    } finally {
      if (--storing.count === 0) {
        this.#storing.delete(actor);
        for (const deliver of storing.behind) deliver();
      }
    }
  }

  #deliverAfter(behind: (() => void)[], actor: string, message: Message): Promise<Receipt> {
    return new Promise((resolve) => behind.push(() => resolve(this.deliverTo(actor, message, 0))));
  }

  #offer(actor: string, message: Message, first: FirstDelivery, sender: Waiter): void {
    const resident = this.#ports.residents.activate(actor);
    const isNew = first === 'new-id' || resident.isNewSendOf(first);
    if (!isNew && resident.activation.inbox.find(message.messageId)?.stored)
      sender = this.#unlessErased(resident, sender);
    resident.accept(new Mail(message, this.#ports.shell.now(), sender, isNew), first !== 0);
  }

  /** A repeat of stored mail gets its receipt with no commit, so nothing else would show that the actor has been erased. */
  #unlessErased(resident: Resident, sender: Waiter): Waiter {
    const reject = (error: unknown): void => sender.reject(error);
    const resolve = (receipt: Receipt): void =>
      void this.#ports
        .dropIfErased(resident)
        .then(
          (isErased) => (isErased ? reject(new MovedError(resident.address)) : sender.resolve(receipt)),
          reject,
        );
    return { resolve, reject };
  }

  /** Calls back at once if the receiver's type is known, which keeps messages in order. */
  #withTarget(
    { to, message }: Envelope,
    use: (actor: string, message: Message) => Promise<Receipt>,
  ): Promise<Receipt> {
    const { directory } = this.#ports;
    const call = (target: ActorTarget): Promise<Receipt> => use(target.actor, addressed(target, message));
    const target = directory.parse(to);
    return target ? call(target) : directory.require(to).then(call);
  }
}

/** A message with what its address says of the child or the request that it is for. */
export function addressed({ child, answers }: ActorTarget, message: Message): Message {
  return child === undefined && answers === undefined
    ? message
    : { ...message, child, answers: answers ?? message.answers };
}
