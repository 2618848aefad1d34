import { VertepError, statesOf } from '@vertep/core';
import { coveringNames } from '@vertep/link';
import { type Envelope, type JournalEntry, type Node, UndeliverableError } from '@vertep/runtime';
import type { Grant } from './options.js';

const RESERVED_NAME = /^(?:(?:done|error)(?:\.|$)|vt:)/;
const ANSWER_NAME = /^(?:vt:reply$|error(?:\.|$))/;
const REQUEST = /^(.+)\/request\/([1-9]\d{0,14})(?:\.\d+)+(?:\.[\w-]+)?$/;
const SEND_ID = /^(?:urn:vertep:redrive:)*(.+)\/entry\/\d+\/send\/\d+(?:\.[\w-]+)?$/;

/** Holds one client's messages to its grant. Nothing in a frame is taken on trust. */
export class Permit {
  readonly #node: Node;
  readonly #sendsTo: ReadonlySet<string>;
  readonly speaksAs: ReadonlySet<string>;

  constructor(node: Node, grant: Grant) {
    this.#node = node;
    this.speaksAs = namesIn(grant, 'speaksAs');
    this.#sendsTo = namesIn(grant, 'sendsTo');
  }

  /** Whether the client may speak as this address. */
  covers(address: string): boolean {
    return coveringNames(address).some((name) => this.speaksAs.has(name));
  }

  /** @throws UndeliverableError if the client may not send this. */
  async check({ to, message }: Envelope): Promise<void> {
    const { origin = '', messageId, name, correlationId } = message;
    if (!this.covers(origin)) refuse(`This client may not speak as ${origin}.`);
    const [sender] = coveringNames(origin);
    // Another actor's id would have the receiver drop that actor's message, or take this one for a timer.
    if (SEND_ID.exec(messageId)?.[1] !== sender)
      refuse('The message id is not that of a send by its origin.');
    if (correlationId !== undefined && REQUEST.exec(correlationId)?.[1] !== sender) {
      refuse('The correlation id is not that of a request by its origin.');
    }

    const [receiver, everyOfType] = coveringNames(to);
    const answers = REQUEST.test(to) ? to : message.answers;
    // An invoked chart has no event schemas, so the grant for its actor opens it to answers alone.
    const names = to === receiver || answers !== undefined ? [to, receiver, everyOfType] : [to];
    if (!names.some((each) => this.#sendsTo.has(each))) refuse(`This client may not send to ${to}.`);
    if (RESERVED_NAME.test(name) && !(answers !== undefined && ANSWER_NAME.test(name))) {
      refuse('A client may send done.*, error.* and vt:* events only as the answer to a request.');
    }
    if (answers !== undefined && !(await this.#wasAsked(receiver, answers))) {
      refuse('The request was not made to this client, or not to it alone.');
    }
  }

  /** A correlation id is no secret, so the journal must show that the request went to this client. */
  async #wasAsked(receiver: string, correlationId: string): Promise<boolean> {
    const [, asker, position] = REQUEST.exec(correlationId) ?? [];
    if (asker !== receiver) return false;
    const [entry] = await this.#node.journal(asker, { from: Number(position), limit: 1 });
    if (!entry) return false;
    if (entry.sends.some((send) => send.correlationId !== undefined))
      return entry.sends.some((send) => send.correlationId === correlationId && this.covers(send.to));
    const others = entry.sends.filter(({ to }) => !this.covers(to));
    if (others.length === entry.sends.length) return false;
    return others.length === 0 || !(await this.#mayHoldRequest(entry.version, others));
  }

  /** An entry of store format 1 does not record which send has which correlation id, so only the chart can rule a send out. */
  async #mayHoldRequest(version: string, sends: JournalEntry['sends']): Promise<boolean> {
    const names = new Set(sends.map(({ name }) => name));
    return [...statesOf(await this.#node.chart(version))].some(
      ({ invokes, requests }) =>
        invokes.length > 0 || requests.some(({ event }) => event === undefined || names.has(event)),
    );
  }
}

function namesIn(grant: Grant, field: keyof Grant): Set<string> {
  const names: unknown = grant[field] ?? [];
  if (
    typeof grant === 'object' &&
    Array.isArray(names) &&
    names.every((name) => URL.canParse(name as string))
  ) {
    return new Set(names as string[]);
  }
  throw new VertepError(
    'invalid-grant',
    `authorize must give undefined, or a grant whose ${field} is an array of IRIs.`,
  );
}

function refuse(reason: string): never {
  throw new UndeliverableError(reason);
}
