import type { Entry, Message } from '@vertep/store';
import type { EarlierSend, Inheritance } from '../state/inheritance.js';
import type { ActorState } from '../state/state.js';
import type { Unsent } from '../state/unsent.js';
import type { Draft } from './draft.js';
import { contentOfJob, contentOfSend, jobsStartedAt, lineOf, passOn, pendingIn } from './heirs.js';

interface Found {
  content: string;
  send: EarlierSend;
  /** Whether it is a request to an actor. */
  asksActor: boolean;
}

/** Gathers, from the turns after a state, the sends and jobs that came of what the actor had pending in it. */
export class Sequel {
  readonly #isRewind: boolean;
  readonly #leadsToActor: (unsent: Unsent) => boolean;
  readonly #before: Inheritance['sent'] | undefined;
  readonly #heirs: Set<string>;
  /** By message id or key, oldest first. */
  readonly #found = new Map<string, Found>();
  readonly #runningKeys: Set<string | undefined>;
  /** The requests to actors, by correlation id. */
  readonly #requests = new Map<string, EarlierSend>();

  constructor(state: ActorState, isRewind: boolean, leadsToActor: (unsent: Unsent) => boolean) {
    this.#isRewind = isRewind;
    this.#leadsToActor = leadsToActor;
    this.#before = state.inherited?.sent;
    this.#heirs = pendingIn(state);
    this.#runningKeys = new Set(Array.from(state.children?.values() ?? [], ({ key }) => key));
  }

  get size(): number {
    return this.#found.size;
  }

  /** Whether no later turn can add anything. */
  get isOver(): boolean {
    return this.#heirs.size === 0;
  }

  /** @param draft What replaying the entry gave. */
  takeTurn({ kind, input, position }: Entry, draft: Draft): void {
    if (kind === 'rewind') for (const id of pendingIn(draft.state)) this.#heirs.add(id);
    if (input) this.takeAnswer(input);
    if (kind === 'input' ? !this.#heirs.has(lineOf(draft)!) : kind !== 'resume') return;
    for (const unsent of draft.unsent ?? []) this.takeSend(unsent);
    if (kind === 'resume') return;
    for (const job of jobsStartedAt(draft.state, position)) {
      if (!this.#runningKeys.has(job.key))
        this.#add({ content: contentOfJob(job), send: { id: job.key! }, asksActor: false });
    }
    for (const { content, key } of draft.works ?? [])
      this.#add({ content, send: { id: key }, asksActor: false });
    passOn(this.#heirs, draft, position);
  }

  takeSend(unsent: Unsent): void {
    const { messageId: id, correlationId } = unsent.message;
    const asksActor = correlationId !== undefined && this.#leadsToActor(unsent);
    const send = { id, correlationId: asksActor && this.#isRewind ? correlationId : undefined };
    const kept = this.#add({ content: contentOfSend(unsent.to, unsent.message), send, asksActor });
    if (asksActor) this.#requests.set(correlationId, kept);
  }

  /** Notes a message that the actor got, if it is another actor's answer to one of these requests. */
  takeAnswer(message: Message): void {
    const { answers, platform, name, payload, origin, originType, verifiedSender, sendId } = message;
    const request = answers === undefined || platform ? undefined : this.#requests.get(answers);
    if (request) request.answer ??= { name, payload, origin, originType, verifiedSender, sendId };
  }

  /** All that was found, and then what the state itself had inherited and its later turns did not use. */
  sent(): Inheritance['sent'] {
    for (const [content, sends] of this.#before ?? []) {
      for (const send of sends) {
        const asksActor = send.correlationId !== undefined;
        const correlationId = this.#isRewind ? send.correlationId : undefined;
        const kept = this.#add({ content, send: { ...send, correlationId }, asksActor });
        kept.answer ??= send.answer;
      }
    }
    const sent: Inheritance['sent'] = new Map();
    for (const { content, send, asksActor } of this.#found.values()) {
      // That answer will go to the source, so a fork must make a request of its own.
      if (asksActor && !send.answer && !this.#isRewind) continue;
      if (!sent.has(content)) sent.set(content, []);
      sent.get(content)!.push(send);
    }
    return sent;
  }

  #add(found: Found): EarlierSend {
    if (!this.#found.has(found.send.id)) this.#found.set(found.send.id, found);
    return this.#found.get(found.send.id)!.send;
  }
}
