import { type Limits, decodeValue, checkOptionNames } from '@vertep/core';
import { type Message, checkId } from '@vertep/store';
import { atLeast, checkLength, messageOfEvent } from '../../common/checks.js';
import type { AskOptions, Envelope, EventInput, Receipt } from '../../common/envelope.js';
import { AddressError, InvalidEventError } from '../../common/errors.js';
import type { Registry } from '../charts/registry.js';
import type { Life } from '../life.js';
import type { Asks } from './asks.js';
import type { ActorTarget, Directory } from './directory.js';
import { type FirstDelivery, type Router, addressed } from './router.js';
import { ValidationQueue } from './validation-queue.js';
import type { OutsideJobs } from '../jobs/outside-jobs.js';

const SEND_OPTIONS = ['id'];

interface Ports {
  life: Life;
  limits: Limits;
  registry: Pick<Registry, 'validatorsOf' | 'takesSpaces'>;
  directory: Directory;
  router: Router;
  asks: Asks;
  jobs: OutsideJobs;
  newId: () => string;
  /** In a cluster, resolves once this node's actors know of the mail that other members have stored. */
  syncMail(): Promise<void> | undefined;
  sending: ((actor: string, messageId: string) => void) | undefined;
}

interface Found {
  address: string;
  target: ActorTarget | 'worker';
}

/** Checks what comes from outside the actor system, and lets it in. */
export class Outside {
  readonly #ports: Ports;
  readonly #validating: ValidationQueue;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#validating = new ValidationQueue(ports.limits);
  }

  send(to: string, event: EventInput, options: { id?: string | undefined } | undefined): Promise<Receipt> {
    const { limits, newId } = this.#ports;
    try {
      checkOptionNames('send', options, SEND_OPTIONS);
      const id = options?.id;
      if (id !== undefined) checkId(id, limits);
      return this.#letIn(to, this.#messageOf(to, event, id ?? newId()), id === undefined ? 'new-id' : 0);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  async ask(to: string, event: EventInput, options: AskOptions | undefined): Promise<unknown> {
    const { limits, newId, jobs, asks } = this.#ports;
    checkOptionNames('ask', options, ['id', 'timeoutMs']);
    const id = options?.id;
    if (id !== undefined) checkId(id, limits);
    const message = this.#messageOf(to, event, id ?? newId());
    const timeoutMs = atLeast(0, 'timeoutMs', options?.timeoutMs ?? 30_000);
    const found = this.#find(to);
    const { address, target } = found instanceof Promise ? await found : found;
    if (target === 'worker') return jobs.ask(address, message, id !== undefined, timeoutMs);
    const send = async (request: Message): Promise<Receipt> =>
      this.#letIn(to, request, id === undefined ? 'new-id' : 0);
    return asks.ask(to, message, timeoutMs, send, id === undefined ? undefined : target.actor);
  }

  /** Takes in what a transport has received. */
  async receive(envelope: Envelope): Promise<Receipt> {
    if (!envelope?.message) throw new InvalidEventError('An envelope is { to, message }.');
    const { limits } = this.#ports;
    const { messageId, name, payload, origin, originType, sendId, correlationId, answers, raw } =
      envelope.message;
    const { verifiedSender } = envelope.message;
    const fields = { origin, originType, verifiedSender, sendId, correlationId, answers, raw };
    const isText = (field: unknown): boolean => field === undefined || typeof field === 'string';
    if (
      typeof messageId !== 'string' ||
      messageId === '' ||
      ![payload, ...Object.values(fields)].every(isText)
    )
      throw new InvalidEventError('A message needs a messageId, and each of its fields must be text.');
    // The id of a send holds the sender's address, whose key may be three times as long once it is encoded.
    checkLength('message id', messageId, 4 * limits.keyBytes);
    const data = payload === undefined ? undefined : decodeValue(payload);
    const message = { ...this.#messageOf(envelope.to, { name, data }, messageId), ...fields };
    // A remote sender may reach a different member of the cluster each time. Its previous message may then be
    // in the stored mailbox, and must go first.
    if (verifiedSender !== undefined) await this.#ports.syncMail();
    return this.#letIn(envelope.to, message, 0);
  }

  #messageOf(to: string, event: EventInput, id: string): Message {
    const name: unknown = typeof event === 'string' ? event : event?.name;
    const hasSpace = typeof name === 'string' && name.includes(' ');
    return messageOfEvent(
      event,
      id,
      this.#ports.limits,
      hasSpace && this.#ports.registry.takesSpaces(String(to)),
    );
  }

  #letIn(to: string, message: Message, first: FirstDelivery): Promise<Receipt> {
    const found = this.#find(to);
    return found instanceof Promise
      ? found.then((late) => this.#pass(late, message, first))
      : this.#pass(found, message, first);
  }

  /** It gives a promise only if it must ask the store, so that messages to known receivers keep their order. */
  #find(to: string): Found | Promise<Found> {
    const { life, directory } = this.#ports;
    if (!life.isStarted) throw life.refusal();
    const { address = to, transport } = typeof to === 'string' ? directory.destinationOf(to, undefined) : {};
    if (transport !== undefined)
      throw new AddressError(
        'not-durable',
        `Only an actor's outbox makes a send to ${to} durable. Send it from a chart.`,
      );
    const target = directory.known(address);
    return target
      ? { address, target }
      : directory.requireAny(address).then((late) => ({ address, target: late }));
  }

  #pass({ address, target }: Found, message: Message, first: FirstDelivery): Promise<Receipt> {
    return target === 'worker'
      ? this.#ports.jobs.send(address, message, first !== 'new-id')
      : this.#validate(target, message, first);
  }

  #validate(target: ActorTarget, given: Message, first: FirstDelivery): Promise<Receipt> {
    const { registry, router, sending } = this.#ports;
    const { actor } = target;
    const message = addressed(target, given);
    sending?.(actor, message.messageId);
    const isBehind = this.#validating.holds(actor);
    if (isBehind) this.#validating.requireRoom(actor);
    const checked =
      (target.child ? undefined : registry.validatorsOf(target.type))?.check(actor, message) ?? message;
    if (!isBehind && !(checked instanceof Promise)) return router.deliverTo(actor, checked, first);
    return this.#validating.add(actor, message, checked, (valid) => router.deliverTo(actor, valid, first));
  }
}
